package dev.arrowsmith.adbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.testing.ChildJvm;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** DuckDB's jar picks its library by two system properties, so a JVM can be told that it is another platform. */
class OtherPlatformTest {
    public static void main(String[] args) {
        System.setProperty("os.arch", "riscv64");
        Adbc.duckdb().close();
    }

    @Test
    void theErrorNamesThePlatformAndTheWayOut() throws IOException {
        Process process = ChildJvm.start(OtherPlatformTest.class);

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .containsSubsequence("IllegalStateException", "riscv64", "Adbc.open");
    }
}
