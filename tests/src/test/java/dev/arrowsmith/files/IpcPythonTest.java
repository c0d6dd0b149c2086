package dev.arrowsmith.files;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ipc.ArrowFile;
import dev.arrowsmith.ipc.ArrowIpc;
import dev.arrowsmith.ipc.Compression;
import dev.arrowsmith.peers.Python;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Random nested schemas between us, pyarrow and Polars. The property {@code arrowsmith.seeds} tries more. */
@Tag("peers")
class IpcPythonTest {
    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("arrowsmith.seeds", 40))
                .filter(seed -> seed % 10 != 0 || seed == 10);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void pyarrowReadsWhatWeWrite(int seed) throws IOException {
        Path path = folder.resolve("ours");
        try (Python python = Peers.python(path)) {
            python.run("schema, batches = sample(" + seed + ")");
            for (Form form : Form.values()) {
                for (Compression compression : Compression.values()) {
                    form.write(path, Peers.batches(python), compression);
                    python.run("assert_same(*read(path), schema, batches)");
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void weReadWhatPyarrowWrites(int seed) {
        Path path = folder.resolve("theirs");
        try (Python python = Peers.python(path)) {
            int turn = seed;
            for (String form : List.of("stream", "file")) {
                // Its file writer refuses dictionaries that change.
                python.run("schema, batches = sample(" + seed + ")\nbatches = batches[:1] * 2 if '" + form
                        + "' == 'file' else batches");
                for (String compression : List.of("None", "'lz4'", "'zstd'")) {
                    python.run("write(path, schema, batches, '" + form + "', compression=" + compression + ")");
                    python.put(
                            "reader",
                            List.of(Way.values())
                                    .get(turn++ % Way.values().length)
                                    .read(path));
                    python.run("assert_same(reader.schema, list(reader), *read(path))\ndel reader");
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void polarsAndWeReadEachOther(int seed) throws IOException {
        Path path = folder.resolve("frame");
        try (Python python = Peers.python(path)) {
            python.run("schema, batches = sample(" + seed + ", polars_holds)");
            python.run("schema = schema.remove_metadata().append(pa.field('row', pa.int32()))");
            python.run(
                    "batches = [pa.record_batch(b.columns + [pa.array(range(len(b)), pa.int32())], schema) for b in batches]");
            // Polars refuses the empty slices that pyarrow writes.
            python.run(
                    "write(path + '.pyarrow', schema, filter(len, batches))\nframe = pl.read_ipc_stream(path + '.pyarrow')");
            for (Compression compression : Compression.values()) {
                for (Form form : List.of(Form.FILE, Form.STREAM)) {
                    form.write(path, Peers.batches(python), compression);
                    python.run("assert_same_frame(read_polars(path), frame)");
                }
                python.put(
                        "codec",
                        compression == Compression.NONE
                                ? "uncompressed"
                                : compression.name().toLowerCase(Locale.ROOT));
                for (String writer : List.of("write_ipc", "write_ipc_stream")) {
                    python.run("frame." + writer + "(path, compression=codec)");
                    python.put("reader", Way.INPUT_STREAM.read(path));
                    python.run("same(all_rows(reader), all_rows(frame.to_arrow().to_batches()))");
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void readsLinkedBlocksFromPandasAndChecksumsFromPolars(Way way) throws IOException {
        Path path = folder.resolve("numbers.feather");
        List<Long> expected = LongStream.range(0, 200_000).boxed().toList();
        try (Python python = Peers.python(path)) {
            python.run("import pandas as pd\npd.DataFrame({'n': range(200_000)}).to_feather(path)");
            assertThat(firstFrameFlags(path) & 0x20).as("independent blocks").isZero();
            assertThat(Num.values(way.read(path))).isEqualTo(expected);
            python.run("pl.DataFrame({'n': range(200_000)}).write_ipc(path, compression='lz4')");
            assertThat(firstFrameFlags(path) & 0x14).as("checksums").isNotZero();
            assertThat(Num.values(way.read(path))).isEqualTo(expected);
        }
    }

    private static int firstFrameFlags(Path path) throws IOException {
        String bytes = Files.readString(path, ISO_8859_1);
        return bytes.charAt(bytes.indexOf("\u0004\"M\u0018") + 4);
    }

    @ParameterizedTest
    @EnumSource
    void theFirstBytesTellTheFormat(Way way) {
        Path path = folder.resolve("data.arrow");
        try (Python python = Peers.python(path)) {
            python.run("import pyarrow.feather, pyarrow.parquet, warnings\ntable = pa.table({'n': [1, 2]})");
            python.run("write(path, table.schema, table.to_batches(), use_legacy_format=True)");
            assertThat(Num.values(way.read(path))).containsExactly(1L, 2L);
            python.run(
                    "with warnings.catch_warnings(action='ignore'): pa.feather.write_feather(table, path, version=1)");
            assertFails(Code.LAYOUT, () -> way.read(path), "Feather V1");
            python.run("pa.parquet.write_table(table, path)");
            assertFails(Code.LAYOUT, () -> way.read(path), "Parquet.read");
        }
    }

    @ParameterizedTest
    @EnumSource
    void readsAPolarsFileWhoseDictionariesFollowItsBatches(Way way) {
        Path path = folder.resolve("polars.arrow");
        try (Python python = Peers.python(path)) {
            python.run("""
                    words = pl.Series(['a', None, 'b', 'a'], dtype=pl.Categorical)
                    pl.DataFrame({'wide': pl.Series([1, 2, 3, 4], dtype=pl.Int128), 'word': words}).write_ipc(path)
                    """);
            assertThat(Word.values(way.read(path))).containsExactly("a", null, "b", "a");
        }
    }

    @Test
    void countsOfViewBuffersAreInPreorder() {
        Path path = folder.resolve("views.arrow");
        try (Python python = Peers.python(path)) {
            python.run("""
                    def views(count):
                        chunks = [pa.array([f'a long text of buffer {i % count}'], pa.string_view()) for i in range(3)]
                        return pa.concat_arrays(chunks[:count] + [pa.array(['short'] * (3 - count), pa.string_view())])
                    nested = pa.StructArray.from_arrays([views(3), views(1)], ['x', 'y'])
                    batches = [pa.record_batch([nested, views(2)], ['nested', 'word'])]
                    write(path, batches[0].schema, batches, 'file')
                    """);
            python.put("reader", ArrowIpc.read(path));
            python.run("assert_same(reader.schema, list(reader), batches[0].schema, batches)");
            try (ArrowFile file = ArrowIpc.open(path)) {
                assertThat(Word.values(file.stream("word")))
                        .containsExactly("a long text of buffer 0", "a long text of buffer 1", "short");
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void changedDictionariesAreReplacedInAStreamAndMergedInAFile(Form form) throws IOException {
        Path path = folder.resolve("words");
        try (Python python = Peers.python(path)) {
            python.run("""
                    words = [['a', 'b', 'a'], ['a', 'b'], ['c', None, 'a'], ['d', 'c']]
                    batches = [pa.record_batch([pa.array(each).dictionary_encode()], ['word']) for each in words]
                    schema = batches[0].schema
                    """);
            form.write(path, Peers.batches(python), Compression.NONE);
            assertThat(python.eval("[''.join(b[0].dictionary.to_pylist()) for b in read(path)[1]]"))
                    .isEqualTo(form == Form.FILE ? "['abcd', 'abcd', 'abcd', 'abcd']" : "['ab', 'ab', 'ca', 'dc']");
            python.run("assert read_polars(path)['word'].to_list() == sum(words, [])");
            if (form != Form.FILE) {
                python.run("reader = pa.ipc.open_stream(path)\nreader.read_all()");
                assertThat(python.eval("reader.stats.num_dictionary_batches, reader.stats.num_dictionary_deltas"))
                        .isEqualTo("(3, 0)");
            }
        }
    }

    @Test
    void dictionariesThatAFileCannotMergeAreRefused() {
        Path path = folder.resolve("words");
        try (Python python = Peers.python(path)) {
            python.run("""
                    def batch(values, **options):
                        indices = pa.array(range(len(values)), pa.int8())
                        return pa.record_batch([pa.DictionaryArray.from_arrays(indices, values, **options)], ['n'])
                    batches = [batch(list(range(100))), batch(list(range(100, 200)))]
                    schema = batches[0].schema
                    """);
            assertFails(
                    Code.VALUE,
                    () -> ArrowIpc.write(path, Peers.batches(python)),
                    "Column 'n', row 128",
                    "stream format");
            python.run(
                    "batches = [batch([1, 2], ordered=True), batch([2, 1], ordered=True)]\nschema = batches[0].schema");
            assertFails(Code.VALUE, () -> ArrowIpc.write(path, Peers.batches(python)), "Column 'n'", "ordered");
            python.run("batches = [batch(pa.array([b'0' * 16], pa.uuid()))]\nschema = batches[0].schema");
            assertFails(Code.TYPE, () -> ArrowIpc.write(path, Peers.batches(python)), "Column 'n'", "extension type");
            assertThat(folder).isEmptyDirectory();
        }
    }

    @ParameterizedTest
    @EnumSource
    void neitherOtherRowsNorWhatStandsUnderANullIsWritten(Form form) throws IOException {
        Path path = folder.resolve("clean");
        try (Python python = Peers.python(path)) {
            python.run("""
                    def hide(array, *children):
                        valid = pa.py_buffer(bytes([0b1011]))
                        own = array.buffers()[1 : array.type.num_buffers] if not types.is_string_view(array.type) else array.buffers()[1:]
                        return pa.Array.from_buffers(array.type, 4, [valid] + own, children=list(children))
                    texts = ['SECRET__', 'visible_', 'SECRET__', 'visible_']
                    fixed, plain = pa.array(texts, pa.binary(8)), pa.array(texts)
                    long_views = pa.array([text * 2 for text in texts[:3]] + ['x'], pa.string_view())
                    columns = [
                        hide(fixed), hide(fixed.view(pa.int64())), hide(plain), hide(pa.array(texts, pa.string_view())),
                        hide(long_views),
                        hide(pa.StructArray.from_arrays([fixed, plain], ['a', 'b']), fixed, plain),
                        hide(pa.ListArray.from_arrays(range(5), plain), plain),
                        hide(pa.FixedSizeListArray.from_arrays(fixed, 1), fixed),
                        hide(pa.array([True] * 4)),
                    ]
                    batches = [pa.record_batch(columns, [str(i) for i in range(len(columns))]).slice(1)]
                    schema = batches[0].schema
                    """);
            form.write(path, Peers.batches(python), Compression.NONE);
            python.run("assert_same(*read(path), schema, batches)");
            assertThat(Files.readString(path, ISO_8859_1)).contains("visible").doesNotContain("SECRET");
            assertThat(python.eval("read(path)[1][0][8].buffers()[1].to_pybytes()[0]"))
                    .isEqualTo("5");
        }
    }

    @Test
    void anEmptyBufferOfACompressedBatchHasNoPrefix() throws IOException {
        Path path = folder.resolve("empty");
        for (Compression compression : List.of(Compression.LZ4, Compression.ZSTD)) {
            Form.STREAM.write(path, WordArrow.exportStream(List.of(new Word(""))), compression);
            try (Python python = Peers.python(path)) {
                assertThat(python.eval("read(path)[1][0].to_pylist(), read_polars(path).rows()"))
                        .isEqualTo("([{'word': ''}], [('',)])");
            }
        }
    }

    @Test
    void noPeerTakesAFailedOrKilledStreamForTheWhole() throws IOException {
        Path path = folder.resolve("failed");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        List<byte[]> cuts = new ArrayList<>();
        Stream<Num> rows = LongStream.range(0, 9).mapToObj(n -> {
            if (n == 5) {
                cuts.add(out.toByteArray());
                throw new IllegalStateException("source");
            }
            return new Num(n);
        });
        assertThatThrownBy(() -> ArrowIpc.write(out, NumArrow.exportStream(rows, 2)))
                .hasMessage("source");
        cuts.add(out.toByteArray());
        try (Python python = Peers.python(path)) {
            for (byte[] cut : cuts) {
                Files.write(path, cut);
                assertThatThrownBy(() -> python.run("read(path)")).hasMessageContaining("ArrowInvalid");
                assertThatThrownBy(() -> python.run("read_polars(path)")).hasMessageContaining("Error");
                assertFails(Code.LAYOUT, () -> Num.values(ArrowIpc.read(cut)), "Truncated");
            }
        }
    }
}
