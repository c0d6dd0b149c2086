package dev.arrowsmith.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.array.Float32Rank2;
import dev.arrowsmith.array.Float64Rank1;
import dev.arrowsmith.array.Int32Rank2;
import dev.arrowsmith.array.Int64Rank1;
import dev.arrowsmith.testing.RawValues;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The code of docs/arrays.md. */
class ArraysPageTest {
    @Test
    void vectors() {
        double[] values = {1.5, 0, 3.5};
        boolean[] valid = {true, false, true};
        try (Float64Rank1 view = Float64Rank1.view(Float64Rank1.export(values, valid))) {
            double[] filled = view.toArray(Double.NaN);
            assertThat(filled).containsExactly(1.5, Double.NaN, 3.5);
        }
    }

    @Test
    void writers() {
        try (Int64Rank1.Writer writer = Int64Rank1.writer(3)) {
            writer.set(2, 42);
            writer.setNull(0);
            try (ArrowData data = writer.export()) {
                assertThat(RawValues.of(data)).containsExactly("null", "0", "42");
            }
        }
    }

    @Test
    @SuppressWarnings("MustBeClosedChecker") // The release closes the arena.
    void mappedFiles(@TempDir Path folder) throws IOException {
        int rows = 10;
        try (FileChannel file = FileChannel.open(Files.write(folder.resolve("vectors"), new byte[rows * 384 * 4]))) {
            Arena arena = Arena.ofShared();
            MemorySegment mapped = file.map(MapMode.READ_ONLY, 0, file.size(), arena);
            ArrowData vectors = Float32Rank2.wrapTensor(mapped, rows, 384, arena::close);
            assertThat(Float32Rank2.importArray(vectors)).hasDimensions(rows, 384);
            assertThat(arena.scope().isAlive()).isFalse();
        }
    }

    @Test
    void matrices() {
        int[][] matrix = {{1, 2, 3}, {4, 5, 6}};
        ArrowData flat = Int32Rank2.export(matrix);
        ArrowData tensor = Int32Rank2.exportTensor(matrix);

        assertThat(RawValues.of(flat)).containsExactly("1", "4", "2", "5", "3", "6");
        assertThat(RawValues.of(tensor)).containsExactly("[1, 2, 3]", "[4, 5, 6]");
        assertThat(Int32Rank2.importArray(flat)).isDeepEqualTo(matrix);
        assertThat(Int32Rank2.importArray(tensor)).isDeepEqualTo(matrix);
    }
}
