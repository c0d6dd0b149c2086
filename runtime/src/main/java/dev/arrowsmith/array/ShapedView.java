package dev.arrowsmith.array;

import dev.arrowsmith.internal.array.ShapedColumn;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** What the classes of rank 2 and 3 share. */
abstract class ShapedView {
    final ShapedColumn column;

    ShapedView(ShapedColumn column) {
        this.column = column;
    }

    /** Returns the size of each dimension. */
    public long[] shape() {
        return column.shape();
    }

    /** Returns the number of values that are null, or lie in a null list. */
    public long nullCount() {
        return column.nullCount();
    }

    /** Returns whether the last index varies fastest in {@link #segment()}. If not, the first does. */
    public boolean isRowMajor() {
        return column.isRowMajor();
    }

    /**
     * Returns the values, read-only and valid until this view closes. Booleans are bits, a null's bytes are arbitrary,
     * and another producer's values may be unaligned. A permuted tensor is copied once, into column-major order.
     */
    public MemorySegment segment() {
        return column.segment();
    }

    /** Returns {@link #segment()} with the lifetime of an arena, which holds the array even after this view closes. */
    public MemorySegment segment(Arena arena) {
        return column.values().scope().lend(column.segment(), arena);
    }

    /** Releases the array. It is idempotent, and does nothing for a tensor that belongs to a record's view. */
    public void close() {
        column.close();
    }
}
