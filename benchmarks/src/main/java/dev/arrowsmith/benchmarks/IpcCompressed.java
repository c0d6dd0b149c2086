package dev.arrowsmith.benchmarks;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ipc.ArrowIpc;
import dev.arrowsmith.ipc.Compression;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Reads every batch of a compressed file of trades, and creates no records. */
public class IpcCompressed extends Measured {
    private static final int ROWS = 4 * IpcScan.BATCH_ROWS;

    /** The file. */
    @State(Scope.Thread)
    public static class Input {
        @Param({"LZ4", "ZSTD"})
        public Compression compression;

        private Path path;

        @Setup
        public void write() throws IOException {
            path = Files.createTempFile("trades", ".arrow");
            ArrowIpc.write(
                    path, TradeArrow.exportStream(Trade.stream(ROWS, Trade.ASCII), IpcScan.BATCH_ROWS), compression);
        }

        @TearDown
        public void delete() throws IOException {
            Files.delete(path);
        }
    }

    /** pyarrow on one thread. */
    @State(Scope.Thread)
    public static class Python {
        private PythonPeer peer;

        @Setup
        public void start(Input input) throws IOException {
            peer = new PythonPeer("read.py", input.path.toString());
            requireEqual((long) ROWS, peer.run());
        }

        @TearDown
        public void stop() throws IOException, InterruptedException {
            peer.stop();
        }
    }

    @Benchmark
    public long arrowsmith(Input input) {
        long rows = 0;
        try (ArrowStream batches = ArrowIpc.read(input.path)) {
            for (ArrowData next = batches.next(); next != null; next = batches.next()) {
                try (ArrowData batch = next) {
                    rows += batch.length();
                }
            }
        }
        return rows;
    }

    @Benchmark
    @Fork(jvmArgsAppend = {NO_BOUNDS_CHECKS, NO_NULL_CHECKS})
    public long tuned(Input input) throws IOException {
        long rows = 0;
        try (FileChannel file = FileChannel.open(input.path);
                ArrowFileReader reader =
                        new ArrowFileReader(file, ArrowJava.ALLOCATOR, CommonsCompressionFactory.INSTANCE)) {
            while (reader.loadNextBatch()) {
                rows += reader.getVectorSchemaRoot().getRowCount();
            }
        }
        return rows;
    }

    @Benchmark
    public long pyarrow(Python python) throws IOException {
        return python.peer.run();
    }
}
