package dev.arrowsmith.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ipc.ArrowFile;
import dev.arrowsmith.ipc.ArrowIpc;
import dev.arrowsmith.ipc.Compression;
import dev.arrowsmith.peers.Python;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Forms that one peer writes, or that one needs. */
@Tag("peers")
class IpcPeerFormsTest {
    enum Side {
        BUY,
        SELL
    }

    record Order(Side side, @ArrowColumn(dictionary = true) String symbol) {}

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"1, NONE", "50000, NONE", "50000, ZSTD"})
    void aFileCanBeReadAsAStreamFromItsEighthByte(int symbols, Compression compression) {
        Path path = folder.resolve("orders.arrow");
        List<Order> orders = IntStream.range(0, 100_000)
                .mapToObj(i -> new Order(Side.values()[i % 2], "s" + i % symbols))
                .toList();
        ArrowIpc.write(path, IpcPeerFormsTest_OrderArrow.exportStream(orders), compression);

        try (Python python = Peers.python(path)) {
            python.put("reader", ArrowIpc.read(path));
            python.run("""
                table = pa.ipc.open_stream(open(path, 'rb').read()[8:]).read_all()
                assert table.equals(reader.read_all()) and table.equals(pa.ipc.open_file(path).read_all())
                assert read_polars(path)['symbol'].to_list() == table['symbol'].to_pylist()
                """);
        }
        assertThat(IpcPeerFormsTest_OrderArrow.importStream(ArrowIpc.read(path)).toList())
                .isEqualTo(orders);
    }

    @Test
    void polarsReadsADictionaryWithinADictionary() {
        Path path = folder.resolve("nested.arrow");
        try (Python python = Peers.python(path)) {
            python.run("""
                def batch(words):
                    lists = pa.ListArray.from_arrays([0, 1, 2], pa.array(words).dictionary_encode())
                    return pa.record_batch([pa.DictionaryArray.from_arrays(pa.array([1, 0], pa.int32()), lists)], ['n'])
                batches = [batch(['a', 'b']), batch(['c', 'a'])]
                schema = batches[0].schema
                """);
            ArrowIpc.write(path, Peers.batches(python));

            assertThat(python.eval("read_polars(path)['n'].to_list()")).isEqualTo("[['b'], ['a'], ['a'], ['c']]");
        }
    }

    @ParameterizedTest
    @EnumSource
    void version4HasAValiditySlotForRuns(Way way) {
        Path path = folder.resolve("runs.arrow");
        try (Python python = Peers.python(path)) {
            python.run("""
                batch = pa.record_batch([pa.RunEndEncodedArray.from_arrays([2, 3], [7, None]), list('abc')], ['n', 'word'])
                write(path, batch.schema, [batch], 'file', metadata_version=pa.ipc.MetadataVersion.V4)
                """);
        }
        assertThat(Num.values(way.read(path))).containsExactly(7L, 7L, null);
        try (ArrowFile file = ArrowIpc.open(path)) {
            assertThat(Word.values(file.stream("word"))).containsExactly("a", "b", "c");
        }
    }

    @ParameterizedTest
    @EnumSource
    void garbageUnderANullViewIsZeroedForConsumers(Way way) {
        Path path = folder.resolve("views.arrow");
        try (Python python = Peers.python(path)) {
            python.run("""
                views = b'\\x7f' * 16 + b'\\1\\0\\0\\0a' + bytes(11) + b'\\1\\0\\0\\0' + b'\\xff' * 12
                words = pa.Array.from_buffers(pa.string_view(), 3, [pa.py_buffer(b'\\2'), pa.py_buffer(views)])
                batch = pa.record_batch([words], ['word'])
                write(path, batch.schema, [batch])
                assert views in open(path, 'rb').read()
                """);
            assertThat(Word.values(way.read(path))).containsExactly(null, "a", null);
            python.put("reader", way.read(path));
            python.run("""
                found = reader.read_next_batch()
                assert found[0].buffers()[1].to_pybytes() == bytes(16) + views[16:32] + bytes(16)
                assert pl.DataFrame(found)['word'].to_list() == [None, 'a', None]
                """);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aNamedRangeIndexOfPandasIsAColumn(Way way) {
        Path path = folder.resolve("frame.feather");
        try (Python python = Peers.python(path)) {
            python.run("""
                import pandas as pd
                frame = pd.DataFrame({'word': list('abc')}, index=pd.RangeIndex(101, 107, 2, name='n'))
                frame.to_feather(path, chunksize=2)
                """);
            assertThat(Num.values(way.read(path))).containsExactly(101L, 103L, 105L);
            try (ArrowFile file = ArrowIpc.open(path)) {
                assertThat(NumArrow.importRows(file.batch(1))).containsExactly(new Num(105L));
                assertThat(Num.values(file.stream("n"))).containsExactly(101L, 103L, 105L);
                assertThat(Word.values(file.stream("word"))).containsExactly("a", "b", "c");
            }

            ArrowIpc.write(path, way.read(path));
            assertThat(columnsOf(way.read(path))).containsExactly("word", "n");

            python.run(
                    "rest = pa.Table.from_pandas(frame).slice(1)\nwrite(path, rest.schema, rest.to_batches(), 'file')");
            assertThat(columnsOf(way.read(path)))
                    .as("a range that no longer fits")
                    .containsExactly("word");

            python.run("frame.rename_axis(None).to_feather(path)");
            assertThat(columnsOf(way.read(path))).as("a range with no name").containsExactly("word");
        }
    }

    private static List<String> columnsOf(ArrowStream stream) {
        try (stream) {
            return stream.field().children().stream().map(ArrowField::name).toList();
        }
    }
}
