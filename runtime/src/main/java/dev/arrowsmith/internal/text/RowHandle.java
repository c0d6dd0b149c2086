package dev.arrowsmith.internal.text;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.StringColumn;
import dev.arrowsmith.StringColumn.Blanks;
import org.jspecify.annotations.Nullable;

/**
 * A row of a column, for as long as rows keep their places.
 *
 * @param generation how often they had lost them when the handle was made
 */
public record RowHandle(NativeStringColumn column, long row, long generation) implements StringColumn.Handle {
    @Override
    public long index() {
        if (column.generation() != generation) {
            throw Strings.UNNAMED.error(
                    Code.STATE,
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
