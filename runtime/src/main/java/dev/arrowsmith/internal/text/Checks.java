package dev.arrowsmith.internal.text;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Blame;
import dev.arrowsmith.internal.schema.Utf8;

/** Checks rows that lie in a store. */
final class Checks {

    /** The bytes that are decoded in one call. */
    private static final int CHUNK = 8192;

    private static final int MAX_CONTINUATION_BYTES = 3;

    private Checks() {}

    static void all(Strings strings) {
        for (long row = 0; row < strings.size; row++) {
            if (strings.length(row) > 0 && strings.isNull(row)) {
                throw strings.error(Code.OFFSET, row, "found a null that spans bytes");
            }
        }
        long nulls = strings.countNulls(0, strings.size);
        if (nulls != strings.nullCount) {
            throw strings.error(
                    Code.LAYOUT, "its null count is " + strings.nullCount + ", but its bitmap has " + nulls + " nulls");
        }
        utf8(strings, 0, strings);
    }

    /** Checks the rows from {@code first} on. Each is UTF-8 if all are together, and none starts within a character. */
    static void utf8(Strings strings, long first, Blame blame) {
        long end = strings.byteSize();
        byte[] chunk = new byte[(int) Math.min(CHUNK, end - strings.start(first))];
        boolean valid = isUtf8(strings, strings.start(first), end, chunk);
        for (long row = first; valid && row < strings.size; row++) {
            valid = !continues(strings, strings.start(row), end);
        }
        for (long row = first; !valid && row < strings.size; row++) {
            if (!isUtf8(strings, strings.start(row), strings.start(row + 1), chunk)) {
                throw blame.error(Code.VALUE, row, Utf8.MALFORMED);
            }
        }
    }

    private static boolean isUtf8(Strings strings, long start, long end, byte[] chunk) {
        while (start < end) {
            long cut = Math.min(end, start + chunk.length);
            for (int i = 0; i < MAX_CONTINUATION_BYTES && continues(strings, cut, end); i++) {
                cut--;
            }
            strings.copy(start, chunk, 0, (int) (cut - start));
            if (Utf8.decode(chunk, 0, (int) (cut - start)) == null) {
                return false;
            }
            start = cut;
        }
        return true;
    }

    private static boolean continues(Strings strings, long position, long end) {
        return position < end && (strings.byteAt(position) & 0xC0) == 0x80;
    }
}
