package dev.arrowsmith.array;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static dev.arrowsmith.testing.RawArrays.fixedList;
import static dev.arrowsmith.testing.RawArrays.list;
import static dev.arrowsmith.testing.RawArrays.numbers;
import static dev.arrowsmith.testing.RawBuffer.int32;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawBuffer;
import dev.arrowsmith.testing.ReleasedOnce;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ranks 2 and 3, read from lists. */
@ExtendWith(ReleasedOnce.class)
class NestedListsTest {
    private final RawArray values = numbers("i", null, 1, 2, 3, 4, 5, 6, 7, null);

    @ParameterizedTest
    @ValueSource(strings = {"+l", "+L", "+vl"})
    void onlyTheRowsInUseMustBeEquallyLong(String format) {
        RawArray lists = list(format, values, 0, 1, 3, 5, 6);
        assertThat(Int32Rank2.importArray(lists.copy().slice(1, 2).toData()))
                .isDeepEqualTo(new int[][] {{1, 2}, {3, 4}});
        assertThat(Int32Rank2.importArray(lists.copy().slice(1, 0).toData())).isEmpty();
        assertFails(
                Code.SHAPE, () -> Int32Rank2.view(lists.copy().slice(1, 3).toData()), "Row 2", "1 elements", "has 2");
    }

    @Test
    void fixedAndVariableListsMix() {
        int[][][] cube = {{{1, 2}, {3, 4}}};
        RawArray inner = list("+l", values, 0, 0, 1, 3, 5);
        assertThat(Int32Rank3.importArray(list("+l", inner.copy(), 2, 4).toData()))
                .isDeepEqualTo(cube);
        assertThat(Int32Rank3.importArray(fixedList(2, inner.copy()).slice(1, 1).toData()))
                .isDeepEqualTo(cube);
        RawArray pairs = fixedList(2, numbers("i", null, 0, 1, 2, 3, 4)).validity("011");
        assertThat(Int32Rank3.importArray(list("+l", pairs, 1, 3).toData())).isDeepEqualTo(cube);
    }

    @Test
    void aFaultIsNamedByItsRowAndElement() {
        RawArray inner = list("+l", values, 0, 1, 3, 5, 7, 9);
        assertFails(
                Code.NULL,
                () -> Int32Rank3.importArray(
                        list("+l", inner.copy(), 1, 3, 5).name("c").toData()),
                "'c[1][1]', row 1");
        assertFails(
                Code.NULL,
                () -> Int32Rank2.view(list("+l", values.copy(), 1, 3, 3)
                        .validity("10")
                        .name("m")
                        .toData()),
                "'m', row 1");
        assertFails(
                Code.OFFSET,
                () -> Int32Rank2.view(list("+l", values.copy(), 1, 6, 11).toData()));
        RawArray swapped =
                RawArray.of("+vl", 2, RawBuffer.NULL, int32(3, 1), int32(2, 2)).children(values.copy());
        assertFails(Code.LAYOUT, () -> Int32Rank2.view(swapped.toData()), "out of order");
    }

    @Test
    void theMaskCoversNullLists() {
        RawArray lists = fixedList(2, numbers("i", null, 1, 2, 3, 4, 5)).validity("101");
        Int32Rank2 view = Int32Rank2.view(lists.toData());
        try (view) {
            assertThat(view.validity()).isDeepEqualTo(new boolean[][] {{false, true}, {false, false}, {true, true}});
            assertThat(view.nullCount()).isEqualTo(3);
        }
        assertFails(Code.STATE, view::validity);
        assertFails(Code.STATE, view::nullCount);
    }
}
