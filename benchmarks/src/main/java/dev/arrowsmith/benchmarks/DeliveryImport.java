package dev.arrowsmith.benchmarks;

import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Setup;

/** Imports a batch as a list of deliveries. */
public class DeliveryImport extends Measured {
    private final List<Delivery> deliveries = Delivery.list(BATCH);
    private final Producer producer = new Producer(DeliveryArrow.export(deliveries));

    @Setup
    public void check() {
        requireEqual(deliveries, byHand());
    }

    @Benchmark
    public Object arrowsmith() {
        return DeliveryArrow.importRows(producer.next());
    }

    @Benchmark
    public Object byHand() {
        return Incoming.read(producer, DeliveryByHand::read);
    }

    @Benchmark
    public Object objects() {
        return deliveries.stream().map(Delivery::copy).toList();
    }

    @Benchmark
    @Fork(jvmArgsAppend = {NO_BOUNDS_CHECKS, NO_NULL_CHECKS})
    public Object tuned() {
        try (DeliveryVectors vectors = new DeliveryVectors(ArrowJava.importRoot(producer, null))) {
            return vectors.read();
        }
    }
}
