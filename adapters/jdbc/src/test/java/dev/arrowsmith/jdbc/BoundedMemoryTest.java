package dev.arrowsmith.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.parquet.Parquet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Moves rows from PostgreSQL to Parquet in a JVM of its own, whose peak Linux reports. */
@Tag("peers")
@Tag("slow")
class BoundedMemoryTest {
    private static final String QUERY = """
        SELECT i AS id, i / 8.0::float8 AS price, 'ACME' || i % 100 AS symbol, to_timestamp(1700000000 + i) AS at
        FROM generate_series(1::bigint, ?) AS numbers(i)\
        """;

    @TempDir
    Path folder;

    @Test
    void tenTimesTheRowsTakeLittleMoreMemory() throws IOException, InterruptedException {
        long small = peakKilobytes(1_000_000);
        long large = peakKilobytes(10_000_000);
        System.out.println("Peak resident memory: " + small + " kB for 1M rows, " + large + " kB for 10M");
        assertThat((double) large / small).isLessThanOrEqualTo(1.2);
    }

    private long peakKilobytes(int rows) throws IOException, InterruptedException {
        Path file = folder.resolve(rows + ".parquet");
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx128m",
                        "--enable-native-access=ALL-UNNAMED",
                        "-classpath",
                        System.getProperty("java.class.path"),
                        Child.class.getName(),
                        Database.property("arrowsmith.postgres"),
                        file.toString(),
                        Integer.toString(rows))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String peak = new String(child.getInputStream().readAllBytes(), UTF_8);
        assertThat(child.waitFor()).isZero();
        assertThat(Parquet.scan(file).rowCount()).isEqualTo(rows);
        return Long.parseLong(peak.replaceAll("\\D", ""));
    }

    static final class Child {
        private Child() {}

        public static void main(String[] args) throws IOException, SQLException {
            try (Connection db = PostgresTest.connect(args[0], "public")) {
                Parquet.write(Path.of(args[1]), Jdbc.query(db, QUERY, Long.parseLong(args[2])));
            }
            Files.readAllLines(Path.of("/proc/self/status")).stream()
                    .filter(line -> line.startsWith("VmHWM"))
                    .forEach(System.out::println);
        }
    }
}
