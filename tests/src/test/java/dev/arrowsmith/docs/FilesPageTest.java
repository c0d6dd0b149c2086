package dev.arrowsmith.docs;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.RecordSink;
import dev.arrowsmith.adbc.Adbc;
import dev.arrowsmith.ipc.ArrowFile;
import dev.arrowsmith.ipc.ArrowIpc;
import dev.arrowsmith.ipc.Compression;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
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
    void rowsAsTheyCome() {
        Path path = folder.resolve("trades.arrow");

        try (RecordSink<Trade> out = ArrowIpc.writer(path, TradeArrow.CODEC)) {
            trades.forEach(out::add);
            out.finish();
        }

        assertThat(TradeArrow.importStream(ArrowIpc.read(path))).isEqualTo(trades);
    }

    @Test
    void requestBody() throws IOException, InterruptedException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        List<Trade> received = new CopyOnWriteArrayList<>();
        server.createContext("/", exchange -> {
            try (exchange) {
                TradeArrow.importStream(ArrowIpc.read(exchange.getRequestBody()))
                        .forEach(received::add);
                exchange.sendResponseHeaders(204, -1);
            }
        });
        server.start();
        URI uri = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
        try (HttpClient client = HttpClient.newHttpClient()) {
            var body = BodyPublishers.ofInputStream(() -> ArrowIpc.asInputStream(TradeArrow.exportStream(trades)));
            client.send(HttpRequest.newBuilder(uri).POST(body).build(), BodyHandlers.discarding());
        } finally {
            server.stop(0);
        }

        assertThat(received).isEqualTo(trades);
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
