package dev.arrowsmith.examples.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class QuoteServerTest {
    private static final int ROWS = 20_000;

    private static final String CLIENT = """
            import sys, urllib.request, pyarrow as pa, pyarrow.compute as pc
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(sys.argv[1]) as response:
                table = pa.ipc.open_stream(response).read_all()
            table.validate(full=True)
            print(response.headers["Content-Type"], len(table), pc.sum(table["price"]), table["symbol"][-1], table["time"][-1])
            """;

    @Test
    void javaReadsTheRecords() throws Exception {
        try (QuoteServer server = new QuoteServer(() -> QuoteServer.invented(ROWS))) {
            assertThat(QuoteServer.fetch(server.uri()))
                    .isEqualTo(QuoteServer.invented(ROWS).toList());
        }
    }

    @Tag("peers")
    @Test
    void pyarrowReadsTheRecords() throws Exception {
        Path python = Path.of(System.getProperty("arrowsmith.peers"), "bin", "python");
        try (QuoteServer server = new QuoteServer(() -> QuoteServer.invented(ROWS))) {
            Process client = new ProcessBuilder(
                            python.toString(), "-c", CLIENT, server.uri().toString())
                    .redirectErrorStream(true)
                    .start();
            assertThat(new String(client.getInputStream().readAllBytes(), UTF_8))
                    .isEqualTo("application/vnd.apache.arrow.stream 20000 49997500.0 ACME 1970-01-01 05:33:19+00:00\n");
        }
    }

    @Test
    void aSourceThatFailsMidwayIsNoShortAnswer() throws Exception {
        try (QuoteServer server =
                new QuoteServer(() -> Stream.concat(QuoteServer.invented(ROWS), Stream.generate(() -> {
                    throw new IllegalStateException("source");
                })))) {
            assertThatThrownBy(() -> QuoteServer.fetch(server.uri()))
                    .isInstanceOf(ArrowException.class)
                    .hasMessageContaining("Truncated");
        }
    }
}
