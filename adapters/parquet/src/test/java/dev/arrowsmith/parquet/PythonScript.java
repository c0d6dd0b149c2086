package dev.arrowsmith.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;

/** Runs pyarrow, Polars, pandas or DuckDB in a process of their own. Tests that use this are tagged {@code peers}. */
final class PythonScript {
    private PythonScript() {}

    /** Runs statements in a folder, after the imports of {@code tables.py}, and returns what they print. */
    static String run(Path folder, String statements) {
        Path python =
                Path.of(requireNonNull(System.getProperty("arrowsmith.peers"), "arrowsmith.peers"), "bin", "python");
        try (InputStream tables = PythonScript.class.getResourceAsStream("tables.py")) {
            ProcessBuilder builder = new ProcessBuilder(python.toString(), "-")
                    .directory(folder.toFile())
                    .redirectErrorStream(true);
            builder.environment().putAll(Map.of("OMP_NUM_THREADS", "1", "POLARS_MAX_THREADS", "1", "PYTHONUTF8", "1"));
            Process process = builder.start();
            try (OutputStream script = process.getOutputStream()) {
                tables.transferTo(script);
                script.write(statements.getBytes(UTF_8));
            }
            String printed = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            assertThat(process.waitFor()).as(printed).isZero();
            return printed;
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
