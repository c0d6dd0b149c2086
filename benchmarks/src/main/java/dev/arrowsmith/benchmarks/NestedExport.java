package dev.arrowsmith.benchmarks;

import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Setup;

/** Exports orders. */
public class NestedExport extends Measured {
    private final List<Order> orders = Order.list(BATCH);
    private final int items = Order.items(orders);

    @Setup
    public void check() {
        requireEqual(
                orders,
                OrderArrow.importRows(
                        new OrderByHand(BATCH, items).export(orders).take()));
    }

    @Benchmark
    public void byHand() {
        new OrderByHand(BATCH, items).export(orders).release();
    }

    @Benchmark
    public void arrowsmith() {
        OrderArrow.export(orders).close();
    }

    @Benchmark
    public void cookbook() {
        try (OrderVectors vectors = new OrderVectors()) {
            vectors.exportSafely(orders);
        }
    }

    @Benchmark
    @Fork(jvmArgsAppend = {NO_BOUNDS_CHECKS, NO_NULL_CHECKS})
    public void tuned() {
        try (OrderVectors vectors = new OrderVectors().sized(BATCH, items)) {
            vectors.exportSized(orders);
        }
    }
}
