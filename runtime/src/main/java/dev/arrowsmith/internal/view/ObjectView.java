package dev.arrowsmith.internal.view;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ColumnView;
import dev.arrowsmith.internal.read.Cells;
import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.Expansion;
import dev.arrowsmith.internal.read.Source;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A column whose values are decoded one at a time.
 *
 * @param <T> the Java type of a value
 */
public sealed class ObjectView<T> implements ColumnView<T> permits EnumView, ListView, StructView, TimeView {
    final ViewedColumn<T> column;
    final ViewScope scope;
    private final Selection rows;
    private final Decoder<T> reader;
    private final @Nullable Expansion expansion;
    private final boolean nullIsAValue;

    /** Binds a mapping to a column. */
    @SuppressWarnings("unchecked") // A dimension's decoder was made from this mapping.
    public ObjectView(ViewedColumn<T> column) {
        this.column = column;
        this.scope = column.scope();
        this.rows = column.rows();
        this.nullIsAValue = column.mapping().admitsNull() && !column.mapping().marked();
        Source source = column.source();
        Decoder<T> dimension = (Decoder<T>) column.dimension();
        this.reader = dimension != null ? dimension : column.mapping().reader(source);
        this.expansion = dimension != null ? null : Expansion.of(source);
    }

    @Override
    public final long length() {
        scope.requireOpen();
        return rows.length();
    }

    @Override
    public final boolean isNull(long index) {
        long row = row(rows, index);
        try {
            return row == Selection.HIDDEN
                    || (column.dimension() == null && rows.node().isNull(row));
        } catch (IllegalStateException e) {
            throw scope.explain(e);
        }
    }

    @Override
    public T get(long index) {
        if (isNull(index)) {
            T absent = column.mapping().absent();
            if (absent != null) {
                return absent;
            }
            if (!nullIsAValue || row(rows, index) == Selection.HIDDEN) {
                throw scope.read(() -> rows.error(Code.NULL, index, PrimitiveColumn.FOUND_NULL));
            }
        }
        return scope.read(() -> {
            long row = rows.row(index);
            if (expansion != null) {
                expansion.check(rows.node(), row, row + 1);
            }
            return reader.decode(rows.node(), Cells.range(row, 1)).getFirst();
        });
    }

    /** Checks an index, and returns its row among this column's or those of {@link Selection#present()}. */
    final long row(Selection selection, long index) {
        Objects.checkIndex(index, length());
        try {
            return selection.row(index);
        } catch (IllegalStateException e) {
            throw scope.explain(e);
        }
    }

    /** Returns the present rows. If the producer's type is not the expected one, reading any of them is refused. */
    final Selection present(boolean expectedType) {
        Selection present = column.dimension() == null ? rows.present() : rows;
        if (!expectedType && present.node().nullCount() < present.node().length()) {
            for (long i = 0; i < present.length(); i++) {
                if (present.row(i) != Selection.HIDDEN) {
                    get(i);
                }
            }
        }
        return present;
    }
}
