package dev.arrowsmith.spi.codec;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ColumnView;
import dev.arrowsmith.StringColumnView;
import dev.arrowsmith.array.Loans;
import dev.arrowsmith.column.ColumnReader;
import dev.arrowsmith.internal.array.ViewScope;
import dev.arrowsmith.internal.schema.Primitive;
import dev.arrowsmith.internal.text.TextView;
import dev.arrowsmith.internal.view.EnumView;
import dev.arrowsmith.internal.view.ListView;
import dev.arrowsmith.internal.view.ObjectView;
import dev.arrowsmith.internal.view.PrimitiveColumns;
import dev.arrowsmith.internal.view.StructView;
import dev.arrowsmith.internal.view.TensorView;
import dev.arrowsmith.internal.view.TimeView;
import dev.arrowsmith.internal.view.ViewedColumn;
import dev.arrowsmith.spi.Decoder;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Opens the columns of a view, of a record within it, or the one that is a list's elements. It opens each only once. */
public final class ViewColumns {
    private final ViewScope scope;
    private final IntFunction<ViewedColumn> columns;

    /** The views so far, by the index of their column. It is replaced, never changed. */
    private volatile @Nullable Object[] opened = {};

    ViewColumns(ViewScope scope, IntFunction<ViewedColumn> columns) {
        this.scope = scope;
        this.columns = columns;
    }

    /** Views a primitive type or its box, as the class of rank 1 that {@code R} is. */
    @SuppressWarnings("TypeParameterUnusedInFormals") // Only generated code knows that class, and it alone calls this.
    public <R> R primitives(int index, Class<?> type) {
        R known = known(index);
        return known != null
                ? known
                : open(index, column -> Loans.vector(PrimitiveColumns.of(column, requireNonNull(Primitive.of(type)))));
    }

    /** Views strings. */
    public StringColumnView strings(int index) {
        StringColumnView known = known(index);
        return known != null ? known : open(index, column -> new TextView(scope, column.match(), column.toArray()));
    }

    /** Views values of any type. */
    public <V> ColumnView<V> values(int index, Function<ColumnReader, Decoder<V>> decoders) {
        ColumnView<V> known = known(index);
        return known != null ? known : open(index, column -> new ObjectView<>(column, decoders));
    }

    /** Views values that are stored as a few names, and that rows may share. */
    public <V> ColumnView<V> enums(int index, Function<ColumnReader, Decoder<V>> decoders) {
        ColumnView<V> known = known(index);
        return known != null ? known : open(index, column -> new EnumView<>(column, decoders));
    }

    /** Views values that are stored as dates, times, timestamps or durations. */
    public <V> ColumnView.OfTime<V> times(int index, Function<ColumnReader, Decoder<V>> decoders) {
        ColumnView.OfTime<V> known = known(index);
        return known != null ? known : open(index, column -> new TimeView<>(column, decoders));
    }

    /** Views values that are stored as structs, whose own columns {@code members} wraps. */
    public <V, C> ColumnView.OfRecord<V, C> records(
            int index, Function<ColumnReader, Decoder<V>> decoders, Function<ViewColumns, C> members) {
        ColumnView.OfRecord<V, C> known = known(index);
        return known != null
                ? known
                : open(
                        index,
                        column -> new StructView<>(
                                column, decoders, each -> members.apply(new ViewColumns(scope, each))));
    }

    /** Views values that are stored as lists, whose elements are the column 0 of what {@code elements} gets. */
    public <V, E> ColumnView.OfList<V, E> lists(
            int index, Function<ColumnReader, Decoder<V>> decoders, Function<ViewColumns, E> elements) {
        ColumnView.OfList<V, E> known = known(index);
        return known != null
                ? known
                : open(index, column -> new ListView<>(column, decoders, elements.compose(this::only)));
    }

    /** Views primitives in a shape, which {@code R} is the class of. */
    public <V, E, R> ColumnView.OfTensor<V, E, R> tensors(
            int index, Function<ColumnReader, Decoder<V>> decoders, Function<ViewColumns, E> elements) {
        ColumnView.OfTensor<V, E, R> known = known(index);
        return known != null
                ? known
                : open(index, column -> new TensorView<>(column, decoders, elements.compose(this::only)));
    }

    private ViewColumns only(ViewedColumn column) {
        return new ViewColumns(scope, index -> column);
    }

    /** Returns a column's view if it is open. Asking first spares the lambda that opens it. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Generated code opens a column in one way.
    private <R> @Nullable R known(int index) {
        scope.requireOpen();
        @Nullable Object[] views = opened;
        return index < views.length ? (R) views[index] : null;
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private synchronized <R> R open(int index, Function<ViewedColumn, Object> opener) {
        Object view = known(index);
        if (view == null) {
            view = scope.read(() -> opener.apply(columns.apply(index)));
            @Nullable Object[] views = Arrays.copyOf(opened, Math.max(opened.length, index + 1));
            views[index] = view;
            opened = views;
        }
        return (R) view;
    }
}
