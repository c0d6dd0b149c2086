package dev.arrowsmith.array;

import dev.arrowsmith.internal.array.PrimitiveColumn;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** What the rank 1 classes of all kinds share. */
abstract class Rank1View {
    final PrimitiveColumn column;
    private final boolean owner;

    Rank1View(PrimitiveColumn column, boolean owner) {
        this.column = column;
        this.owner = owner;
    }

    /** Returns the number of values. */
    public long length() {
        return column.length();
    }

    /** Returns the number of nulls. */
    public long nullCount() {
        return column.nullCount();
    }

    /** Returns whether a value is null. */
    public boolean isNull(long index) {
        return column.isNull(index);
    }

    /** Returns a new array that is false wherever a value is null. */
    public boolean[] validity() {
        return column.validity();
    }

    /**
     * Returns the values, read-only and valid until this view closes. Booleans are bits, a null's bytes are arbitrary,
     * and another producer's values may be unaligned.
     */
    public MemorySegment segment() {
        return column.segment();
    }

    /** Returns {@link #segment()} with the lifetime of an arena, which holds the array even after this view closes. */
    public MemorySegment segment(Arena arena) {
        return column.scope().lend(column.segment(), arena);
    }

    /** Releases the array. It is idempotent, and does nothing for a column that belongs to a record's view. */
    public void close() {
        if (owner) {
            column.scope().close();
        }
    }
}
