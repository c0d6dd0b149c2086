package dev.arrowsmith.internal.text;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.StringColumn;
import dev.arrowsmith.StringColumn.Blanks;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.Allocator;
import org.jspecify.annotations.Nullable;

/**
 * A row of a column, for as long as rows keep their places.
 *
 * @param generation how often they had lost them when the handle was made
 */
public record RowHandle(NativeStringColumn column, long row, long generation) implements StringColumn.Handle {
    /** Returns a store with a copy of each handle's row. All are checked first, and none may be {@code target}'s. */
    static Store copyAll(StringColumn.Handle[] handles, @Nullable StringColumn target) {
        long bytes = 0;
        for (int i = 0; i < handles.length; i++) {
            if (!(handles[i] instanceof RowHandle handle)) {
                throw new NullPointerException("Handle " + i + " is null");
            }
            if (handle.column == target) {
                throw new IllegalArgumentException(
                        "Handle " + i + " refers to the column that is to be replaced. Use gather or ofHandles");
            }
            bytes = Math.min(bytes + handle.byteLength(), 2 * Allocator.MAX_BYTES);
        }
        long total = bytes;
        return Edit.build(edit -> {
            edit.room(handles.length, total, false);
            for (StringColumn.Handle handle : handles) {
                Copies.rows(edit, ((RowHandle) handle).column.strings(), handle.index(), handle.index() + 1);
            }
        });
    }

    @Override
    public long index() {
        if (column.generation() != generation) {
            throw Failures.at(
                    Code.STATE,
                    "",
                    row,
                    "the handle is stale, because rows were removed, reordered or replaced. Take a new one");
        }
        return row;
    }

    @Override
    public boolean isNull() {
        return column.isNull(index());
    }

    @Override
    public boolean isEmpty() {
        return column.isEmpty(index());
    }

    @Override
    public String get() {
        return column.get(index());
    }

    @Override
    public @Nullable String getOrDefault(@Nullable String ifNull) {
        return column.getOrDefault(index(), ifNull);
    }

    @Override
    public long byteLength() {
        return column.byteLength(index());
    }

    @Override
    public int copyTo(byte[] target, int targetOffset) {
        return column.copyTo(index(), target, targetOffset);
    }

    @Override
    public boolean equalsText(String text) {
        return column.equalsAt(index(), text);
    }

    @Override
    public boolean equalsText(String text, Blanks blanks) {
        return column.equalsAt(index(), text, blanks);
    }

    @Override
    public boolean startsWith(String prefix) {
        return column.startsWith(index(), prefix);
    }

    @Override
    public boolean endsWith(String suffix) {
        return column.endsWith(index(), suffix);
    }

    @Override
    public boolean contains(String part) {
        return column.contains(index(), part);
    }

    @Override
    public void setNull() {
        column.setNull(index());
    }

    @Override
    public String toString() {
        return "Handle[row " + row + "]";
    }
}
