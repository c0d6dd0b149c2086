package dev.arrowsmith.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.adbc.Adbc;
import dev.arrowsmith.ipc.ArrowFile;
import dev.arrowsmith.ipc.ArrowIpc;
import dev.arrowsmith.ipc.Compression;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The code of docs/files.md, and of the README's first screen. */
class FilesPageTest {
    @ArrowRecord
    record Quote(String symbol, double price) {}

    private final List<Trade> trades = List.of(new Trade(1, "ACME", 9.5, null), new Trade(2, "INIT", 20.5, 0.25));

    @TempDir
    Path folder;

    @Test
    void firstScreen() {
        Path path = folder.resolve("trades.arrow");

        ArrowIpc.write(path, TradeArrow.exportStream(trades)); // Parquet.write and Parquet.read are alike
        List<Trade> back = TradeArrow.importStream(ArrowIpc.read(path)).toList();

        try (Adbc db = Adbc.duckdb()) {
            db.ingest("trades", TradeArrow.exportStream(trades));
            var dear = TradeArrow.importStream(db.query("FROM trades WHERE price > ?", 10));
            assertThat(dear).containsExactly(trades.getLast());
        }
        assertThat(back).isEqualTo(trades);
    }

    @Test
    void arrowFile() {
        Path path = folder.resolve("trades.feather");

        ArrowIpc.write(path, TradeArrow.exportStream(trades), Compression.LZ4);
        List<Trade> back = TradeArrow.importStream(ArrowIpc.read(path)).toList();

        assertThat(back).isEqualTo(trades);
    }

    @Test
    void message() {
        byte[] message = ArrowIpc.toBytes(TradeArrow.exportStream(trades));
        List<Trade> received = TradeArrow.importStream(ArrowIpc.read(message)).toList();

        assertThat(received).isEqualTo(trades);
    }

    @Test
    void someColumnsAndOneBatch() {
        Path path = folder.resolve("trades.arrow");
        ArrowIpc.write(path, TradeArrow.exportStream(trades, 1));

        try (ArrowFile file = ArrowIpc.open(path)) {
            List<Trade> last = TradeArrow.importRows(file.batch(file.batchCount() - 1));
            var twoColumns = file.stream("symbol", "price");
            assertThat(last).containsExactly(trades.getLast());
            assertThat(FilesPageTest_QuoteArrow.importStream(twoColumns))
                    .containsExactly(new Quote("ACME", 9.5), new Quote("INIT", 20.5));
        }
    }
}
