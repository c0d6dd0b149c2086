package dev.arrowsmith.benchmarks;

import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;

/** Exports as many orders as one message of a service has. */
public class SmallOrderExport extends Measured {
    private static final int ROWS = 16;

    private final List<Order> orders = Order.list(ROWS);
    private final int items = Order.items(orders);

    @Benchmark
    public void arrowsmith() {
        OrderArrow.export(orders).close();
    }

    @Benchmark
    @Fork(jvmArgsAppend = {NO_BOUNDS_CHECKS, NO_NULL_CHECKS})
    public void tuned() {
        try (OrderVectors vectors = new OrderVectors().sized(ROWS, items)) {
            vectors.exportSized(orders);
        }
    }
}
