package dev.arrowsmith.benchmarks;

import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Setup;

/** Exports deliveries. */
public class DeliveryExport extends Measured {
    private final List<Delivery> deliveries = Delivery.list(BATCH);
    private final int parcels = Delivery.parcels(deliveries);

    @Setup
    public void check() {
        requireEqual(
                deliveries,
                DeliveryArrow.importRows(
                        new DeliveryByHand(BATCH, parcels).export(deliveries).take()));
    }

    @Benchmark
    public void arrowsmith() {
        DeliveryArrow.export(deliveries).close();
    }

    @Benchmark
    public void byHand() {
        new DeliveryByHand(BATCH, parcels).export(deliveries).release();
    }

    @Benchmark
    @Fork(jvmArgsAppend = {NO_BOUNDS_CHECKS, NO_NULL_CHECKS})
    public void tuned() {
        try (DeliveryVectors vectors = new DeliveryVectors().sized(BATCH, parcels)) {
            vectors.exportSized(deliveries);
        }
    }
}
