package dev.arrowsmith.benchmarks;

import java.util.List;
import org.apache.arrow.c.CDataDictionaryProvider;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Setup;

/** Imports a batch as a list of orders. */
public class NestedImport extends Measured {
    private final List<Order> orders = Order.list(BATCH);
    private final Producer producer = new Producer(OrderArrow.export(orders));

    @Setup
    public void check() {
        requireEqual(orders, byHand());
    }

    @Benchmark
    public Object byHand() {
        return Incoming.read(producer, OrderByHand::read);
    }

    @Benchmark
    public Object objects() {
        return orders.stream().map(Order::copy).toList();
    }

    @Benchmark
    public Object arrowsmith() {
        return OrderArrow.importRows(producer.next());
    }

    @Benchmark
    public Object cookbook() {
        try (CDataDictionaryProvider dictionaries = new CDataDictionaryProvider();
                OrderVectors vectors = new OrderVectors(ArrowJava.importRoot(producer, dictionaries))) {
            return vectors.read(dictionaries);
        }
    }

    @Benchmark
    @Fork(jvmArgsAppend = {NO_BOUNDS_CHECKS, NO_NULL_CHECKS})
    public Object tuned() {
        return cookbook();
    }
}
