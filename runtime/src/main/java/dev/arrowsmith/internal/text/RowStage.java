package dev.arrowsmith.internal.text;

import dev.arrowsmith.internal.convert.TextStage;
import org.jspecify.annotations.Nullable;

/** Turns a block of short strings into their bytes and offsets. */
final class RowStage {
    private static final int MAX_ROWS = 256;
    private static final int CHARS_PER_ROW = 32;

    final TextStage text;
    final long[] ends;
    int nulls;

    RowStage(int rows) {
        ends = new long[Math.min(MAX_ROWS, rows)];
        text = new TextStage(ends.length * CHARS_PER_ROW);
    }

    /** Encodes the values from one on that fit, and returns their number, or 0 if one has a lone surrogate. */
    int fill(@Nullable String[] values, int from, long start) {
        int limit = Math.min(ends.length, values.length - from);
        int count = 0;
        text.truncate(0);
        nulls = 0;
        for (; count < limit; count++) {
            String value = values[from + count];
            if (value == null) {
                nulls++;
            } else if (text.fits(value)) {
                text.add(value);
            } else {
                break;
            }
            ends[count] = start + text.length();
        }
        if (!text.encode(ends, 0, count, start)) {
            return 0;
        }
        text.correct(ends, 0, count, start);
        return count;
    }
}
