package dev.arrowsmith.benchmarks;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.array.Int64Rank1;
import dev.arrowsmith.ipc.ArrowFile;
import dev.arrowsmith.ipc.ArrowIpc;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Opens a file of 1 GB and sums one column, beside the same sum over a mapping whose positions are known. */
public class IpcScan extends Measured {
    /** As in the Feather files of pandas. */
    static final int BATCH_ROWS = 65_536;

    private static final int BATCHES = 320;

    record Id(@ArrowColumn long id) {}

    private Path path;
    private long[] starts;

    @Setup
    public void write() throws IOException {
        path = Files.createTempFile("trades", ".arrow");
        ArrowIpc.write(path, TradeArrow.exportStream(Trade.repeated(BATCH_ROWS, BATCHES), BATCH_ROWS));
        try (FileChannel file = FileChannel.open(path);
                ArrowFileReader reader = new ArrowFileReader(file, ArrowJava.ALLOCATOR)) {
            // The column is the first buffer of each body.
            starts = reader.getRecordBlocks().stream()
                    .mapToLong(block -> block.getOffset() + block.getMetadataLength())
                    .toArray();
        }
        requireEqual(mapped(), arrowsmith());
    }

    @TearDown
    public void delete() throws IOException {
        Files.delete(path);
    }

    @Benchmark
    public long arrowsmith() {
        long sum = 0;
        try (ArrowFile file = ArrowIpc.map(path);
                ArrowStream batches = file.stream("id")) {
            for (ArrowData batch = batches.next(); batch != null; batch = batches.next()) {
                try (IpcScan_IdArrow.View view = IpcScan_IdArrow.view(batch)) {
                    sum += sum(view.columns().id());
                }
            }
        }
        return sum;
    }

    private static long sum(Int64Rank1 column) {
        long sum = 0;
        for (long i = 0; i < column.length(); i++) {
            sum += column.get(i);
        }
        return sum;
    }

    @Benchmark
    public long mapped() throws IOException {
        long sum = 0;
        try (Arena arena = Arena.ofConfined();
                FileChannel file = FileChannel.open(path)) {
            MemorySegment all = file.map(FileChannel.MapMode.READ_ONLY, 0, file.size(), arena);
            for (long start : starts) {
                sum += sum(all.asSlice(start, (long) BATCH_ROWS * Long.BYTES));
            }
        }
        return sum;
    }

    private static long sum(MemorySegment column) {
        long sum = 0;
        for (long i = 0; i < BATCH_ROWS; i++) {
            sum += column.getAtIndex(JAVA_LONG, i);
        }
        return sum;
    }
}
