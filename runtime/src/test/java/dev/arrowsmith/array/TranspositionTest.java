package dev.arrowsmith.array;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowField;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A matrix is stored in strips of rows and bands of columns, so each shape stands at their edges. */
class TranspositionTest {
    @ParameterizedTest
    @CsvSource({"1, 1", "3, 2049", "4, 2048", "9, 4100", "2049, 3"})
    void theFlatArrayIsColumnMajor(int rows, int columns) {
        int[][] matrix = new int[rows][columns];
        int[] expected = new int[rows * columns];
        for (int k = 0; k < expected.length; k++) {
            matrix[k % rows][k / rows] = expected[k] = k;
        }

        try (ArrowData data = Int32Rank2.export(matrix)) {
            ArrowData flat = ArrowData.take(ArrowField.of("", "i", false), data.arrayAddress());
            assertThat(Int32Rank1.importArray(flat)).isEqualTo(expected);
        }
    }
}
