package dev.arrowsmith.internal.write;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.BufferSet;
import org.jspecify.annotations.Nullable;

/** Where a column stands in its batch: whose buffers it uses, whether it admits nulls, and how to name it in an error. */
public final class Slot {
    private static final long SAME_ROW = -1;

    private final BufferSet buffers;
    private final @Nullable Slot parent;
    /** Null for the elements of a list. */
    private final @Nullable String name;

    private final boolean nullable;
    private final boolean reportsLate;

    private long parentRow = SAME_ROW;
    /** The first element of the parent's current row. For the root, the number that errors give to row 0. */
    private long base;

    /** The values in each of the parent's rows, if they are written all at once. */
    private int rowSize;

    private boolean overflowed;
    private @Nullable ArrowException latest;

    private Slot(
            BufferSet buffers, @Nullable Slot parent, @Nullable String name, boolean nullable, boolean reportsLate) {
        this.buffers = buffers;
        this.parent = parent;
        this.name = name;
        this.nullable = nullable;
        this.reportsLate = reportsLate;
    }

    public static Slot root(BufferSet buffers, long firstRow) {
        Slot root = new Slot(buffers, null, "", false, true);
        root.base = firstRow;
        return root;
    }

    /** Returns the root of a batch that drops a bad row and goes on, so that each row must raise its own error. */
    public static Slot writerRoot(BufferSet buffers, long firstRow) {
        Slot root = new Slot(buffers, null, "", false, false);
        root.base = firstRow;
        return root;
    }

    /** Returns the slot of a child that has the same rows as this one. */
    public Slot member(String memberName, boolean memberNullable) {
        return new Slot(buffers, this, memberName, memberNullable, reportsLate);
    }

    /** Returns the slot of a child with rows of its own, such as a dictionary or the case of a dense union. */
    public Slot part(String partName, boolean partNullable) {
        return new Slot(buffers, this, partName, partNullable, false);
    }

    public Slot element(boolean elementNullable) {
        return new Slot(buffers, this, null, elementNullable, false);
    }

    public BufferSet buffers() {
        return buffers;
    }

    public boolean nullable() {
        return nullable;
    }

    /** Returns whether a row's error may be raised while a later row is written. */
    boolean reportsLate() {
        return reportsLate;
    }

    /** Notes that the values from {@code first} on belong to the parent's {@code row}. */
    void enter(long row, long first) {
        parentRow = row;
        base = first;
    }

    void enterAll(int valuesPerRow) {
        rowSize = valuesPerRow;
    }

    /** Returns whether an error is the latest that was made for this root. */
    public boolean raised(ArrowException error) {
        return error.equals(latest);
    }

    long firstElement() {
        return base;
    }

    public ArrowException error(Code code, long row, String problem) {
        return error(code, row, "", problem);
    }

    /** Returns the error for offsets that are full, which a stream answers by starting a new batch. */
    ArrowException overflow(long row, String problem) {
        for (Slot slot = this; slot != null; slot = slot.parent) {
            slot.overflowed = true;
        }
        return error(Code.VALUE, row, problem);
    }

    /** Returns whether the offsets of this column, or of one within it, have overflowed. */
    public boolean overflowed() {
        return overflowed;
    }

    private ArrowException error(Code code, long row, String below, String problem) {
        if (parent == null) {
            latest = Failures.at(code, below, base + row, problem);
            return latest;
        }
        if (rowSize > 0) {
            enter(row / rowSize, row - row % rowSize);
        }
        String step = name != null ? name : "[" + (row - base) + "]";
        return parent.error(code, parentRow == SAME_ROW ? row : parentRow, Failures.join(step, below), problem);
    }
}
