package dev.arrowsmith.types;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowTable;
import java.math.RoundingMode;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Floats as NumPy and machine learning have them: rounded from doubles, and as tensors in flat arrays. */
class FloatArraysTest {
    @ArrowRecord
    record Doubles(double score, double[] weights) {}

    record Rounded(
            @ArrowColumn(rounding = RoundingMode.HALF_EVEN) float score,
            @ArrowColumn(rounding = RoundingMode.HALF_EVEN) float[] weights) {}

    @ArrowRecord
    record Exact(float score) {}

    record Flat(
            @ArrowColumn(shape = {2, 1, 3}) float[] image,
            @ArrowColumn(shape = {2, 2}) byte[] mask) {}

    record Nested(
            @ArrowColumn(shape = {2, 1, 3}) float[][][] image,
            @ArrowColumn(shape = {2, 2}) byte[][] mask) {}

    record Turned(@ArrowColumn(shape = {3, 1, 2}) float[] image) {}

    @ArrowTable
    record Images(
            @ArrowColumn(shape = {2, 1, 3}) float[] image,
            @ArrowColumn(shape = {2, 2}) byte[] mask) {}

    private static final Flat FLAT = new Flat(new float[] {1, 2, 3, 4, 5, 6}, new byte[] {1, 0, 0, 1});

    private static ArrowData doubles(double score, double weight) {
        return FloatArraysTest_DoublesArrow.export(List.of(new Doubles(score, new double[] {weight})));
    }

    @Test
    void aDeclaredRoundingReadsADouble() {
        Rounded rounded = FloatArraysTest_RoundedArrow.importRows(doubles(0.1, 1 + 0x1p-24))
                .getFirst();

        assertThat(rounded.score()).isEqualTo(0.1f);
        assertThat(rounded.weights()).containsExactly(1f);
        assertFails(Code.VALUE, () -> FloatArraysTest_ExactArrow.importRows(doubles(0.1, 0)), "'score'");
    }

    @Test
    void overflowIsStillRefused() {
        assertFails(Code.VALUE, () -> FloatArraysTest_RoundedArrow.importRows(doubles(1e300, 0)), "'score'");
        assertFails(Code.VALUE, () -> FloatArraysTest_RoundedArrow.importRows(doubles(0, -1e39)), "'weights[0]'");
    }

    @Test
    void aFlatArrayIsTheSameTensorAsNestedOnes() {
        Nested nested = FloatArraysTest_NestedArrow.importRows(FloatArraysTest_FlatArrow.export(List.of(FLAT)))
                .getFirst();

        assertThat(FloatArraysTest_FlatArrow.field()).isEqualTo(FloatArraysTest_NestedArrow.field());
        assertThat(nested.image()).isEqualTo(new float[][][] {{{1, 2, 3}}, {{4, 5, 6}}});
        assertThat(FloatArraysTest_FlatArrow.importRows(FloatArraysTest_NestedArrow.export(List.of(nested)))
                        .getFirst())
                .usingRecursiveComparison()
                .isEqualTo(FLAT);
        try (var view = FloatArraysTest_FlatArrow.view(FloatArraysTest_FlatArrow.export(List.of(FLAT, FLAT)))) {
            assertThat(view.columns().image().tensor().get(1, 4)).isEqualTo(5);
        }
    }

    @Test
    void anotherShapeOrLengthIsRefused() {
        assertFails(
                Code.SHAPE,
                () -> FloatArraysTest_TurnedArrow.importRows(FloatArraysTest_FlatArrow.export(List.of(FLAT))),
                "[2, 1, 3]");
        assertFails(
                Code.SHAPE,
                () -> FloatArraysTest_TurnedArrow.export(List.of(new Turned(new float[5]))),
                "'image', row 0");
    }

    @Test
    void aTableHoldsItsTensorsOneAfterAnother() {
        Images images = FloatArraysTest_ImagesArrow.importTable(FloatArraysTest_FlatArrow.export(List.of(FLAT, FLAT)));

        assertThat(images.image()).containsExactly(1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 6);
        assertThat(FloatArraysTest_ImagesArrow.field().children().getFirst().metadata())
                .containsValue("{\"shape\":[2,1,3]}");
        assertThat(FloatArraysTest_FlatArrow.importRows(FloatArraysTest_ImagesArrow.export(images)))
                .usingRecursiveFieldByFieldElementComparator()
                .containsExactly(FLAT, FLAT);
    }
}
