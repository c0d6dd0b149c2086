package dev.arrowsmith.peers;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SPARSE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowTable;
import dev.arrowsmith.array.Float32Rank2;
import dev.arrowsmith.array.Float64Rank1;
import dev.arrowsmith.array.Float64Rank2;
import dev.arrowsmith.array.Int32Rank2;
import dev.arrowsmith.array.Int32Rank3;
import dev.arrowsmith.array.Int64Rank2;
import dev.arrowsmith.array.Int64Rank3;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("peers")
class PyArrowRanksTest extends RanksContract {
    private static Python python;

    @BeforeAll
    static void start() throws IOException {
        python = new Python();
        try (InputStream source = PyArrowRanksTest.class.getResourceAsStream("content.py")) {
            python.run(new String(source.readAllBytes(), UTF_8));
        }
    }

    @AfterAll
    static void stop() {
        python.close();
    }

    @AfterEach
    void dropArrays() {
        python.run("array = field = None");
    }

    @Override
    Content read(ArrowData data) {
        python.put("field", data.field());
        python.putArray("array", data);
        List<String> lines = List.of(python.eval("read(array, field)").split("\n", -1));
        return new Content(
                Stream.of(TableKind.values())
                        .filter(kind -> kind.pyarrowType.equals(lines.getFirst()))
                        .findFirst()
                        .orElseThrow(),
                words(lines.get(1)).map(Integer::valueOf).toList(),
                lines.stream()
                        .skip(3)
                        .map(entry -> entry.split("=", 2))
                        .collect(Collectors.toMap(entry -> entry[0], entry -> entry[1])),
                words(lines.get(2))
                        .map(word -> word.equals("None") ? null : Long.parseUnsignedLong(word))
                        .toList());
    }

    @Override
    ArrowData write(Content content, int offset, int length) {
        StringJoiner lines = new StringJoiner("\n")
                .add(content.kind().pyarrowType)
                .add(content.listSizes().stream().map(String::valueOf).collect(Collectors.joining(" ")))
                .add(content.values().stream()
                        .map(bits -> bits == null ? "None" : Long.toUnsignedString(bits))
                        .collect(Collectors.joining(" ")));
        content.metadata().forEach((key, value) -> lines.add(key + "=" + value));
        python.put("text", lines.toString());
        python.run("array, field = write(text)");
        return python.data("array.slice(" + offset + ", " + length + ")", "field");
    }

    @Test
    void numPyIndexesATensorAsJavaDoes() {
        python.putArray("array", Int32Rank3.exportTensor(new int[][][] {{{1, 2, 3}, {4, 5, 6}}}));
        assertThat(python.eval("array.to_numpy_ndarray().tolist()")).isEqualTo("[[[1, 2, 3], [4, 5, 6]]]");
    }

    @Test
    void numPyReadsAFlatMatrixInFortranOrder() {
        python.putArray("array", Int32Rank2.export(new int[][] {{1, 2, 3}, {4, 5, 6}}));
        assertThat(python.eval("array.to_numpy().reshape((2, 3), order='F').tolist()"))
                .isEqualTo("[[1, 2, 3], [4, 5, 6]]");
    }

    @Test
    void aPermutedTensorIsIndexedAsNumPyDoes() {
        python.run("""
                storage = pa.array([range(6), range(6, 12)], pa.list_(pa.int32(), 6))
                tensor = pa.fixed_shape_tensor(pa.int32(), [2, 3], permutation=[1, 0])
                array = pa.ExtensionArray.from_storage(tensor, storage)
                """);
        assertThat(Arrays.deepToString(Int32Rank3.importArray(python.data("array"))))
                .isEqualTo("[[[0, 3], [1, 4], [2, 5]], [[6, 9], [7, 10], [8, 11]]]")
                .isEqualTo(python.eval("array.to_numpy_ndarray().tolist()"));
    }

    @Test
    void neitherSideCopiesTheOthersBuffer() {
        try (Float64Rank1.Writer writer = Float64Rank1.writer(1000)) {
            long written = writer.segment().address();
            python.putArray("array", writer.export());
            assertThat(python.eval("array.buffers()[1].address")).isEqualTo(String.valueOf(written));
        }
        python.run("array = pa.array(np.arange(1000.0))");
        try (Float64Rank1 view = Float64Rank1.view(python.data("array.slice(10)"))) {
            assertThat(python.eval("array.buffers()[1].address + 80"))
                    .isEqualTo(String.valueOf(view.segment().address()));
        }
    }

    @Test
    void nestedPythonListsAreMatricesAndCubes() {
        assertThat(Float64Rank2.importArray(python.data("pa.array([[0.0], [1.5, 2], [3, 4]])[1:]")))
                .isDeepEqualTo(new double[][] {{1.5, 2}, {3, 4}});
        assertThat(Int64Rank3.importArray(python.data("pa.array([[[1, 2, 3]], [[4, 5, 6]]])")))
                .isDeepEqualTo(new long[][][] {{{1, 2, 3}}, {{4, 5, 6}}});
        assertFails(Code.SHAPE, () -> Int64Rank2.importArray(python.data("pa.array([[1, 2], [3]])")), "Row 1");
    }

    /** The file is sparse. Its 64 GiB could not be copied, or even read, within the limit. */
    @Test
    @Timeout(10)
    @SuppressWarnings("MustBeClosedChecker") // The release closes the arena.
    void aMappedFileReachesNumPyAtTheSameAddress(@TempDir Path folder) throws IOException {
        long rows = 1L << 24;
        Arena arena = Arena.ofShared();
        MemorySegment mapped;
        try (FileChannel file = FileChannel.open(folder.resolve("vectors"), CREATE_NEW, READ, WRITE, SPARSE)) {
            mapped = file.map(FileChannel.MapMode.READ_WRITE, 0, rows * 1024 * Float.BYTES, arena);
        }
        mapped.setAtIndex(JAVA_FLOAT, rows * 1024 - 1, 1.5f);
        python.putArray("array", Float32Rank2.wrapTensor(mapped, rows, 1024, arena::close));
        python.run("array = array.to_numpy_ndarray()");

        assertThat(python.eval("array.ctypes.data, array.shape, array.item(-1, -1)"))
                .isEqualTo("(" + mapped.address() + ", (" + rows + ", 1024), 1.5)");
        assertThat(arena.scope().isAlive()).isTrue();
        python.run("array = None");
        assertThat(arena.scope().isAlive()).isFalse();
    }

    @Test
    void aSelectionAndAFlatColumnAreWhatPyArrowMakes() {
        python.putBatch(
                "array", PyArrowRanksTest_PointsArrow.export(new Points(new int[] {7, 8}, new float[] {1, 2, 3, 4})));
        python.run("array = array.replace_schema_metadata({'desk': 'rates'})");
        assertThat(python.eval("array.to_pydict()")).isEqualTo("{'id': [7, 8], 'xy': [[1.0, 2.0], [3.0, 4.0]]}");
        try (ArrowData batch = python.data("array[1:]")) {
            python.putBatch("field", batch.select("xy", "id"));
            assertThat(PyArrowRanksTest_PointsArrow.importTable(batch).xy()).containsExactly(3, 4);
        }
        assertThat(python.eval("field.equals(array[1:].select(['xy', 'id']), check_metadata=True)"))
                .isEqualTo("True");
    }

    /** Without {@code ascontiguousarray}, pyarrow records the inverse of a rotation of three axes. */
    @ParameterizedTest
    @ValueSource(strings = {"0, 2, 3, 1", "0, 3, 1, 2", "0, 1, 3, 2", "3, 2, 1, 0"})
    void theAdvisedWayToBuildATensorKeepsItsValues(String axes) {
        python.run("field = np.arange(16).reshape(2, 2, 2, 2).transpose(" + axes + ")");
        python.run("array = pa.FixedShapeTensorArray.from_numpy_ndarray(np.ascontiguousarray(field))");
        Cubes cubes = PyArrowRanksTest_CubesArrow.importTable(python.data("pa.record_batch({'cube': array})"));
        assertThat(Arrays.deepToString(cubes.cube())).isEqualTo(python.eval("field.tolist()"));
    }

    @ArrowTable
    record Cubes(@ArrowColumn(shape = {2, 2, 2}) long[][][][] cube) {}

    @ArrowTable
    record Points(int[] id, @ArrowColumn(shape = 2) float[] xy) {}

    private static Stream<String> words(String line) {
        return Stream.of(line.split(" ", -1)).filter(word -> !word.isEmpty());
    }
}
