package dev.arrowsmith.internal.read;

import dev.arrowsmith.internal.schema.Primitive;
import org.jspecify.annotations.Nullable;

/** Some rows of an array, in the order in which they are wanted: evenly spaced, or listed one by one. */
public final class Cells {
    /** Rows that are read together: enough to spread the cost of a call, few enough to stay in the cache. */
    public static final int BLOCK = 512;

    private final long start;
    private final long stride;
    private final long @Nullable [] rows;
    private final int count;

    /** Passed on to the cells that these lead to. */
    final Workspace workspace;

    private Cells(long start, long stride, long @Nullable [] rows, int count, Workspace workspace) {
        this.start = start;
        this.stride = stride;
        this.rows = rows;
        this.count = count;
        this.workspace = workspace;
    }

    public static Cells range(long start, int count) {
        return strided(start, 1, count);
    }

    public static Cells strided(long start, long stride, int count) {
        return new Cells(start, stride, null, count, Workspace.NONE);
    }

    /** Returns these cells, to be read with the help of a workspace. */
    public Cells in(Workspace other) {
        return new Cells(start, stride, rows, count, other);
    }

    /** Returns the first {@code length} of some other rows, which it does not copy. */
    public Cells listed(long[] others, int length) {
        return new Cells(0, 1, others, length, workspace);
    }

    /** Returns some other, consecutive rows. */
    Cells span(long first, int length) {
        return new Cells(first, 1, null, length, workspace);
    }

    public int count() {
        return count;
    }

    public long at(int position) {
        return rows == null ? start + position * stride : rows[(int) start + position];
    }

    /** Returns whether these are one or more consecutive rows. */
    public boolean isRange() {
        return rows == null && stride == 1 && count > 0;
    }

    /** Returns up to {@link #BLOCK} of these cells, from a position on. */
    public Cells block(int position) {
        return new Cells(start + position * stride, stride, rows, Math.min(BLOCK, count - position), workspace);
    }

    /** Returns the position of the block after the one at {@code position}, with no overflow. */
    public int nextBlock(int position) {
        return position + Math.min(BLOCK, count - position);
    }

    /** Returns an array with arbitrary contents and at least this length. */
    long[] longs(int length) {
        return (long[]) workspace.array(Primitive.LONG, length);
    }

    int[] ints(int length) {
        return (int[]) workspace.array(Primitive.INT, length);
    }
}
