package dev.arrowsmith.array;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ArrowStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class RankImportErrorsTest {
    private static final int[][] MATRIX = {{1, 2, 3}, {4, 5, 6}};
    private static final int[][][] CUBE = {MATRIX, MATRIX};

    @Test
    void anotherKindIsTypeEvenAtTheSameWidth() {
        assertFails(Code.TYPE, () -> UInt32Rank1.importArray(Int32Rank1.export(new int[2])));
        assertFails(Code.TYPE, () -> Float32Rank1.view(Int32Rank1.export(new int[2])));
        assertFails(Code.TYPE, () -> Int16Rank1.sharedView(Float16Rank1.export(new short[2])));
        assertFails(Code.TYPE, () -> BoolRank1.importArray(Int8Rank1.export(new byte[2])));
        assertFails(Code.TYPE, () -> Int64Rank2.importArray(Int32Rank2.export(MATRIX)));
        assertFails(Code.TYPE, () -> Int64Rank2.view(Int32Rank2.exportTensor(MATRIX)));
        assertFails(Code.TYPE, () -> UInt32Rank3.importArray(Int32Rank3.exportTensor(CUBE)));
    }

    @Test
    void anotherLogicalTypeIsType() {
        ArrowField dates = ArrowField.of("day", "tdD", false);
        assertFails(Code.TYPE, () -> Int32Rank1.importArray(describedAs(dates, Int32Rank1.export(new int[2]))))
                .hasMessageContaining("tdD");
        assertFails(Code.TYPE, () -> Int32Rank1.view(ArrowData.batch(List.of("n"), Int32Rank1.export(new int[2]))));
    }

    @Test
    void flatMatricesDoNotJoin() {
        assertFails(
                Code.SHAPE,
                () -> ArrowStream.of(Int32Rank2.export(MATRIX), Int32Rank2.export(MATRIX))
                        .readAll(),
                "tensors");
        assertFails(Code.SHAPE, () -> ArrowStream.of(cubeColumn(), cubeColumn()).readAll(), "'cube'");
        assertThat(Int32Rank2.importArray(
                        ArrowStream.of(Int32Rank2.export(MATRIX)).readAll()))
                .isDeepEqualTo(MATRIX);
    }

    private static ArrowData cubeColumn() {
        return ArrowData.batch(List.of("cube"), Int32Rank3.export(CUBE));
    }

    @Test
    void anotherRankIsShape() {
        assertFails(Code.SHAPE, () -> Int32Rank1.importArray(Int32Rank2.export(MATRIX)));
        assertFails(Code.SHAPE, () -> Int32Rank1.view(Int32Rank2.exportTensor(MATRIX)));
        assertFails(Code.SHAPE, () -> Int32Rank2.importArray(Int32Rank1.export(new int[6])));
        assertFails(Code.SHAPE, () -> Int32Rank2.view(Int32Rank3.export(CUBE)));
        assertFails(Code.SHAPE, () -> Int32Rank2.importArray(Int32Rank3.exportTensor(CUBE)));
        assertFails(Code.SHAPE, () -> Int32Rank3.importArray(Int32Rank2.export(MATRIX)));
        assertFails(Code.SHAPE, () -> Int32Rank3.sharedView(Int32Rank2.exportTensor(MATRIX)));
    }

    @Test
    void anArrayWithNoMetadataIsRankOne() {
        ArrowField bare = ArrowField.of("", "i", false);
        assertThat(Int32Rank1.importArray(describedAs(bare, Int32Rank2.export(MATRIX))))
                .containsExactly(1, 4, 2, 5, 3, 6);
        assertFails(Code.SHAPE, () -> Int32Rank2.importArray(describedAs(bare, Int32Rank2.export(MATRIX))));
    }

    @Test
    void dimensionsThatContradictTheLengthAreShape() {
        try (ArrowData matrix = Int32Rank2.export(MATRIX)) {
            assertFails(Code.SHAPE, () -> Int32Rank2.view(describedAs(matrix.field(), Int32Rank1.export(new int[5]))))
                    .hasMessageContainingAll("2,3", "5");
        }
    }

    @Test
    void rankOneIgnoresItsDimensions() {
        ArrowStream chunks = ArrowStream.of(Int32Rank1.export(new int[] {1, 2, 3}), Int32Rank1.export(new int[] {4}));
        try (ArrowData all = chunks.readAll()) {
            assertThat(Int32Rank1.importArray(all.slice(2, 2))).containsExactly(3, 4);
        }
    }

    @Test
    void slicingAFlatMatrixIsShapeAndLeavesItValid() {
        ArrowData matrix = Int32Rank2.export(MATRIX);
        assertFails(Code.SHAPE, () -> matrix.slice(0, 2));
        assertThat(Int32Rank2.importArray(matrix)).isDeepEqualTo(MATRIX);
        try (ArrowData cube = Int32Rank3.export(CUBE)) {
            assertFails(Code.SHAPE, () -> cube.slice(6, 6));
        }
    }

    @Test
    void aNullCannotBeCopiedIntoAnArray() {
        boolean[] valid = {true, true, false};
        assertFails(Code.NULL, () -> Int32Rank1.importArray(Int32Rank1.export(new int[3], valid)))
                .hasMessageContaining("2");
        assertFails(Code.NULL, () -> BoolRank1.importArray(BoolRank1.export(new boolean[3], valid)));
        assertFails(Code.NULL, () -> Int32Rank2.importArray(Int32Rank2.export(MATRIX, new boolean[][] {valid, valid})));
        assertFails(
                Code.NULL,
                () -> Int32Rank3.importArray(Int32Rank3.export(new int[1][1][3], new boolean[][][] {{valid}})));
    }

    @Test
    void aNullOutsideASliceDoesNotCount() {
        try (ArrowData data = Int32Rank1.export(new int[] {1, 2, 3}, new boolean[] {false, true, true})) {
            assertThat(Int32Rank1.importArray(data.slice(1, 2))).containsExactly(2, 3);
        }
    }

    @Test
    void anImportTakesItsArgumentOverEvenWhenItFails() {
        ArrowData data = Int32Rank1.export(new int[2]);
        assertFails(Code.TYPE, () -> Int64Rank1.importArray(data));
        assertThat(ArrowMemory.liveBytes()).isZero();
        assertFails(Code.STATE, () -> Int32Rank1.importArray(data));
        assertFails(Code.STATE, () -> Int32Rank2.view(ArrowData.allocate()));
    }

    /** Returns the array under another schema, as another producer might describe it. */
    private static ArrowData describedAs(ArrowField field, ArrowData data) {
        try (data) {
            return ArrowData.take(field, data.arrayAddress());
        }
    }
}
