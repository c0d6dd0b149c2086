package dev.arrowsmith.benchmarks;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.array.Float32Rank2;
import dev.arrowsmith.array.Float64Rank1;
import dev.arrowsmith.array.Int32Rank1;
import dev.arrowsmith.array.Int64Rank1;
import java.time.Instant;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** Sums a nested record, a list, an enum, a time and a vector through a view, beside an import and the same sum. */
public class NestedScan extends Measured {
    private static final int SIZE = 8;

    @SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
    record Row(
            Order.Location destination,
            List<Integer> items,
            Order.Status status,
            Instant placed,
            @ArrowColumn(shape = SIZE) float[] embedding) {}

    private final List<Row> rows = Order.list(BATCH).stream()
            .map(order -> new Row(
                    order.destination(),
                    order.items(),
                    order.status(),
                    Instant.ofEpochSecond(0, order.id()),
                    new float[] {1, 2, 3, 4, 5, 6, 7, 8}))
            .toList();
    private final Producer producer = new Producer(NestedScan_RowArrow.export(rows));

    @Setup
    public void check() {
        requireEqual(imported(), arrowsmith());
    }

    @Benchmark
    public double arrowsmith() {
        try (var view = NestedScan_RowArrow.view(producer.next())) {
            Float64Rank1 latitude = view.columns().destination().columns().latitude();
            var items = view.columns().items();
            Int32Rank1 item = items.elements();
            var status = view.columns().status();
            Int64Rank1 placed = view.columns().placed().ticks();
            Float32Rank2 embedding = view.columns().embedding().tensor();
            double sum = 0;
            for (long i = 0; i < view.length(); i++) {
                sum += latitude.get(i) + (double) placed.get(i) + (status.get(i) == Order.Status.PAID ? 1 : 0);
                for (long k = items.start(i), end = items.end(i); k < end; k++) {
                    sum += item.get(k);
                }
                for (int j = 0; j < SIZE; j++) {
                    sum += embedding.get(i, j);
                }
            }
            return sum;
        }
    }

    @Benchmark
    @SuppressWarnings("JavaInstantGetSecondsGetNano") // Every time lies in the first second.
    public double imported() {
        double sum = 0;
        for (Row row : NestedScan_RowArrow.importRows(producer.next())) {
            sum += row.destination().latitude() + row.placed().getNano() + (row.status() == Order.Status.PAID ? 1 : 0);
            for (int item : row.items()) {
                sum += item;
            }
            for (float value : row.embedding()) {
                sum += value;
            }
        }
        return sum;
    }
}
