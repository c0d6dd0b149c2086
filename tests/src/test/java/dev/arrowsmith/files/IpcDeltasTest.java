package dev.arrowsmith.files;

import static dev.arrowsmith.files.Crafted.batch;
import static dev.arrowsmith.files.Crafted.indexBatch;
import static dev.arrowsmith.files.Crafted.ints;
import static dev.arrowsmith.files.Crafted.schema;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ipc.ArrowFile;
import dev.arrowsmith.ipc.ArrowIpc;
import dev.arrowsmith.ipc.Compression;
import dev.arrowsmith.peers.Python;
import dev.arrowsmith.robustness.Cost;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.DictionaryKind;
import org.apache.arrow.flatbuf.Type;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Dictionaries that grow or change with every batch. The work is counted in bytes, which no other process disturbs. */
class IpcDeltasTest {
    private static final int FEW = 500;
    private static final byte[] ABSENT = {};

    @TempDir
    Path folder;

    /** Batch {@code i} has one row, whose word is new. */
    static byte[] stream(int batches, boolean deltas, boolean ordered) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes(schema(b -> Crafted.field(
                b,
                "word",
                Type.Utf8,
                Crafted.emptyTable(b),
                DictionaryEncoding.createDictionaryEncoding(b, 0, 0, ordered, DictionaryKind.DenseArray))));
        for (int i = 0; i < batches; i++) {
            byte[] word = word(i).getBytes(UTF_8);
            bytes.writeBytes(batch(1).node(1, 0)
                    .buffers(ABSENT, ints(0, word.length), word)
                    .asDictionary(0, deltas && i > 0));
            bytes.writeBytes(indexBatch(deltas ? i : 0).bytes());
        }
        return bytes.toByteArray();
    }

    private static String word(int i) {
        return "a word that has the number " + i;
    }

    private static List<String> words(int count) {
        return IntStream.range(0, count).mapToObj(IpcDeltasTest::word).toList();
    }

    @Test
    void batchesShareOneCopyOfTheirDictionary() {
        byte[] bytes = stream(10 * FEW, true, false);
        List<ArrowData> batches = new ArrayList<>();
        ReaderFuzzer.read(() -> ArrowIpc.read(bytes), batches::add);
        long live = ArrowMemory.liveBytes();

        assertThat(batches.stream()
                        .map(batch -> WordArrow.importRows(batch).getFirst().word())
                        .toList())
                .isEqualTo(words(10 * FEW));
        assertThat(live).isLessThan(20L * bytes.length);
    }

    @Test
    void readAllIsLinear() {
        assertLinear(
                true,
                (path, count) -> assertThat(
                                Word.values(ArrowStream.of(ArrowIpc.read(path).readAll())))
                        .isEqualTo(words(count)));
    }

    @Test
    void rewritingAsAFileIsLinear() {
        assertLinear(true, (path, count) -> {
            ArrowIpc.write(path, ArrowIpc.read(path));
            assertThat(Word.values(ArrowIpc.read(path))).isEqualTo(words(count));
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void rewritingAsAStreamIsLinear(boolean ordered) {
        byte[] bytes = stream(10 * FEW, true, ordered);

        byte[] rewritten = ArrowIpc.toBytes(ArrowIpc.read(bytes));

        assertThat(rewritten).hasSizeLessThan(4 * bytes.length);
        assertThat(Word.values(ArrowStream.of(ArrowIpc.read(rewritten).readAll())))
                .isEqualTo(words(10 * FEW));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void readingBackwardsIsLinear(boolean deltas) {
        assertLinear(deltas, (path, count) -> {
            try (ArrowFile file = ArrowIpc.open(path)) {
                for (int i = count - 1; i >= 0; i--) {
                    assertThat(WordArrow.importRows(file.batch(i))).containsExactly(new Word(word(i)));
                }
            }
        });
    }

    @Tag("peers")
    @Test
    void pyarrowAndPolarsReadADictionaryThatKeepsGrowing() throws IOException {
        Path path = Files.write(folder.resolve("grown"), ArrowIpc.toBytes(ArrowIpc.read(stream(FEW, true, false))));
        try (Python python = Peers.python(path)) {
            python.run("words = [f'a word that has the number {i}' for i in range(" + FEW + ")]");
            python.run("assert [batch[0][0].as_py() for batch in read(path)[1]] == words");
            python.run("assert read_polars(path)['word'].to_list() == words");
        }
    }

    @Tag("peers")
    @ParameterizedTest
    @MethodSource("dev.arrowsmith.files.IpcPythonTest#seeds")
    void valuesOfAnyTypeGrow(int seed) throws IOException {
        Path path = folder.resolve("deltas");
        Path again = folder.resolve("again");
        try (Python python = Peers.python(path)) {
            python.run("schema, batches = write_deltas(path, " + seed + ")");
            for (Way way : List.of(Way.PATH, Way.OPEN)) {
                python.put("reader", way.read(path));
                python.run("found = list(reader)\ndel reader\nassert_same(schema, found, schema, batches)");
            }
            try (ArrowFile file = ArrowIpc.open(path)) {
                for (int i = file.batchCount() - 1; i >= 0; i--) {
                    python.put("reader", ArrowStream.of(file.batch(i)));
                    python.run("found = list(reader)\ndel reader\nassert_same(schema, found, schema, [batches[" + i
                            + "]])");
                }
            }
            python.put("again", again.toString());
            for (Form form : List.of(Form.FILE, Form.STREAM)) {
                form.write(again, ArrowIpc.read(path), Compression.NONE);
                python.run("assert_same(*read(again), schema, batches)");
            }
        }
    }

    private void assertLinear(boolean deltas, ObjIntConsumer<Path> work) {
        long[] heap = IntStream.of(FEW, 10 * FEW)
                .mapToLong(count -> {
                    Path path = write(stream(count, deltas, false));
                    return Cost.of(() -> work.accept(path, count)).heapBytes();
                })
                .toArray();
        assertThat(heap[1]).isLessThan(15 * heap[0]);
    }

    private Path write(byte[] bytes) {
        try {
            return Files.write(folder.resolve("words"), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
