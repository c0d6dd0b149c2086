package dev.arrowsmith.types;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static dev.arrowsmith.testing.RawArrays.dictionary;
import static dev.arrowsmith.testing.RawArrays.fixedList;
import static dev.arrowsmith.testing.RawArrays.list;
import static dev.arrowsmith.testing.RawArrays.numbers;
import static dev.arrowsmith.testing.RawArrays.struct;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowKind;
import dev.arrowsmith.ArrowTable;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawText;
import dev.arrowsmith.testing.ReleasedOnce;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A table's primitive array with a shape holds its rows one after another. */
@ExtendWith(ReleasedOnce.class)
class FlatTableTest {
    @ArrowTable
    record Pixels(
            @ArrowColumn(shape = 3, kind = ArrowKind.UINT8) int[] rgb,
            @ArrowColumn(shape = 2) boolean[] flags,
            @ArrowColumn(shape = 1) byte[] depth) {}

    @ArrowTable
    record Points(@ArrowColumn(shape = 2) float[] xy) {}

    @Test
    void itExportsAsFixedSizeLists() {
        Pixels pixels = pixels(0, 1, 2, 3, 4, 255);
        ArrowData batch = FlatTableTest_PixelsArrow.export(pixels);
        assertThat(RawText.columns(batch)).isEqualTo("""
            rgb +w:3 rows=2
              item C [0, 1, 2, 3, 4, 255]
            flags +w:2 rows=2
              item b bits=1001
            depth +w:1 rows=2
              item c [-1, 1]
            """);
        assertThat(FlatTableTest_PixelsArrow.importTable(batch))
                .usingRecursiveComparison()
                .isEqualTo(pixels);
        assertThat(FlatTableTest_PointsArrow.importTable(FlatTableTest_PointsArrow.export(new Points(new float[0])))
                        .xy())
                .isEmpty();
    }

    @Test
    void anExportNamesItsFault() {
        assertFails(Code.SHAPE, () -> FlatTableTest_PixelsArrow.export(pixels(new int[7])), "'rgb'", "7 values");
        assertFails(Code.SHAPE, () -> FlatTableTest_PixelsArrow.export(pixels(new int[9])), "2 rows", "has 3");
        assertFails(Code.VALUE, () -> FlatTableTest_PixelsArrow.export(pixels(0, 0, 0, 0, 0, 256)), "'rgb[2]', row 1");
    }

    @Test
    void itReadsAnyListsOfThatSize() {
        assertThat(read(fixedList(2, numbers("f", null, 0, 1, 2, 3, 4)).slice(1, 2)))
                .containsExactly(1, 2, 3, 4);
        assertThat(read(fixedList(2, numbers("l", 1, 2, 3, 4)))).containsExactly(1, 2, 3, 4);
        assertThat(read(list("+L", numbers("g", 0, 1, 2, 3, 4), 1, 3, 5))).containsExactly(1, 2, 3, 4);
        assertThat(read(dictionary(fixedList(2, numbers("f", 3, 4, 1, 2)), 1, 0)))
                .containsExactly(1, 2, 3, 4);
    }

    @Test
    void anImportNamesItsFault() {
        assertFails(Code.SHAPE, () -> read(list("+l", numbers("f", 1, 2, 3), 0, 2, 3)), "'xy', row 1");
        assertFails(Code.SHAPE, () -> read(fixedList(4, numbers("f", 1, 2, 3, 4))), "'xy'");
        assertFails(Code.NULL, () -> read(fixedList(2, numbers("f", 1, 2, 3, 4)).validity("10")), "'xy', row 1");
        assertFails(Code.NULL, () -> read(fixedList(2, numbers("f", 1, 2, null, 4))), "'xy[0]', row 1");
        assertFails(Code.VALUE, () -> read(fixedList(2, numbers("g", 1, 2, 3, 0.1))), "'xy[1]', row 1");
        assertFails(Code.TYPE, () -> read(numbers("f", 1, 2)), "'xy'");
    }

    private static Pixels pixels(int... rgb) {
        return new Pixels(rgb, new boolean[] {true, false, false, true}, new byte[] {-1, 1});
    }

    private static float[] read(RawArray column) {
        return FlatTableTest_PointsArrow.importTable(struct(column.name("xy")).toData())
                .xy();
    }
}
