package dev.arrowsmith.internal.record;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ColumnView;
import dev.arrowsmith.StringColumnView;
import dev.arrowsmith.array.BoolRank1;
import dev.arrowsmith.array.Float32Rank1;
import dev.arrowsmith.array.Float64Rank1;
import dev.arrowsmith.array.Int16Rank1;
import dev.arrowsmith.array.Int32Rank1;
import dev.arrowsmith.array.Int64Rank1;
import dev.arrowsmith.array.Int8Rank1;
import dev.arrowsmith.array.Loans;
import dev.arrowsmith.array.UInt16Rank1;
import dev.arrowsmith.internal.mapping.ColumnSpec;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.text.TextView;
import dev.arrowsmith.internal.view.EnumView;
import dev.arrowsmith.internal.view.ListView;
import dev.arrowsmith.internal.view.ObjectView;
import dev.arrowsmith.internal.view.PrimitiveColumns;
import dev.arrowsmith.internal.view.Selection;
import dev.arrowsmith.internal.view.StructView;
import dev.arrowsmith.internal.view.TensorView;
import dev.arrowsmith.internal.view.TimeView;
import dev.arrowsmith.internal.view.ViewScope;
import dev.arrowsmith.internal.view.ViewedColumn;
import dev.arrowsmith.spi.Column;
import dev.arrowsmith.spi.RecordView;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a record batch that is read in place, or those of a record or list within it.
 *
 * @param <T> the Java type of a row
 */
@SuppressWarnings("unchecked") // Each view is made from its column's own mapping.
public final class BatchView<T> implements RecordView<T> {
    private final ViewScope scope;
    private final long length;
    private final LongFunction<T> rows;
    private final Function<ColumnSpec<?>, ViewedColumn<?>> columns;
    private final @Nullable Column<?> elements;

    /** The views so far, by the index of their column. It is replaced, never changed. */
    private volatile @Nullable Object[] opened = {};

    private BatchView(
            ViewScope scope,
            long length,
            LongFunction<T> rows,
            Function<ColumnSpec<?>, ViewedColumn<?>> columns,
            @Nullable Column<?> elements) {
        this.scope = scope;
        this.length = length;
        this.rows = rows;
        this.columns = columns;
        this.elements = elements;
    }

    static <T> BatchView<T> of(ViewScope scope, BatchReader<T> reader) {
        ArrayNode batch = scope.root(reader.field());
        requireNoNullRows(batch);
        return new BatchView<>(
                scope,
                batch.length(),
                new ReadAhead<>(reader, batch)::row,
                column -> ViewedColumn.member(scope, column, reader.binding(), "", Selection.all(batch)),
                null);
    }

    private <V> BatchView<V> ofMembers(StructView<V, ?> records) {
        return new BatchView<>(scope, records.length(), records::get, records::member, null);
    }

    private <V> BatchView<V> ofElements(ViewedColumn<V> elements) {
        return new BatchView<>(
                scope,
                elements.rows().length(),
                index -> new ObjectView<>(elements).get(index),
                column -> elements,
                ColumnSpec.of(0, "", elements.mapping()));
    }

    /** A batch whose columns are read apart from their root must be plain and have no null rows. */
    static void requireNoNullRows(ArrayNode batch) {
        if (batch.isEncoded()) {
            throw batch.error(
                    Code.TYPE,
                    "found " + FieldText.brief(batch.field()) + ", but expected a plain struct. Use importRows");
        }
        for (long row = 0; batch.buffers().validity() != null && row < batch.length(); row++) {
            if (!batch.isValid(row)) {
                throw batch.error(Code.NULL, row, "found null, but a record batch has no null rows");
            }
        }
    }

    @Override
    public long length() {
        scope.requireOpen();
        return length;
    }

    @Override
    public T row(long index) {
        Objects.checkIndex(index, length());
        T row = scope.read(() -> rows.apply(index));
        // Its constructor may have closed this view.
        scope.requireOpen();
        return row;
    }

    @Override
    public BoolRank1 booleans(Column<Boolean> column) {
        return (BoolRank1) primitives(column);
    }

    @Override
    public Int8Rank1 bytes(Column<Byte> column) {
        return (Int8Rank1) primitives(column);
    }

    @Override
    public Int16Rank1 shorts(Column<Short> column) {
        return (Int16Rank1) primitives(column);
    }

    @Override
    public UInt16Rank1 chars(Column<Character> column) {
        return (UInt16Rank1) primitives(column);
    }

    @Override
    public Int32Rank1 ints(Column<Integer> column) {
        return (Int32Rank1) primitives(column);
    }

    @Override
    public Int64Rank1 longs(Column<Long> column) {
        return (Int64Rank1) primitives(column);
    }

    @Override
    public Float32Rank1 floats(Column<Float> column) {
        return (Float32Rank1) primitives(column);
    }

    @Override
    public Float64Rank1 doubles(Column<Double> column) {
        return (Float64Rank1) primitives(column);
    }

    private Object primitives(Column<?> column) {
        Object known = known(column);
        return known != null ? known : open(column, viewed -> Loans.vector(PrimitiveColumns.of(viewed)));
    }

    @Override
    public StringColumnView strings(Column<String> column) {
        Object known = known(column);
        return (StringColumnView) (known != null ? known : open(column, BatchView::text));
    }

    private static TextView text(ViewedColumn<?> column) {
        return new TextView(column.scope(), column.source(), column.toArray());
    }

    @Override
    public <V> ColumnView<V> values(Column<V> column) {
        Object known = known(column);
        return (ColumnView<V>) (known != null ? known : open(column, ObjectView::new));
    }

    @Override
    public <V> ColumnView<V> enums(Column<V> column) {
        Object known = known(column);
        return (ColumnView<V>) (known != null ? known : open(column, EnumView::new));
    }

    @Override
    public <V> ColumnView.OfTime<V> times(Column<V> column) {
        Object known = known(column);
        return (ColumnView.OfTime<V>)
                (known != null ? known : open(column, viewed -> new TimeView<>(viewed, Loans::vector)));
    }

    @Override
    public <V, C> ColumnView.OfRecord<V, C> records(Column<V> column, Function<RecordView<?>, C> members) {
        Object known = known(column);
        return (ColumnView.OfRecord<V, C>)
                (known != null
                        ? known
                        : open(
                                column,
                                viewed -> new StructView<V, C>(viewed, records -> members.apply(ofMembers(records)))));
    }

    @Override
    public <V, E> ColumnView.OfList<V, E> lists(Column<V> column, Function<RecordView<?>, E> below) {
        Object known = known(column);
        return (ColumnView.OfList<V, E>)
                (known != null
                        ? known
                        : open(column, viewed -> new ListView<>(viewed, below.compose(this::ofElements))));
    }

    @Override
    public <V, E, R> ColumnView.OfTensor<V, E, R> tensors(Column<V> column, Function<RecordView<?>, E> below) {
        Object known = known(column);
        return (ColumnView.OfTensor<V, E, R>)
                (known != null
                        ? known
                        : open(
                                column,
                                viewed -> new TensorView<>(viewed, below.compose(this::ofElements), Loans::tensor)));
    }

    @Override
    public <V> Column<V> elements() {
        return (Column<V>) Objects.requireNonNull(elements, "This is no view of elements");
    }

    /** Returns a column's view if it is open. Asking first spares the lambda that opens it. */
    private @Nullable Object known(Column<?> column) {
        scope.requireOpen();
        @Nullable Object[] views = opened;
        int index = ((ColumnSpec<?>) column).index();
        return index < views.length ? views[index] : null;
    }

    private synchronized <V> Object open(Column<V> column, Function<ViewedColumn<V>, Object> opener) {
        Object view = known(column);
        if (view == null) {
            ColumnSpec<V> spec = (ColumnSpec<V>) column;
            view = scope.read(() -> opener.apply((ViewedColumn<V>) columns.apply(spec)));
            @Nullable Object[] views = Arrays.copyOf(opened, Math.max(opened.length, spec.index() + 1));
            views[spec.index()] = view;
            opened = views;
        }
        return view;
    }

    @Override
    public void close() {
        scope.close();
    }
}
