package dev.arrowsmith.internal.view;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ColumnView;
import dev.arrowsmith.column.ColumnReader;
import dev.arrowsmith.internal.array.PrimitiveColumn;
import dev.arrowsmith.internal.array.ViewScope;
import dev.arrowsmith.internal.convert.Mismatch;
import dev.arrowsmith.spi.Column;
import dev.arrowsmith.spi.Decoder;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A column whose values are decoded one at a time.
 *
 * @param <T> the Java type of a value
 */
public sealed class ObjectView<T> implements ColumnView<T> permits EnumView, ListView, StructView, TimeView {
    final ViewedColumn column;
    final ViewScope scope;

    private final ViewRows rows;
    private final Function<ColumnReader, Decoder<T>> decoders;
    private final Pool<RowReader<T>> readers = new Pool<>();

    /** Views a column, with generated code to put its values together. */
    public ObjectView(ViewedColumn column, Function<ColumnReader, Decoder<T>> decoders) {
        this.column = column;
        this.scope = column.scope();
        this.rows = column.rows();
        this.decoders = decoders;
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
            return row == ViewRows.HIDDEN
                    || (column.match().dimension() == null && rows.node().isNull(row));
        } catch (IllegalStateException e) {
            throw scope.explain(e);
        }
    }

    @Override
    public T get(long index) {
        boolean isNull = isNull(index);
        Column.Nulls meaning = column.match().declared().nulls();
        return scope.read(() -> {
            long row = rows.row(index);
            if (isNull && meaning != Column.Nulls.EMPTY && (meaning != Column.Nulls.VALUE || row == ViewRows.HIDDEN)) {
                throw rows.error(Code.NULL, index, PrimitiveColumn.FOUND_NULL);
            }
            RowReader<T> idle = readers.take();
            RowReader<T> reader = idle != null ? idle : RowReader.ofColumn(column.match(), decoders);
            T value = row == ViewRows.HIDDEN ? reader.readNull(rows.node()) : reader.read(rows.node(), row);
            readers.give(reader);
            return value;
        });
    }

    /** Checks an index, and returns its row among this column's or those of {@link ViewRows#present()}. */
    final long row(ViewRows among, long index) {
        Objects.checkIndex(index, length());
        try {
            return among.row(index);
        } catch (IllegalStateException e) {
            throw scope.explain(e);
        }
    }

    /** Returns the present rows. If the producer's type is not the expected one, there must be none. */
    final ViewRows present(@Nullable Mismatch<?> mismatch) {
        ViewRows present = column.match().dimension() == null ? rows.present() : rows;
        if (mismatch != null && present.node().nullCount() < present.node().length()) {
            for (long i = 0; i < present.length(); i++) {
                if (present.row(i) != ViewRows.HIDDEN) {
                    throw mismatch.errorAt(present.node(), present.row(i));
                }
            }
        }
        return present;
    }
}
