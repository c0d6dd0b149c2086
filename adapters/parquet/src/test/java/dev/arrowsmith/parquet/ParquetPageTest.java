package dev.arrowsmith.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.RecordSink;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The code that the README and docs/parquet.md quote. */
class ParquetPageTest {
    @TempDir
    Path folder;

    private final List<Trade> trades = List.of(new Trade(1, "ACME", 9.5), new Trade(2, "INIT", 999));

    @Test
    void aFile() {
        Path path = folder.resolve("trades.parquet");

        Parquet.write(path, TradeArrow.exportStream(trades));
        List<Trade> back = TradeArrow.importStream(Parquet.read(path)).toList();

        assertThat(back).isEqualTo(trades);
    }

    @Test
    void aSinkAndAScan() {
        Path path = folder.resolve("trades.parquet");
        Trade trade = trades.getLast();

        ParquetOptions small = ParquetOptions.defaults().compression(ParquetCompression.ZSTD);
        try (RecordSink<Trade> out = Parquet.writer(path, TradeArrow.CODEC, small)) {
            out.add(trade);
            out.finish();
        }

        Filter dear = Filter.gt("price", 990).and(Filter.in("symbol", "ACME", "INIT"));
        List<Trade> found =
                Parquet.scan(path).where(dear).records(TradeArrow.CODEC).toList();
        ArrowStream prices = Parquet.scan(path).select("symbol", "price").stream();

        try (prices) {
            assertThat(found).containsExactly(trade);
            assertThat(prices.field().children()).hasSize(2);
        }
    }
}
