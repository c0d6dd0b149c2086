package dev.arrowsmith.internal.text;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.internal.schema.Utf8;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Appends Java strings and nulls. */
final class Appends {
    /** Bounds the guess at the final size, in case the first values are unusually long. */
    private static final int MAX_GUESSED_BYTES_PER_ROW = 64;

    private Appends() {}

    static void nulls(Edit edit, long count) {
        if (count == 0) {
            return;
        }
        Store store = edit.room(count, 0, true);
        Strings strings = store.strings;
        long end = store.byteSize();
        for (long i = 1; i <= count; i++) {
            store.setStart(strings.size + i, end);
        }
        store.setValid(strings.size, count, false);
        strings.nullCount += count;
        strings.size += count;
    }

    static void value(Edit edit, @Nullable String value) {
        if (value == null) {
            nulls(edit, 1);
            return;
        }
        byte[] bytes = Utf8.encode(value, Strings.UNNAMED, edit.strings().size);
        Store store = edit.room(1, bytes.length, false);
        long start = store.byteSize();
        MemorySegment.copy(bytes, 0, store.strings.data, JAVA_BYTE, start, bytes.length);
        endRow(store, start + bytes.length);
    }

    /** Adds the row whose bytes the caller has written up to {@code end}. */
    static void endRow(Store store, long end) {
        long row = store.strings.size;
        store.setStart(row + 1, end);
        store.setValid(row, 1, true);
        store.strings.size = row + 1;
    }

    static void values(Edit edit, @Nullable String[] values) {
        if (values.length == 0) {
            return;
        }
        edit.room(values.length, 0, false);
        RowStage stage = new RowStage(values.length);
        for (int from = 0; from < values.length; ) {
            int count = stage.fill(values, from, edit.strings().byteSize());
            if (count > 0) {
                staged(edit, stage, values, from, count);
            } else {
                // A long value, or a bad one in this block. More of the same kind tend to follow.
                count = Math.min(stage.ends.length, values.length - from);
                for (int i = 0; i < count; i++) {
                    value(edit, values[from + i]);
                }
            }
            from += count;
        }
    }

    private static void staged(Edit edit, RowStage stage, @Nullable String[] values, int from, int count) {
        long start = edit.strings().byteSize();
        int bytes = (int) (stage.ends[count - 1] - start);
        int nulls = stage.nulls;
        boolean fits = start + bytes <= edit.strings().data.byteSize();
        long guess = fits ? 0 : (long) Math.min(bytes / count + 1, MAX_GUESSED_BYTES_PER_ROW);
        Store store = edit.room(count, bytes + guess * (values.length - from - count), nulls > 0);
        Strings strings = store.strings;
        MemorySegment.copy(stage.text.bytes(), 0, strings.data, JAVA_BYTE, start, bytes);
        MemorySegment.copy(stage.ends, 0, strings.offsets, JAVA_LONG_UNALIGNED, Store.offsetBytes(strings.size), count);
        store.setValid(strings.size, count, true);
        for (int i = 0; nulls > 0 && i < count; i++) {
            if (values[from + i] == null) {
                store.setValid(strings.size + i, 1, false);
            }
        }
        strings.nullCount += nulls;
        strings.size += count;
    }
}
