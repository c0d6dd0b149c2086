package dev.arrowsmith.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ipc.ArrowIpc;
import dev.arrowsmith.ipc.Compression;
import dev.arrowsmith.peers.Python;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.compression.CompressionCodec;
import org.apache.arrow.vector.compression.CompressionUtil.CodecType;
import org.apache.arrow.vector.compression.NoCompressionCodec;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.ArrowWriter;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Arrow Java reads what we write of Apache's gold files, sliced, and writes it again for us. pyarrow is the judge. */
@Tag("peers")
class IpcArrowJavaTest {
    /** Arrow Java has no such types, or no two children of one name. */
    private static final String NOT_HELD = ".*(decimal32|decimal64|duplicate_fieldnames)\\.stream";

    static List<String> files() throws IOException {
        return IpcGoldTest.all().stream()
                .filter(name -> name.startsWith("arrow-gold") && !name.matches(NOT_HELD))
                .toList();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("files")
    void readsOursAndWeReadItsOwn(String name, @TempDir Path folder) throws IOException {
        Path ours = folder.resolve("ours");
        Path theirs = folder.resolve("theirs");
        try (Python python = Peers.python(Path.of(System.getProperty("arrowsmith.testdata"), name))) {
            python.run(
                    "schema, batches = read(path)\nbatches += [batch.slice(3) for batch in batches if len(batch) > 3]");
            python.run("expected = all_rows(batches)");
            for (Form form : List.of(Form.FILE, Form.STREAM)) {
                for (Compression compression : Compression.values()) {
                    form.write(ours, Peers.batches(python), compression);
                    copyThroughArrowJava(ours, theirs, form, compression);
                    python.put("reader", Way.BYTES.read(theirs));
                    python.run("same(all_rows(reader), expected)");
                }
            }
        }
    }

    @Test
    void takesAFailedStreamForNoWhole() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Stream<Num> rows = Stream.of(2L, 1L, 0L).map(n -> new Num(4 / n));
        assertThatThrownBy(() -> ArrowIpc.write(out, NumArrow.exportStream(rows, 1)))
                .isInstanceOf(ArithmeticException.class);
        assertThatThrownBy(() -> {
                    try (BufferAllocator allocator = new RootAllocator();
                            ArrowReader reader =
                                    new ArrowStreamReader(new ByteArrayInputStream(out.toByteArray()), allocator)) {
                        while (reader.loadNextBatch()) {
                            assertThat(reader.getVectorSchemaRoot().getRowCount())
                                    .isOne();
                        }
                    }
                })
                .isInstanceOf(IOException.class);
    }

    private static void copyThroughArrowJava(Path from, Path to, Form form, Compression compression)
            throws IOException {
        CompressionCodec.Factory codecs = compression == Compression.NONE
                ? NoCompressionCodec.Factory.INSTANCE
                : CommonsCompressionFactory.INSTANCE;
        CodecType codec = switch (compression) {
            case NONE -> CodecType.NO_COMPRESSION;
            case LZ4 -> CodecType.LZ4_FRAME;
            case ZSTD -> CodecType.ZSTD;
        };
        try (BufferAllocator allocator = new RootAllocator();
                FileChannel in = FileChannel.open(from);
                ArrowReader reader = form == Form.FILE
                        ? new ArrowFileReader(in, allocator, codecs)
                        : new ArrowStreamReader(in, allocator, codecs);
                OutputStream out = Files.newOutputStream(to)) {
            VectorSchemaRoot root = reader.getVectorSchemaRoot();
            boolean loaded = reader.loadNextBatch();
            try (ArrowWriter writer = form == Form.FILE
                    ? new ArrowFileWriter(
                            root, reader, Channels.newChannel(out), Map.of(), IpcOption.DEFAULT, codecs, codec)
                    : new ArrowStreamWriter(root, reader, Channels.newChannel(out), IpcOption.DEFAULT, codecs, codec)) {
                writer.start();
                for (; loaded; loaded = reader.loadNextBatch()) {
                    writer.writeBatch();
                }
            }
        }
    }
}
