package dev.arrowsmith.array;

import dev.arrowsmith.internal.memory.Buffer;

/** Stores rows as columns, a strip of rows at a time, so that one visit to a cache line stores several values. */
final class Transposition {
    /** The cache lines of so many columns stay at hand from one strip to the next. */
    private static final int BAND = 2048;

    private Transposition() {}

    /** The one typed loop: stores the columns from {@code left} up to {@code right} of all rows. */
    @FunctionalInterface
    interface Spreader {
        void spread(Object[] rows, int left, int right, Buffer out);
    }

    static void transpose(Object[] rows, int columns, Buffer out, Spreader spreader) {
        for (long left = 0; left < columns; left += BAND) {
            spreader.spread(rows, (int) left, (int) Math.min(left + BAND, columns), out);
        }
    }
}
