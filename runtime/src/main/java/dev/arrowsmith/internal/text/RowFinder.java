package dev.arrowsmith.internal.text;

import dev.arrowsmith.StringColumn.Blanks;

/** One search for the first or the last row that equals a text. It goes a block of rows at a time. */
final class RowFinder {
    private static final int BLOCK_ROWS = 256;
    private static final int NONE = -1;

    private final Strings strings;
    private final Needle needle;
    private final boolean backward;

    /** Where the block's rows start, and where its last one ends. */
    private final long[] starts;
    /** The block's rows that have the length of the text. */
    private final int[] suspects;

    RowFinder(Strings strings, Needle needle, boolean backward) {
        this.strings = strings;
        this.needle = needle;
        this.backward = backward;
        this.suspects = new int[(int) Math.min(BLOCK_ROWS, strings.size)];
        this.starts = new long[suspects.length + 1];
    }

    /** Returns the first row that equals the text, or the last, or -1. */
    long find() {
        long size = strings.size;
        long found = NONE;
        for (long done = 0; found == NONE && done < size; done += BLOCK_ROWS) {
            int rows = (int) Math.min(BLOCK_ROWS, size - done);
            long first = backward ? size - done - rows : done;
            found = needle.blanks == Blanks.KEEP && strings.readSoundStarts(first, starts, rows)
                    ? findByLength(first, rows)
                    : findRowByRow(first, rows);
        }
        return found;
    }

    private long findByLength(long first, int rows) {
        int count = listSuspects(rows);
        for (int i = 0; i < count; i++) {
            int suspect = suspects[backward ? count - 1 - i : i];
            if (needle.isAt(strings, starts[suspect]) && !strings.isNull(first + suspect)) {
                return first + suspect;
            }
        }
        return NONE;
    }

    /** Returns their number. It takes no branch on a row's length, which would often be mispredicted. */
    private int listSuspects(int rows) {
        int count = 0;
        for (int i = 0; i < rows; i++) {
            long difference = (starts[i + 1] - starts[i]) ^ needle.length;
            suspects[count] = i;
            // The difference is not negative, so this adds one just where it is zero.
            count += (int) ((difference - 1) >>> 63);
        }
        return count;
    }

    private long findRowByRow(long first, int rows) {
        for (int i = 0; i < rows; i++) {
            long row = first + (backward ? rows - 1 - i : i);
            if (needle.equalsRow(strings, row)) {
                return row;
            }
        }
        return NONE;
    }
}
