package dev.arrowsmith.internal.text;

import dev.arrowsmith.internal.error.Limits;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * Sorts rows by their bytes, a few at a time. Each entry packs those bytes, their count and the row into one number, so
 * a plain sort of the result is stable and touches no text. Rows that tie are sorted again by their next bytes.
 */
final class Sorting {
    private static final int COUNT_BITS = 4;

    private final Strings strings;
    private final long[] entries;
    private final int rowBits;
    private final long rowMask;
    /** The bytes of text in an entry. A count above it means that the row goes on. */
    private final int width;

    /** Entries whose rows agree in their first {@code depth} bytes. */
    private record Tie(int from, int to, long depth) {}

    private Sorting(Strings strings) {
        this.strings = strings;
        this.entries = new long[Limits.requireFits(strings, strings.size, Long.BYTES)];
        this.rowBits = Long.SIZE - Long.numberOfLeadingZeros(strings.size);
        this.rowMask = (1L << rowBits) - 1;
        this.width = (Long.SIZE - 1 - COUNT_BITS - rowBits) / Byte.SIZE;
    }

    static long[] indices(Strings strings) {
        return new Sorting(strings).sort();
    }

    private long[] sort() {
        int nulls = 0;
        int values = (int) strings.nullCount;
        for (int row = 0; row < entries.length; row++) {
            entries[strings.isNull(row) ? nulls++ : values++] = row;
        }
        Deque<Tie> ties = new ArrayDeque<>();
        for (Tie tie = new Tie(nulls, entries.length, 0); tie != null; tie = ties.poll()) {
            for (int i = tie.from; i < tie.to; i++) {
                entries[i] = entry(entries[i], tie.depth);
            }
            Arrays.sort(entries, tie.from, tie.to);
            unpack(tie, ties);
        }
        return entries;
    }

    private long entry(long row, long depth) {
        long start = strings.start(row) + depth;
        long count = Math.min(strings.start(row + 1) - start, width + 1);
        long bytes = Long.reverseBytes(strings.word(start) & ((1L << (Byte.SIZE * Math.min(count, width))) - 1));
        return (bytes >>> (Long.SIZE - Byte.SIZE * width) << COUNT_BITS | count) << rowBits | row;
    }

    /** Turns sorted entries back into rows, and notes those that still tie. */
    private void unpack(Tie sorted, Deque<Tie> ties) {
        for (int from = sorted.from, to = from; from < sorted.to; from = to) {
            long key = entries[from] >>> rowBits;
            while (to < sorted.to && entries[to] >>> rowBits == key) {
                entries[to++] &= rowMask;
            }
            if (to - from > 1 && (key & ((1 << COUNT_BITS) - 1)) > width) {
                ties.push(new Tie(from, to, sorted.depth + width));
            }
        }
    }
}
