package dev.arrowsmith.internal.text;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.memory.Bits;
import java.util.Arrays;
import java.util.function.LongPredicate;

/**
 * The rows that a rebuild keeps, in their new order, one {@link Threads#BLOCK} at a time.
 *
 * @param size the number of rows that are kept
 */
record KeptRows(long size, Blocks blocks) {
    @FunctionalInterface
    interface Blocks {
        /** Writes the old rows that become the {@code count} rows from {@code first} on. */
        void fill(long first, long[] rows, int count);
    }

    static KeptRows all(long size) {
        return new KeptRows(size, (first, rows, count) -> Arrays.setAll(rows, i -> first + i));
    }

    /** Leaves it to the rebuild to check the range of each index. */
    static KeptRows of(long[] indices) {
        return new KeptRows(
                indices.length, (first, rows, count) -> System.arraycopy(indices, (int) first, rows, 0, count));
    }

    static KeptRows ofPermutation(long[] permutation, long size) {
        requireOnePerRow("permutation", permutation.length, size);
        long[] seen = words(size);
        for (int i = 0; i < permutation.length; i++) {
            long row = permutation[i];
            if (row < 0 || row >= size) {
                throw outOfRange(i, row, size);
            }
            if ((seen[(int) (row >> 6)] & 1L << row) != 0) {
                throw new IllegalArgumentException(
                        "Entry " + i + " of the permutation names row " + row + " a second time. Use gather for that");
            }
            seen[(int) (row >> 6)] |= 1L << row;
        }
        return of(permutation);
    }

    static KeptRows ofMask(boolean[] mask, long size) {
        requireOnePerRow("mask", mask.length, size);
        long[] words = words(size);
        int row = 0;
        for (; row < mask.length - 7; row += 8) {
            words[row >> 6] |= (long) Bits.packByte(mask, row) << row;
        }
        for (; row < mask.length; row++) {
            words[row >> 6] |= (mask[row] ? 1L : 0) << row;
        }
        return ofBits(words);
    }

    static KeptRows where(LongPredicate keep, long size) {
        long[] words = words(size);
        for (long row = 0; row < size; row++) {
            words[(int) (row >> 6)] |= (keep.test(row) ? 1L : 0) << row;
        }
        return ofBits(words);
    }

    private static KeptRows ofBits(long[] words) {
        // A block can then find its first row with no scan from the start.
        long[] firstRows = new long[words.length / (Threads.BLOCK / Long.SIZE) + 1];
        long kept = 0;
        for (int i = 0, block = 0; i < words.length; i++) {
            long word = words[i];
            long skipped = (long) block * Threads.BLOCK - kept;
            if (skipped < Long.bitCount(word)) {
                firstRows[block++] =
                        (long) i * Long.SIZE + Long.numberOfTrailingZeros(Long.expand(1L << skipped, word));
            }
            kept += Long.bitCount(word);
        }
        return new KeptRows(
                kept, (first, rows, count) -> setBits(words, firstRows[(int) (first / Threads.BLOCK)], rows, count));
    }

    private static void setBits(long[] words, long firstRow, long[] rows, int count) {
        int index = (int) (firstRow >> 6);
        long word = words[index] & -1L << firstRow;
        for (int i = 0; i < count; i++) {
            while (word == 0) {
                word = words[++index];
            }
            rows[i] = (long) index * Long.SIZE + Long.numberOfTrailingZeros(word);
            word &= word - 1;
        }
    }

    private static long[] words(long bits) {
        return new long[Math.toIntExact(Math.ceilDiv(bits, Long.SIZE))];
    }

    private static void requireOnePerRow(String what, int entries, long size) {
        if (entries != size) {
            throw new ArrowException(
                    Code.SHAPE, "The " + what + " has " + entries + " entries, but the column has " + size + " rows");
        }
    }

    static IndexOutOfBoundsException outOfRange(long entry, long row, long size) {
        return new IndexOutOfBoundsException(
                "Entry " + entry + " names row " + row + ", but the column has " + size + " rows");
    }
}
