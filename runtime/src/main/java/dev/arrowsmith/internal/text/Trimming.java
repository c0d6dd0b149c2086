package dev.arrowsmith.internal.text;

import dev.arrowsmith.StringColumn.Blanks;

/** Takes the blanks off the text that callers hand in, and off stored rows. */
final class Trimming {
    private static final char BLANK = ' ';

    private Trimming() {}

    static String without(String value, Blanks blanks) {
        int from = 0;
        int to = value.length();
        while (blanks != Blanks.KEEP && to > 0 && value.charAt(to - 1) == BLANK) {
            to--;
        }
        while (blanks == Blanks.STRIP && from < to && value.charAt(from) == BLANK) {
            from++;
        }
        return value.substring(from, to);
    }

    /** Returns where stored bytes start once they have lost the given blanks. */
    static long startWithout(Strings strings, long start, long end, Blanks blanks) {
        while (blanks == Blanks.STRIP && start < end && strings.byteAt(start) == BLANK) {
            start++;
        }
        return start;
    }

    /** Returns where stored bytes end once they have lost the given blanks. */
    static long endWithout(Strings strings, long start, long end, Blanks blanks) {
        while (blanks != Blanks.KEEP && end > start && strings.byteAt(end - 1) == BLANK) {
            end--;
        }
        return end;
    }
}
