package dev.arrowsmith;

import dev.arrowsmith.array.Int64Rank1;
import dev.arrowsmith.internal.view.ListView;
import dev.arrowsmith.internal.view.ObjectView;
import dev.arrowsmith.internal.view.StructView;
import dev.arrowsmith.internal.view.TensorView;
import dev.arrowsmith.internal.view.TimeView;

/**
 * A column that is read in place, one value at a time. It belongs to the record view that it came from. Its subtypes
 * add a way down to the parts of a value, which creates no object for a row.
 *
 * @param <T> the Java type of a value
 */
public sealed interface ColumnView<T> permits ObjectView, ColumnView.OfRecord, ColumnView.OfList, ColumnView.OfTime {
    /** Returns the number of rows. */
    long length();

    /** Returns whether a row is null, or lies within a null. */
    boolean isNull(long index);

    /**
     * Returns a row's value. A null reads as empty where the value is an {@code Optional} or one of its kin.
     *
     * @throws ArrowException {@code NULL} for any other null
     */
    T get(long index);

    /**
     * A column of records.
     *
     * @param <T> the Java type of a value
     * @param <C> the generated class of the record's columns
     */
    sealed interface OfRecord<T, C> extends ColumnView<T> permits StructView {
        /** Returns the record's columns. They have this column's rows, and are null wherever it is. */
        C columns();
    }

    /**
     * A column of lists, sets or arrays.
     *
     * @param <T> the Java type of a value
     * @param <E> the view of the elements
     */
    sealed interface OfList<T, E> extends ColumnView<T> permits ListView, OfTensor {
        /**
         * Returns the elements of all rows, one row after the other. A null row has none, unless the column has a
         * shape: its elements then are null.
         */
        E elements();

        /**
         * Returns the index in {@link #elements()} of a row's first element.
         *
         * @throws ArrowException {@code NULL} if the row is null, but neither nullable nor within a null
         */
        long start(long index);

        /** Returns the index after a row's last element. For a null row, that is its {@link #start}. */
        long end(long index);
    }

    /**
     * A column of primitives in a shape of one or two dimensions.
     *
     * @param <T> the Java type of a value
     * @param <E> the view of the elements
     * @param <R> the class of rank 2 or 3
     */
    sealed interface OfTensor<T, E, R> extends OfList<T, E> permits TensorView {
        /** Returns the whole column as one row-major array, whose first index is the row. */
        R tensor();
    }

    /**
     * A column of dates, times, timestamps or durations.
     *
     * @param <T> the Java type of a value
     */
    sealed interface OfTime<T> extends ColumnView<T> permits TimeView {
        /**
         * Returns the values as numbers of the declared unit, or of days for a date.
         *
         * @throws ArrowException {@code VALUE} if a value is no whole number of the declared unit, is too large in it,
         *     or is no valid date or time of day
         */
        Int64Rank1 ticks();
    }
}
