package dev.arrowsmith.benchmarks;

import dev.arrowsmith.adbc.Adbc;
import dev.arrowsmith.parquet.Parquet;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** The cost of a file apart from its rows. */
public class ParquetSmallFiles extends Measured {
    private static final int FILES = 1000;
    private static final int ROWS = 100;

    private final List<Trade> one = Trade.list(1, Trade.ASCII);
    private Path folder;
    private Adbc db;

    @Setup
    public void write() throws IOException {
        folder = Files.createTempDirectory("small");
        for (int i = 0; i < FILES; i++) {
            try (OutputStream out = Files.newOutputStream(folder.resolve(i + ".parquet"))) {
                Parquet.write(out, TradeArrow.exportStream(Trade.numberedFrom((long) i * ROWS, ROWS)));
            }
        }
        db = Adbc.duckdb();
    }

    @TearDown
    public void delete() throws IOException {
        db.close();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
        }
        Files.delete(folder);
    }

    @Benchmark
    public List<Trade> oneRow() {
        Path path = folder.resolve("_one");
        Parquet.write(path, TradeArrow.exportStream(one));
        return TradeArrow.importStream(Parquet.read(path)).toList();
    }

    /** What it takes to replace any small file durably. */
    @Benchmark
    public void syncOnly() throws IOException {
        Path temporary = Files.write(folder.resolve("_new"), new byte[1500]);
        try (FileChannel file = FileChannel.open(temporary, StandardOpenOption.WRITE)) {
            file.force(/* metaData= */ true);
        }
        Files.move(temporary, folder.resolve("_one"), StandardCopyOption.ATOMIC_MOVE);
        try (FileChannel parent = FileChannel.open(folder)) {
            parent.force(/* metaData= */ true);
        }
    }

    @Benchmark
    public void folder(Blackhole consumer) {
        TradeArrow.importStream(Parquet.read(folder)).forEach(consumer::consume);
    }

    @Benchmark
    public void folderByDuckDb(Blackhole consumer) {
        TradeArrow.importStream(db.query("FROM read_parquet(?)", folder + "/*.parquet"))
                .forEach(consumer::consume);
    }
}
