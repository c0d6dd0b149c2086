package dev.arrowsmith.files;

import static dev.arrowsmith.files.Crafted.LONGS;
import static dev.arrowsmith.files.Crafted.batch;
import static dev.arrowsmith.files.Crafted.emptyTable;
import static dev.arrowsmith.files.Crafted.field;
import static dev.arrowsmith.files.Crafted.join;
import static dev.arrowsmith.files.Crafted.longs;
import static dev.arrowsmith.files.Crafted.schema;
import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ipc.ArrowIpc;
import dev.arrowsmith.ipc.Compression;
import dev.arrowsmith.robustness.Cost;
import dev.arrowsmith.testing.ChildJvm;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A few bytes that stand for gigabytes, and files that nobody closes, in a JVM with a small heap. */
class IpcExpansionTest {
    private static final byte[] ABSENT = {};
    private static final int FRAME = 32 << 20;
    private static final int FRAMES = 64;

    @TempDir
    Path folder;

    @Test
    void eachIsRefusedWithinASecond() throws IOException {
        byte[] zstd = Zstd.compress(new byte[FRAME]);
        Map<String, byte[]> inputs = Map.of(
                "read-zstd",
                        join(
                                schema(LONGS),
                                zeros(CompressionType.ZSTD, zstd, FRAMES).bytes()),
                "read-lz4",
                        join(
                                schema(LONGS),
                                zeros(CompressionType.LZ4_FRAME, lz4(), FRAMES).bytes()),
                "read-columns", manyColumns(zstd),
                "read-deltas", manyDeltas(zstd),
                "read-nested-deltas", nestedDeltas(),
                "all-batches",
                        join(
                                schema(LONGS),
                                repeat(zeros(CompressionType.ZSTD, zstd, 1).bytes(), FRAMES)),
                "view-nulls", nulls(2_000_000_000),
                "view-run", run(2_000_000_000));
        for (Map.Entry<String, byte[]> input : inputs.entrySet()) {
            Files.write(folder.resolve(input.getKey()), input.getValue());
        }

        assertThat(ChildJvm.run(Refusing.class, folder.toString(), "-Xmx64m").lines())
                .containsExactlyInAnyOrderElementsOf(inputs.keySet());
    }

    @Test
    void aPropertyRaisesTheLimit() throws IOException {
        byte[] batch =
                zeros(CompressionType.ZSTD, Zstd.compress(new byte[FRAME]), 3).bytes();
        Path path = Files.write(folder.resolve("large"), join(schema(LONGS), batch));

        assertThat(ChildJvm.run(
                        IpcProcessTest.Child.class, path.toString(), "-Xmx64m", "-Darrowsmith.memory.expansion=100m"))
                .contains("rows " + 3 * FRAME / Long.BYTES);
    }

    /** The young generation is so large that only a collection that is asked for can happen. */
    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "It counts the open files in /proc")
    void filesThatAreNeverClosedDoNotPileUp() {
        Path path = folder.resolve("data.arrow");
        ArrowIpc.write(path, Num.range(10, 5));

        assertThat(ChildJvm.run(Dropping.class, path.toString(), "-Xmn800m", "-Xmx1g"))
                .contains("Done");
    }

    /** Frames that follow each other decompress as one. */
    private static Crafted.Batch zeros(byte codec, byte[] frame, int frames) {
        long bytes = (long) frames * FRAME;
        return batch(bytes / Long.BYTES)
                .node(bytes / Long.BYTES, 0)
                .buffers(ABSENT, join(longs(bytes), repeat(frame, frames)))
                .compressed(codec);
    }

    private static byte[] lz4() throws IOException {
        ByteArrayOutputStream frame = new ByteArrayOutputStream();
        try (OutputStream out = new LZ4FrameOutputStream(frame)) {
            out.write(new byte[FRAME]);
        }
        return frame.toByteArray();
    }

    private static byte[] manyColumns(byte[] frame) {
        Crafted.Batch batch = zeros(CompressionType.ZSTD, frame, 1);
        for (int i = 1; i < FRAMES; i++) {
            batch.node(FRAME / Long.BYTES, 0).buffers(ABSENT, join(longs(FRAME), frame));
        }
        return join(schema(Collections.nCopies(FRAMES, LONGS).toArray(Crafted.Part[]::new)), batch.bytes());
    }

    private static byte[] manyDeltas(byte[] frame) {
        return join(
                schema(b -> field(b, "n", Type.Int, Int.createInt(b, 64, true), Crafted.encoding(b, 0))),
                repeat(zeros(CompressionType.ZSTD, frame, 1).asDictionary(0, true), FRAMES),
                Crafted.indexBatch(0).bytes());
    }

    private static byte[] nestedDeltas() {
        Crafted.Part outer = b -> field(
                b,
                "s",
                Type.Struct_,
                emptyTable(b),
                Crafted.encoding(b, 1),
                field(b, "bytes", Type.Binary, emptyTable(b), 0),
                field(b, "n", Type.Int, Int.createInt(b, 64, true), Crafted.encoding(b, 0)));
        return join(
                schema(outer),
                batch(1).node(1, 0).buffers(ABSENT, longs(7)).asDictionary(0, false),
                outerValue(4 << 20).asDictionary(1, false),
                repeat(outerValue(1).asDictionary(1, true), 10_000),
                Crafted.indexBatch(0).bytes());
    }

    private static Crafted.Batch outerValue(int bytes) {
        return batch(1).node(1, 0)
                .buffers(ABSENT)
                .node(1, 0)
                .buffers(ABSENT, Crafted.ints(0, bytes), new byte[bytes])
                .node(1, 0)
                .buffers(ABSENT, Crafted.ints(0));
    }

    private static byte[] nulls(long rows) {
        return join(
                schema(b -> field(b, "n", Type.Null, emptyTable(b), 0)),
                batch(rows).node(rows, rows).bytes());
    }

    private static byte[] run(long rows) {
        return join(
                schema(b ->
                        field(b, "n", Type.RunEndEncoded, emptyTable(b), 0, LONGS.applyAsInt(b), LONGS.applyAsInt(b))),
                batch(rows)
                        .node(rows, 0)
                        .node(1, 0)
                        .buffers(ABSENT, longs(rows))
                        .node(1, 0)
                        .buffers(ABSENT, longs(7))
                        .bytes());
    }

    private static byte[] repeat(byte[] bytes, int times) {
        return join(Collections.nCopies(times, bytes).toArray(byte[][]::new));
    }

    /** Uses each file as its name says, and prints the name once it was refused. */
    static final class Refusing {
        private Refusing() {}

        public static void main(String[] arguments) {
            // The first use of the libraries is no part of the time.
            Way.drain(ArrowIpc.read(ArrowIpc.toBytes(Num.range(1, 1), Compression.ZSTD)));
            for (File file : new File(arguments[0]).listFiles()) {
                Cost cost = Cost.of(() -> assertFails(Code.ALLOC, () -> use(file), "arrowsmith.memory.expansion"));
                assertThat(cost.cpu()).as(file.getName()).isLessThan(Duration.ofSeconds(1));
                assertThat(ArrowMemory.liveBytes()).isZero();
                System.out.println(file.getName());
            }
        }

        private static void use(File file) {
            ArrowStream stream = ArrowIpc.read(file.toPath());
            if (file.getName().startsWith("read")) {
                Way.drain(stream);
                return;
            }
            try (NumArrow.View view = NumArrow.view(stream.readAll())) {
                view.columns().n();
            }
        }
    }

    static final class Dropping {
        private Dropping() {}

        public static void main(String[] arguments) throws IOException {
            Path path = Path.of(arguments[0]);
            for (int i = 0; i < 1500; i++) {
                assertThat(NumArrow.importStream(ArrowIpc.read(path)).findFirst())
                        .contains(new Num(0L));
                assertThat(ArrowIpc.open(path).batchCount()).isEqualTo(2);
                assertThat(ArrowIpc.asInputStream(ArrowIpc.read(path)).read()).isEqualTo(0xFF);
            }
            assertThat(new File("/proc/self/fd").list()).hasSizeLessThan(1024);
            assertThat(ArrowMemory.liveExports()).isLessThan(1024);
            System.out.println("Done");
        }
    }
}
