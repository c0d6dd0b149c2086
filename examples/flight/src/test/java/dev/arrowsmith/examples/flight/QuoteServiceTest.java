package dev.arrowsmith.examples.flight;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.grpc.Server;
import io.grpc.ServerCredentials;
import io.grpc.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class QuoteServiceTest {
    private static final String TOKEN = "only-for-this-test";
    private static final List<Quote> ONE = List.of(new Quote("ACME", 12.5));

    private static Path certificate;
    private static ServerCredentials tls;

    private Server server;

    @BeforeAll
    static void generateCertificate(@TempDir Path folder) throws Exception {
        certificate = folder.resolve("server.pem");
        tls = LocalCertificate.generate(certificate);
    }

    @BeforeEach
    void start() throws IOException {
        server = QuoteService.start(tls, TOKEN);
    }

    @AfterEach
    void stop() throws InterruptedException {
        server.shutdownNow().awaitTermination();
    }

    private List<Quote> add(String token, List<Quote> more) throws IOException {
        return QuoteService.addAndFetch(server.getPort(), certificate, token, more);
    }

    @Test
    void onlyTheTokenOpensTheService() throws IOException {
        assertThat(Status.fromThrowable(catchThrowable(() -> add("wrong", ONE))).getCode())
                .isEqualTo(Status.Code.UNAUTHENTICATED);
        assertThat(add(TOKEN, ONE)).isEqualTo(ONE);
    }

    @Test
    @Tag("peers")
    void thePythonClientAddsAndReads() throws Exception {
        String prefix = System.getProperty("arrowsmith.flight", "");
        assumeFalse(prefix.isEmpty(), "-Darrowsmith.flight names no conda prefix that has pyarrow's Flight");
        add(TOKEN, ONE);
        ProcessBuilder python = new ProcessBuilder(
                        Path.of(prefix, "bin", "python").toString(),
                        "client.py",
                        Integer.toString(server.getPort()),
                        certificate.toString())
                .redirectErrorStream(true);
        python.environment().remove("LD_PRELOAD");
        python.environment()
                .putAll(Map.of("QUOTES_TOKEN", TOKEN, "no_grpc_proxy", "127.0.0.1", "GRPC_VERBOSITY", "NONE"));

        assertThat(new String(python.start().getInputStream().readAllBytes(), UTF_8).strip())
                .isEqualTo("{'symbol': ['ACME', 'GLOBEX', 'HOOLI'], 'price': [12.5, 7.25, 3.0]}");
        assertThat(add(TOKEN, List.of())).endsWith(new Quote("HOOLI", 3.0));
    }
}
