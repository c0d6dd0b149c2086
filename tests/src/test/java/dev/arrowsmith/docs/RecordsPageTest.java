package dev.arrowsmith.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.StringColumnView;
import dev.arrowsmith.array.Float32Rank2;
import dev.arrowsmith.array.Float64Rank1;
import dev.arrowsmith.array.Int64Rank1;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The code of docs/records.md. */
class RecordsPageTest {
    private final List<Trade> trades = List.of(new Trade(1, "ACME", 9.5, null), new Trade(2, "INIT", 20.5, 0.25));

    private long created;

    /** Stands for a function of a native library that takes the two structs. */
    private interface Peer {
        void call(long schema, long array);
    }

    @Test
    void exportAndImport() {
        List<ArrowData> received = new ArrayList<>();
        Peer consumer = (schema, array) -> received.add(ArrowData.take(schema, array));
        Peer producer = (schema, array) -> {
            try (ArrowData batch = received.removeFirst()) {
                batch.moveTo(schema, array);
            }
        };

        try (ArrowData data = TradeArrow.export(trades)) {
            consumer.call(data.schemaAddress(), data.arrayAddress());
        }

        try (ArrowData data = ArrowData.allocate()) {
            producer.call(data.schemaAddress(), data.arrayAddress());
            List<Trade> rows = TradeArrow.importRows(data);
            assertThat(rows).isEqualTo(trades);
        }
    }

    @Test
    void streams() {
        ArrowStream stream = TradeArrow.exportStream(trades, 50_000);
        try (Stream<Trade> rows = TradeArrow.importStream(stream)) {
            Optional<Trade> first = rows.filter(trade -> trade.price() > 10).findFirst();
            assertThat(first).contains(trades.get(1));
        }
    }

    @Test
    void concatStaysLazy() {
        List<Long> days = LongStream.range(0, 1000).boxed().toList();
        Stream<Trade> all = days.stream().map(this::tradesOf).reduce(Stream.empty(), Stream::concat);
        try (ArrowStream stream = TradeArrow.exportStream(all, 100);
                ArrowData first = stream.next()) {
            assertThat(first.length()).isEqualTo(100);
            assertThat(created).isEqualTo(100);
        }
    }

    private Stream<Trade> tradesOf(long day) {
        return LongStream.range(0, 1_000_000).mapToObj(i -> new Trade(created++, "ACME", (double) day, null));
    }

    @Test
    void views() {
        ArrowData data = TradeArrow.export(trades);
        double total = 0;
        try (TradeArrow.View view = TradeArrow.view(data)) {
            Float64Rank1 prices = view.columns().price();
            StringColumnView symbols = view.columns().symbol();
            for (long i = 0; i < view.length(); i++) {
                total += symbols.equalsAt(i, "ACME") ? prices.get(i) : 0;
            }
        }
        assertThat(total).isEqualTo(9.5);
    }

    @Test
    void viewsAtAnyDepth() {
        ArrowData data = ParcelArrow.export(List.of(
                new Parcel(
                        new Parcel.Location(48.9, 2.3), List.of(1, 2), new float[] {1, 0, 0}, Instant.ofEpochSecond(1)),
                new Parcel(null, List.of(4), new float[] {0, 0.5f, 0}, Instant.EPOCH)));
        long sum = 0;
        try (ParcelArrow.View view = ParcelArrow.view(data)) {
            Float64Rank1 latitude = view.columns().destination().columns().latitude();
            Float32Rank2 vectors = view.columns().embedding().tensor();
            Int64Rank1 nanos = view.columns().sent().ticks();
            var items = view.columns().items();
            for (long i = 0; i < view.length(); i++) {
                for (long k = items.start(i); k < items.end(i); k++) {
                    sum += items.elements().get(k);
                }
            }
            // ...
            assertThat(latitude.toArray(-1)).containsExactly(48.9, -1);
            assertThat(vectors.get(1, 1)).isEqualTo(0.5f);
            assertThat(nanos.toArray()).containsExactly(1_000_000_000, 0);
        }
        assertThat(sum).isEqualTo(7);
    }

    @Test
    void writers() {
        try (TradeArrow.Writer writer = TradeArrow.writer()) {
            writer.addValues(1, "ACME", 9.5, null);
            writer.add(new Trade(2, "INIT", 20.5, 0.25));
            ArrowData batch = writer.export();
            assertThat(TradeArrow.importRows(batch)).isEqualTo(trades);
        }
    }

    @Test
    void tables() {
        Prices prices = PricesArrow.importTable(TradeArrow.export(trades));
        double highest = Arrays.stream(prices.price()).max().orElseThrow();
        assertThat(highest).isEqualTo(20.5);
    }

    @Test
    void batches() throws IOException {
        try (ArrowData data = TradeArrow.export(trades)) {
            assertThat(Files.readString(Path.of("../docs/records.md"))).contains(data.toString());
        }
    }
}
