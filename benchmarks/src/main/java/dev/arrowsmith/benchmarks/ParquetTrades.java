package dev.arrowsmith.benchmarks;

import dev.arrowsmith.parquet.Parquet;
import dev.hardwood.InputFile;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.RowReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** Ten million trades to Parquet and back on a small heap, beside parquet-java and Hardwood. Each fork prints its peak resident memory. */
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 1)
@Measurement(iterations = 2)
@Fork(jvmArgs = {"-Xmx256m", Measured.NATIVE_ACCESS})
public class ParquetTrades extends Measured {
    private static final int DISTINCT_ROWS = 250_000;
    private static final int REPEATS = 40;

    /** A file that another process wrote, so that its memory does not count here. */
    @State(Scope.Thread)
    public static class Written {
        private Path path;

        @Setup
        public void write() throws IOException, InterruptedException {
            path = Files.createTempFile("trades", ".parquet");
            Process writer = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            NATIVE_ACCESS,
                            "--class-path=" + System.getProperty("java.class.path"),
                            ParquetTrades.class.getName(),
                            "write",
                            path.toString(),
                            Integer.toString(REPEATS))
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            requireEqual(0, writer.waitFor());
        }

        @TearDown
        public void delete() throws IOException {
            Files.delete(path);
        }
    }

    /**
     * Takes {@code write} or {@code read}, a path, and the rows to write in quarters of a million. It prints its peak
     * memory, so that two sizes can be compared.
     */
    public static void main(String[] args) throws IOException {
        Path path = Path.of(args[1]);
        if (args[0].equals("write")) {
            writeTo(path, Integer.parseInt(args[2]));
        } else {
            System.out.println(TradeArrow.importStream(Parquet.read(path)).count() + " rows");
        }
        new ParquetTrades().printPeakMemory();
    }

    private static void writeTo(Path path, int repeats) {
        Parquet.write(path, TradeArrow.exportStream(Trade.repeated(DISTINCT_ROWS, repeats)));
    }

    @Benchmark
    public void write() throws IOException {
        Path path = Files.createTempFile("trades", ".parquet");
        writeTo(path, REPEATS);
        Files.delete(path);
    }

    /** It neither syncs nor renames its file, as we do. */
    @Benchmark
    public void parquetJava() throws IOException {
        Path path = Files.createTempFile("trades", ".parquet");
        ParquetJavaTrades.write(path, Trade.repeated(DISTINCT_ROWS, REPEATS));
        Files.delete(path);
    }

    @Benchmark
    public void read(Written file, Blackhole consumer) {
        try (Stream<Trade> rows = TradeArrow.importStream(Parquet.read(file.path))) {
            rows.forEach(consumer::consume);
        }
    }

    @Benchmark
    public void hardwood(Written file, Blackhole consumer) throws IOException {
        try (ParquetFileReader reader = ParquetFileReader.open(InputFile.of(file.path));
                RowReader rows = reader.rowReader()) {
            while (rows.hasNext()) {
                rows.next();
                consumer.consume(new Trade(
                        rows.getLong(0),
                        rows.getDouble(1),
                        Integer.toUnsignedLong(rows.getInt(2)),
                        rows.getString(3),
                        rows.getTimestamp(4),
                        rows.isNull(5) ? null : rows.getDouble(5)));
            }
        }
    }

    @TearDown
    public void printPeakMemory() throws IOException {
        Path status = Path.of("/proc/self/status");
        if (Files.exists(status)) {
            Files.readAllLines(status).stream()
                    .filter(line -> line.startsWith("VmHWM"))
                    .forEach(line -> System.out.println("\nPeak resident memory, " + line));
        }
    }
}
