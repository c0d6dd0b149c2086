package dev.arrowsmith.adbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** DuckDB's jar picks its library by two system properties, so a JVM can be told that it is another platform. */
class OtherPlatformTest {
    public static void main(String[] args) {
        System.setProperty("os.arch", "riscv64");
        Adbc.duckdb().close();
    }

    @Test
    void theErrorNamesThePlatformAndTheWayOut() throws IOException {
        Process process = OwnJvm.start(List.of(), OtherPlatformTest.class, List.of());

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .containsSubsequence("IllegalStateException", "riscv64", "Adbc.open");
    }
}
