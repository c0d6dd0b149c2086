package dev.arrowsmith.spi;

import dev.arrowsmith.ColumnView;
import dev.arrowsmith.StringColumnView;
import dev.arrowsmith.array.BoolRank1;
import dev.arrowsmith.array.Float32Rank1;
import dev.arrowsmith.array.Float64Rank1;
import dev.arrowsmith.array.Int16Rank1;
import dev.arrowsmith.array.Int32Rank1;
import dev.arrowsmith.array.Int64Rank1;
import dev.arrowsmith.array.Int8Rank1;
import dev.arrowsmith.array.UInt16Rank1;
import dev.arrowsmith.internal.record.BatchView;
import java.util.function.Function;

/**
 * Backs a generated {@code View}, or a level below one. It owns the column views that it returns, and makes each only once.
 *
 * @param <T> the record
 */
public sealed interface RecordView<T> extends AutoCloseable permits BatchView {
    /** Returns the number of rows. */
    long length();

    /** Reads one row. */
    T row(long index);

    /** Views a {@code boolean} or {@code Boolean} component. */
    BoolRank1 booleans(Column<Boolean> column);

    /** Views a {@code byte} or {@code Byte} component. */
    Int8Rank1 bytes(Column<Byte> column);

    /** Views a {@code short} or {@code Short} component. */
    Int16Rank1 shorts(Column<Short> column);

    /** Views a {@code char} or {@code Character} component. */
    UInt16Rank1 chars(Column<Character> column);

    /** Views an {@code int} or {@code Integer} component. */
    Int32Rank1 ints(Column<Integer> column);

    /** Views a {@code long} or {@code Long} component. */
    Int64Rank1 longs(Column<Long> column);

    /** Views a {@code float} or {@code Float} component. */
    Float32Rank1 floats(Column<Float> column);

    /** Views a {@code double} or {@code Double} component. */
    Float64Rank1 doubles(Column<Double> column);

    /** Views a {@code String} component. */
    StringColumnView strings(Column<String> column);

    /** Views a component that is an enum, or an {@code Optional} of one. */
    <V> ColumnView<V> enums(Column<V> column);

    /** Views a component that is stored as a date, time, timestamp or duration. */
    <V> ColumnView.OfTime<V> times(Column<V> column);

    /** Views a component that is stored as a record, whose own view {@code columns} wraps. */
    <V, C> ColumnView.OfRecord<V, C> records(Column<V> column, Function<RecordView<?>, C> columns);

    /** Views a component that is stored as a list. {@code elements} gets a view whose one column is {@link #elements}. */
    <V, E> ColumnView.OfList<V, E> lists(Column<V> column, Function<RecordView<?>, E> elements);

    /** Does what {@link #lists} does for primitives in a shape, which {@code R} is the class of. */
    <V, E, R> ColumnView.OfTensor<V, E, R> tensors(Column<V> column, Function<RecordView<?>, E> elements);

    /** Returns the one column of a view of elements. */
    <V> Column<V> elements();

    /** Views a component of any type. */
    <V> ColumnView<V> values(Column<V> column);

    @Override
    void close();
}
