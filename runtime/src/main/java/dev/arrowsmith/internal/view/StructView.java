package dev.arrowsmith.internal.view;

import dev.arrowsmith.ColumnView;
import dev.arrowsmith.column.ColumnReader;
import dev.arrowsmith.internal.convert.Members;
import dev.arrowsmith.spi.Decoder;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * A column of records.
 *
 * @param <T> the Java type of a value
 * @param <C> the generated class of its columns
 */
public final class StructView<T, C> extends ObjectView<T> implements ColumnView.OfRecord<T, C> {
    private final C columns;

    /** Views a column. {@code columns} is given what finds a member by its position. */
    public StructView(
            ViewedColumn column,
            Function<ColumnReader, Decoder<T>> decoders,
            Function<IntFunction<ViewedColumn>, C> columns) {
        super(column, decoders);
        this.columns = columns.apply(this::member);
    }

    @Override
    public C columns() {
        scope.requireOpen();
        return columns;
    }

    private ViewedColumn member(int index) {
        return ViewedColumn.member(
                scope, Members.of(column.match()).get(index), present(Members.mismatchOf(column.match())));
    }
}
