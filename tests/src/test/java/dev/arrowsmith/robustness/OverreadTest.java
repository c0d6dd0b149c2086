package dev.arrowsmith.robustness;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawArrays;
import dev.arrowsmith.testing.RawBuffer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Damage that only a slice, or only a reader's shortcut, would turn into a read beyond a buffer. */
@NeedsPosix
class OverreadTest {
    private final GuardedMemory memory = new GuardedMemory();

    @AfterEach
    void freeMemory() {
        memory.close();
    }

    @Test
    void theLastOffsetBoundsEverySlice() {
        RawArray text = RawArrays.utf8("ab", "cd")
                .buffer(1, RawBuffer.int32(0, 9000, 4))
                .allocator(memory);
        try (ArrowData data = text.toData()) {
            assertFails(Code.OFFSET, () -> data.slice(0, 1), "from 0 to 9000 and on to 4");
        }
        RawArray shorterParent = RawArrays.struct(text.name("text")).length(1);
        assertFails(Code.OFFSET, () -> SampleArrow.importRows(shorterParent.toData()), "Column 'text'");
    }

    @Test
    void offsetsThatDipNeedTheDataThatEmptyStringsDoNot() {
        RawArray text = RawArray.of("u", 3, RawBuffer.NULL, RawBuffer.int32(9, 0, 9, 9), RawBuffer.NULL);
        RawArray batch = RawArrays.struct(text.validity("011").name("text"));
        assertFails(Code.OFFSET, () -> SampleArrow.importRows(batch.toData()), "row 1");
    }

    @Test
    void aBitmapThatNoMachineHoldsIsNotCounted() {
        RawArray batch = Tick.foreign(2).validity("11").offset(1L << 55).allocator(memory);
        try (ArrowData data = batch.toData()) {
            assertFails(Code.SHAPE, data::validate, "its parent needs");
        }
    }

    @Test
    void emptyStringsAtTheGreatestOffsetAreRefusedByASearch() {
        RawArray text =
                RawArray.of("U", 1, RawBuffer.NULL, RawBuffer.int64(Long.MAX_VALUE, Long.MAX_VALUE), RawBuffer.NULL);
        try (SampleArrow.View view =
                SampleArrow.view(RawArrays.struct(text.name("text")).toData())) {
            assertFails(Code.OFFSET, () -> view.columns().text().contains(0, "abc"));
        }
    }
}
