package dev.arrowsmith.internal.memory;

import org.jspecify.annotations.Nullable;

/** Builds a validity bitmap, which exists only from the first null on. Rows are valid until they are set null. */
public final class Validity {
    private final BufferSet buffers;
    private @Nullable Buffer bitmap;
    private long rows;
    private long nullCount;
    private long afterLastNull;

    /** Creates the validity of no rows. */
    public Validity(BufferSet buffers) {
        this.buffers = buffers;
    }

    public long nullCount() {
        return nullCount;
    }

    public void reserve(long newRows) {
        if (bitmap != null) {
            cover(bitmap, newRows);
        }
        rows = Math.max(rows, newRows);
    }

    public void setNull(long row) {
        Buffer bits = bitmap != null ? bitmap : allocate();
        nullCount += bits.getBoolean(row) ? 1 : 0;
        bits.putBoolean(row, false);
        afterLastNull = Math.max(afterLastNull, row + 1);
    }

    /** Makes a row null for each bit that is set, counting from {@code first}. */
    public void setNulls(long first, long[] nulls) {
        for (int k = 0; k < nulls.length; k++) {
            long row = first + (long) k * Long.SIZE;
            if (nulls[k] != 0 && row % Long.SIZE == 0 && row + Long.SIZE <= rows) {
                Buffer bits = bitmap != null ? bitmap : allocate();
                long valid = bits.getLong(row / Long.SIZE);
                nullCount += Long.bitCount(valid & nulls[k]);
                bits.putLong(row / Long.SIZE, valid & ~nulls[k]);
                afterLastNull = Math.max(afterLastNull, row + Long.SIZE - Long.numberOfLeadingZeros(nulls[k]));
            } else {
                for (long rest = nulls[k]; rest != 0; rest &= rest - 1) {
                    setNull(row + Long.numberOfTrailingZeros(rest));
                }
            }
        }
    }

    public boolean isNull(long row) {
        return bitmap != null && !bitmap.getBoolean(row);
    }

    public void setValid(long row) {
        if (bitmap != null && !bitmap.getBoolean(row)) {
            bitmap.putBoolean(row, true);
            nullCount--;
        }
    }

    /** Forgets the nulls from {@code length} on. */
    public void truncate(long length) {
        while (afterLastNull > length) {
            setValid(--afterLastNull);
        }
    }

    /** Returns the bitmap's address, or NULL if there is no null. */
    public long seal(long length) {
        return bitmap == null || nullCount == 0 ? 0 : Bits.seal(bitmap, length);
    }

    private Buffer allocate() {
        Buffer bits = buffers.newBuffer();
        cover(bits, rows);
        bitmap = bits;
        return bits;
    }

    private static void cover(Buffer bits, long rows) {
        long before = bits.capacity();
        bits.reserve(Bits.bytesFor(rows));
        bits.fill(before, bits.capacity() - before, 0xFF);
    }
}
