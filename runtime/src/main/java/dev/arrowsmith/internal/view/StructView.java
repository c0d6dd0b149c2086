package dev.arrowsmith.internal.view;

import dev.arrowsmith.ColumnView;
import dev.arrowsmith.internal.mapping.Binding;
import dev.arrowsmith.internal.mapping.ColumnSpec;
import dev.arrowsmith.internal.mapping.RecordConversion;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.schema.Family;
import java.util.function.Function;

/**
 * A column of records.
 *
 * @param <T> the Java type of a value
 * @param <C> the generated class of its columns
 */
public final class StructView<T, C> extends ObjectView<T> implements ColumnView.OfRecord<T, C> {
    private final C columns;

    /** Views a column. {@code columns} is given this view, to find the members with later. */
    public StructView(ViewedColumn<T> column, Function<StructView<T, C>, C> columns) {
        super(column);
        this.columns = columns.apply(this);
    }

    @Override
    public C columns() {
        scope.requireOpen();
        return columns;
    }

    /** Finds one of the record's columns. */
    public ViewedColumn<?> member(ColumnSpec<?> member) {
        Source source = column.source();
        boolean struct = source.family() == Family.STRUCT;
        Binding binding =
                struct ? ((RecordConversion<?>) column.mapping().stored().conversion()).bind(source) : null;
        return ViewedColumn.member(scope, member, binding, column.path(), present(struct));
    }
}
