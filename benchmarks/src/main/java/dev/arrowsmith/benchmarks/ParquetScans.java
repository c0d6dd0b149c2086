package dev.arrowsmith.benchmarks;

import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.parquet.Filter;
import dev.arrowsmith.parquet.Parquet;
import dev.arrowsmith.parquet.ParquetOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** What a narrower record and a filter save, in a file of eight like columns and a hundred row groups. */
public class ParquetScans extends Measured {
    private static final int GROUP_ROWS = 20_000;
    private static final int GROUPS = 100;

    @ArrowRecord
    record Eight(long a, long b, long c, long d, long e, long f, long g, long h) {}

    @ArrowRecord
    record Two(long a, long h) {}

    private Path path;

    @Setup
    public void write() throws IOException {
        path = Files.createTempFile("eight", ".parquet");
        Stream<Eight> rows = LongStream.range(0, GROUPS * GROUP_ROWS).mapToObj(i -> new Eight(i, i, i, i, i, i, i, i));
        Parquet.write(
                path,
                ParquetScans_EightArrow.exportStream(rows),
                ParquetOptions.defaults().rowGroupRows(GROUP_ROWS));
    }

    @TearDown
    public void delete() throws IOException {
        Files.delete(path);
    }

    @Benchmark
    public void all(Blackhole consumer) {
        ParquetScans_EightArrow.importStream(Parquet.read(path)).forEach(consumer::consume);
    }

    @Benchmark
    public void twoColumns(Blackhole consumer) {
        ParquetScans_TwoArrow.importStream(Parquet.read(path)).forEach(consumer::consume);
    }

    @Benchmark
    public void oneGroup(Blackhole consumer) {
        Parquet.scan(path)
                .where(Filter.lt("a", GROUP_ROWS))
                .records(ParquetScans_EightArrow.CODEC)
                .forEach(consumer::consume);
    }
}
