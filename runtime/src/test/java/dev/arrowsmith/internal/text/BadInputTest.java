package dev.arrowsmith.internal.text;

import static dev.arrowsmith.internal.text.Columns.assertHolds;
import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.StringColumn;
import dev.arrowsmith.StringColumn.Handle;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawArrays;
import dev.arrowsmith.testing.RawBuffer;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test ends with the check that the column, its capacity and its handles are as they were. */
class BadInputTest {
    private StringColumn column;
    private Handle handle;
    private long memory;

    @BeforeEach
    void fill() {
        column = StringColumn.of("é", null, "");
        handle = column.handle(0);
        memory = column.memoryUsage();
    }

    @AfterEach
    void nothingChanged() {
        try (StringColumn closing = column) {
            assertHolds(closing, "é", null, "");
            assertThat(closing.memoryUsage()).isEqualTo(memory);
            assertThat(handle.get()).isEqualTo("é");
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {-1, 4, Long.MIN_VALUE, Long.MAX_VALUE, 1L << 61})
    void anIndexOutOfRange(long index) {
        List<ThrowingCallable> calls = List.of(
                () -> column.get(index),
                () -> column.isNull(index),
                () -> column.byteLength(index),
                () -> column.contains(index, ""),
                () -> column.compare(0, index),
                () -> column.set(index, "x"),
                () -> column.setNull(index),
                () -> column.remove(index),
                () -> column.handle(index),
                () -> column.handles(0, index),
                () -> column.slice(index, 3),
                () -> column.appendFrom(column, index),
                () -> column.gather(new long[] {0, index}),
                () -> column.reindex(new long[] {0, 1, index}),
                () -> column.copyTo(0, new byte[2], 1));
        calls.forEach(call -> assertThatThrownBy(call).isInstanceOf(IndexOutOfBoundsException.class));
    }

    @Test
    void aBadPermutationOrMask() {
        assertThatThrownBy(() -> column.reindex(new long[] {2, 0, 2}))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("Entry 2 of the permutation names row 2 a second time");
        assertFails(Code.SHAPE, () -> column.reindex(new long[] {1, 0}), "2 entries", "3 rows");
        assertFails(Code.SHAPE, () -> column.retain(new boolean[4]), "4 entries", "3 rows");
    }

    @Test
    void aNullIsNoValue() {
        assertFails(Code.NULL, () -> column.get(1), "Row 1");
        assertFails(Code.NULL, () -> column.copyTo(1, new byte[1], 0), "Row 1");
        assertFails(Code.NULL, column::toArray, "Row 1");
    }

    @Test
    void aLoneSurrogate() {
        List<String> late = new ArrayList<>(Collections.nCopies(5000, "fine"));
        late.add("\uD83D");
        assertFails(Code.VALUE, () -> column.appendAll(late), "Row 5003", "lone surrogate");
        assertFails(Code.VALUE, () -> column.appendAll("a\uD83D", "\uDE00b"), "Row 3", "lone surrogate");
        assertFails(Code.VALUE, () -> column.append("\uDE00"), "Row 3");
        assertFails(Code.VALUE, () -> column.set(1, "\uDE00"), "Row 1");
        assertFails(Code.VALUE, () -> column.indexOf("\uDE00"), "lone surrogate");
        assertFails(Code.VALUE, () -> StringColumn.of("a", "\uDE00"), "Row 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"u", "U", "vu"})
    void bytesThatAreNotUtf8(String format) {
        byte[] fine = "é".repeat(9001).getBytes(UTF_8);
        for (String bad : List.of("c3", "ff", "eda080", "c080")) {
            // The last row would complete the character that c3 begins.
            RawArray array = RawArrays.binary(
                            format, new byte[] {'a'}, fine, HexFormat.of().parseHex(bad), new byte[] {(byte) 0xA9})
                    .name("note");
            assertFails(Code.VALUE, () -> column.appendAll(array.toData()), "'note', row 2", "UTF-8");
            assertThat(array.arrayReleases()).isOne();
        }
    }

    @Test
    void dataThatIsNotText() {
        assertFails(Code.TYPE, () -> column.appendAll(RawArrays.text("z", "a").toData()), "reads text");
        assertFails(
                Code.TYPE,
                () -> column.appendAll(RawArrays.numbers("l", null, 1).toData()),
                "reads text");
        assertFails(
                Code.TYPE,
                () -> column.appendAll(RawArrays.struct(RawArrays.utf8("a")).toData()),
                "child(name)");
    }

    @Test
    void badOffsets() {
        MemorySegment data = MemorySegment.ofArray(new byte[4]);
        for (int[] offsets : new int[][] {{0, 3, 2}, {0, 1, 5}, {1, 1, -1}}) {
            assertFails(
                    Code.OFFSET,
                    () -> column.appendBuffers(0, 2, MemorySegment.ofArray(offsets), 4, data, null),
                    "Row 1");
        }
        RawArray array = RawArrays.utf8("ab", "c", "d").buffer(1, RawBuffer.int32(0, 3, 2, 4));
        assertFails(Code.OFFSET, () -> column.appendAll(array.toData()), "Row 1", "3 to 2");
    }

    @Test
    void buffersThatDoNotFit() {
        long[] offsets = new long[4];
        MemorySegment room = MemorySegment.ofArray(offsets);
        MemorySegment none = MemorySegment.ofArray(new byte[0]);
        assertThatThrownBy(() -> column.appendBuffers(1, 3, room, 8, none, null))
                .hasMessageContaining("offsets buffer has 32 bytes, but the rows need 40");
        assertThatThrownBy(() -> column.appendBuffers(0, 3, room, 8, none, none))
                .hasMessageContaining("validity buffer");
        assertThatThrownBy(() -> column.appendBuffers(0, 3, room, 2, none, null))
                .hasMessageContaining("4 or 8");
        assertThatThrownBy(() -> column.copyBuffers(room, none, null)).hasMessageContaining("data buffer has 0 bytes");
        assertThatThrownBy(() -> column.copyBuffers(room, room.asReadOnly(), null))
                .hasMessageContaining("read-only");
        assertThat(offsets).containsOnly(0);
    }

    @Test
    void aRangeThatNoBufferHolds() {
        MemorySegment room = MemorySegment.ofArray(new long[4]);
        assertThatThrownBy(() -> column.appendBuffers(0, -1, room, 8, room, null))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("number of rows is -1");
        for (long firstRow : new long[] {-1, Long.MAX_VALUE}) {
            assertThatThrownBy(() -> column.appendBuffers(firstRow, 1, room, 8, room, null))
                    .isInstanceOf(IndexOutOfBoundsException.class)
                    .hasMessageContaining("from row " + firstRow);
        }
    }

    @Test
    void aNullArgumentIsNamed() {
        MemorySegment room = MemorySegment.ofArray(new long[4]);
        assertThatNullPointerException()
                .isThrownBy(() -> column.contains(0, null))
                .withMessage("text");
        assertThatNullPointerException()
                .isThrownBy(() -> column.indexOf("a", null))
                .withMessage("blanks");
        assertThatNullPointerException().isThrownBy(() -> column.swap(null)).withMessage("other");
        assertThatNullPointerException()
                .isThrownBy(() -> column.appendColumn(null))
                .withMessage("source");
        assertThatNullPointerException()
                .isThrownBy(() -> column.appendBuffers(0, 1, room, 8, null, null))
                .withMessage("data");
        assertThatNullPointerException()
                .isThrownBy(() -> column.copyBuffers(null, room, null))
                .withMessage("offsets");
    }

    @Test
    void staleAndSelfAliasingHandles() {
        try (StringColumn other = StringColumn.of("a", "b")) {
            Handle stale = other.handle(1);
            other.clear();
            other.appendAll("c", "d");
            assertFails(Code.STATE, () -> column.buildFrom(List.of(other.handle(0), stale)), "stale");
            assertFails(Code.STATE, stale::setNull, "stale");
            assertThatThrownBy(() -> column.buildFrom(List.of(other.handle(0), handle)))
                    .hasMessageContaining("Handle 1 refers to the column");
        }
        assertThatThrownBy(() -> column.sliceInto(0, 1, column)).hasMessageContaining("another column");
        assertThatThrownBy(() -> column.moveFrom(column)).hasMessageContaining("another column");
    }

    @Test
    void sizesThatNoMachineHas() {
        assertFails(Code.ALLOC, () -> column.appendNulls(Long.MAX_VALUE));
        assertFails(Code.ALLOC, () -> column.reserve(Long.MAX_VALUE, 0));
        assertFails(Code.ALLOC, () -> column.reserve(1000, Long.MAX_VALUE));
        assertFails(Code.ALLOC, () -> column.appendAll(RawArrays.nulls(1L << 47).toData()));
        assertThatThrownBy(() -> column.appendNulls(-1)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> column.reserve(0, -1)).isInstanceOf(IllegalArgumentException.class);
    }
}
