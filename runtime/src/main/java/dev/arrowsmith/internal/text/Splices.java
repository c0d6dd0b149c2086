package dev.arrowsmith.internal.text;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.schema.Utf8;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Changes one row in place. Nothing can fail once there is room. */
final class Splices {
    private static final byte[] NO_BYTES = {};

    private Splices() {}

    static void set(Edit edit, long row, @Nullable String value) {
        boolean wasNull = edit.strings().isNull(row);
        if (wasNull && value == null) {
            return;
        }
        byte[] bytes = value == null ? NO_BYTES : Utf8.encode(value, Strings.UNNAMED, row);
        long growth = bytes.length - edit.strings().length(row);
        Store store = edit.room(0, growth, value == null);
        Strings strings = store.strings;
        if (growth != 0) {
            moveRows(store, row + 1, 0, growth);
        }
        MemorySegment.copy(bytes, 0, strings.data, JAVA_BYTE, strings.start(row), bytes.length);
        store.setValid(row, 1, value != null);
        strings.nullCount += (value == null ? 1 : 0) - (wasNull ? 1 : 0);
    }

    static void remove(Edit edit, long row) {
        Store store = edit.room(0, 0, false);
        Strings strings = store.strings;
        strings.nullCount -= strings.isNull(row) ? 1 : 0;
        moveRows(store, row + 1, -1, -strings.length(row));
        strings.size--;
        if (strings.validity != null) {
            Bits.copy(strings.validity, row + 1, strings.validity, row, strings.size - row);
        }
    }

    /** Shifts the bytes and the offsets of the rows from {@code first} on. */
    private static void moveRows(Store store, long first, int byRows, long byBytes) {
        Strings strings = store.strings;
        long start = strings.start(first);
        MemorySegment.copy(strings.data, start, strings.data, start + byBytes, store.byteSize() - start);
        for (long row = first, last = strings.size; row <= last; row++) {
            store.setStart(row + byRows, strings.start(row) + byBytes);
        }
    }
}
