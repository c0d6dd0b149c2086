package dev.arrowsmith;

import dev.arrowsmith.internal.text.NativeStringColumn;
import dev.arrowsmith.internal.text.RowHandle;
import dev.arrowsmith.internal.text.Snapshot;
import dev.arrowsmith.internal.text.Threads;
import java.lang.foreign.MemorySegment;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A growable column of strings outside the heap, in Arrow's LargeUtf8 layout: one buffer of bytes, 64-bit offsets, and
 * a validity bitmap from the first null on. It holds billions of rows with no object for any of them.
 *
 * <p>Wherever a method takes a value, {@code null} stands for a null row, and text with a lone surrogate is
 * {@code VALUE}. Ranges are half-open. A call that fails leaves the column as it was.
 *
 * <p>Any number of threads may read a column, or one may change or close it. Close it to free its memory.
 */
@SuppressWarnings("exports")
public sealed interface StringColumn extends StringColumnView, AutoCloseable permits NativeStringColumn {
    /** Which blanks a text loses. A blank is U+0020 alone. */
    enum Blanks {
        /** None. */
        KEEP,
        /** The trailing ones. */
        TRIM,
        /** The leading and the trailing ones. */
        STRIP
    }

    /** Returns a column with no rows. */
    static StringColumn create() {
        return NativeStringColumn.create();
    }

    /** Returns a column of the given values. */
    static StringColumn of(@Nullable String... values) {
        return NativeStringColumn.of(values);
    }

    /** Returns a column of the given values. */
    static StringColumn of(List<? extends @Nullable String> values) {
        return of(values.toArray(new String[0]));
    }

    /** Returns a column with a copy of each handle's row. The handles may come from any columns. */
    static StringColumn ofHandles(List<Handle> handles) {
        return NativeStringColumn.ofHandles(handles);
    }

    /** Takes text in any Arrow form over, checks it, and returns a copy. */
    static StringColumn importColumn(ArrowData data) {
        return NativeStringColumn.importColumn(data);
    }

    /** Returns the most threads that a bulk operation uses. The system property {@code arrowsmith.threads} sets it. */
    static int threads() {
        return Threads.cap();
    }

    /** Returns an independent copy. */
    StringColumn copy();

    /** Returns an independent copy of a range of rows. */
    StringColumn slice(long from, long to);

    /** Replaces the rows of another column with a copy of a range, and reuses its memory. Its handles go stale. */
    void sliceInto(long from, long to, StringColumn target);

    /**
     * Returns a copy of the rows whose index passes a test. The test runs on this thread, in order.
     *
     * @throws java.util.ConcurrentModificationException if the test removes, reorders or replaces rows
     */
    StringColumn filter(LongPredicate keep);

    /**
     * Replaces the rows with a copy of each handle's row. This column's handles go stale.
     *
     * @throws IllegalArgumentException if one of the handles is this column's own
     */
    void buildFrom(List<Handle> handles);

    /** Takes the rows of another column without copying, and leaves it empty. The handles of both go stale. */
    void moveFrom(StringColumn source);

    /** Exchanges the rows of two columns without copying. The handles of both go stale. */
    void swap(StringColumn other);

    /** Appends a value as it is. */
    void append(@Nullable String value);

    /** Appends a value without the given blanks. */
    void append(@Nullable String value, Blanks blanks);

    /** Appends a null. */
    void appendNull();

    /** Appends some nulls. */
    void appendNulls(long count);

    /** Appends values as they are, faster than one call for each. */
    void appendAll(@Nullable String... values);

    /** Appends values as they are, faster than one call for each. */
    void appendAll(Collection<? extends @Nullable String> values);

    /** Takes text in any Arrow form over, checks it, and appends a copy. */
    void appendAll(ArrowData data);

    /** Appends one row of a column, which may be this one. */
    void appendFrom(StringColumnView source, long index);

    /** Appends every row of a column, which may be this one. */
    void appendColumn(StringColumnView source);

    /**
     * Checks rows in Arrow's Utf8 or LargeUtf8 layout, and appends a copy. The first offset need not be 0.
     *
     * @param firstRow the position of the first row in {@code offsets} and in {@code validity}
     * @param rows the number of rows
     * @param offsetWidth the bytes of one offset: 4 or 8
     * @param validity a bitmap whose set bits mark the rows that are not null, or null if none is
     * @throws ArrowException {@code OFFSET} for an offset that is negative or decreasing and for bytes outside
     *     {@code data}, and {@code VALUE} for a row that is not UTF-8. The message counts rows from {@code firstRow}
     */
    void appendBuffers(
            long firstRow,
            long rows,
            MemorySegment offsets,
            int offsetWidth,
            MemorySegment data,
            @Nullable MemorySegment validity);

    /** Replaces a row. A value of another byte length moves all later rows. */
    void set(long index, @Nullable String value);

    /** Replaces a row with a value without the given blanks. */
    void set(long index, @Nullable String value, Blanks blanks);

    /** Makes a row null, and drops its bytes. */
    void setNull(long index);

    /** Removes a row, and moves the later ones up. Handles go stale. */
    void remove(long index);

    /** Removes every row, and keeps the capacity unless an export shares it. Handles go stale. */
    void clear();

    /** Drops the leading and trailing blanks of every row. */
    void stripAll();

    /** Drops the trailing blanks of every row. */
    void trimAll();

    /**
     * Returns the permutation with which {@link #reindex} sorts the rows as {@link #compare} orders them: nulls first,
     * and equal rows in the order that they have.
     */
    long[] sortIndices();

    /**
     * Reorders the rows, so that row {@code k} is the old row {@code permutation[k]}. Handles go stale.
     *
     * @throws ArrowException {@code SHAPE} unless there is one entry for each row
     * @throws IllegalArgumentException if a row is named twice
     */
    void reindex(long[] permutation);

    /**
     * Keeps the rows whose entry is true. Handles go stale.
     *
     * @throws ArrowException {@code SHAPE} unless there is one entry for each row
     */
    void retain(boolean[] mask);

    /** Keeps the listed rows, in that order and as often as each is listed. Handles go stale. */
    void gather(long[] indices);

    /** Returns a handle to a row. */
    Handle handle(long index);

    /** Returns the handles to a range of rows, as a read-only list that makes each one on demand. */
    List<Handle> handles(long from, long to);

    /** Makes room for this many rows and bytes in all. It never shrinks the column. */
    void reserve(long rows, long bytes);

    /** Gives up all spare room. */
    void shrinkToFit();

    /** Returns the number of rows that fit without growing. */
    long capacity();

    /** Returns the number of bytes of text that fit without growing. */
    long byteCapacity();

    /** Returns the bytes of native memory that the buffers take, with their spare room. */
    long memoryUsage();

    /** Measures the rows. */
    Statistics statistics();

    /** Checks every offset, the null count and the UTF-8 of every row, and throws at the first fault. */
    void validate();

    /**
     * Exports the rows in the format {@code U} without copying. They stay as they are for the consumer: the first
     * change to the column while the export lives, an append too, copies the column.
     */
    ArrowData export();

    /** Returns the buffers without copying. Like an export, they stay as they are and may outlive the column. */
    Buffers buffers();

    /**
     * Copies the buffers into memory of the caller's. {@link MemorySegment#ofArray(long[])} and its kin wrap arrays.
     *
     * @param offsets room for {@code size() + 1} offsets of 8 bytes
     * @param data room for {@code byteSize()} bytes
     * @param validity room for one bit a row, or null to leave the bitmap out
     * @throws IllegalArgumentException if one is too small or read-only; then none is written
     */
    void copyBuffers(MemorySegment offsets, MemorySegment data, @Nullable MemorySegment validity);

    /** Frees the memory, or leaves that to the last export or snapshot. It may be called again. */
    @Override
    void close();

    /**
     * A reference to one row, which owns nothing and always shows the row's current value. It survives appends and
     * changes to values. Once rows have been removed, reordered or replaced, every method is {@code STATE}. The methods
     * are those of {@link StringColumnView}, without the index.
     */
    sealed interface Handle permits RowHandle {
        /** Returns the row's index. */
        long index();

        /** Returns whether the row is null. */
        boolean isNull();

        /** Returns whether the row is null or the empty string. */
        boolean isEmpty();

        /** Returns the row's text. A null is {@code NULL}. */
        String get();

        /** Returns the row's text, or {@code ifNull} for a null. */
        @Nullable
        String getOrDefault(@Nullable String ifNull);

        /** Returns the number of the row's UTF-8 bytes, which is 0 for a null. */
        long byteLength();

        /** Copies the row's UTF-8 bytes into an array, and returns their number. */
        int copyTo(byte[] target, int targetOffset);

        /** Returns whether the row equals a text. */
        boolean equalsText(String text);

        /** Returns whether the row equals a text once both have lost the given blanks. */
        boolean equalsText(String text, Blanks blanks);

        /** Returns whether the row starts with a text. */
        boolean startsWith(String prefix);

        /** Returns whether the row ends with a text. */
        boolean endsWith(String suffix);

        /** Returns whether the row contains a text. */
        boolean contains(String part);

        /** Makes the row null in its column. */
        void setNull();
    }

    /** A read-only snapshot of the buffers. Any thread may read and close it, and its segments die with it. */
    sealed interface Buffers extends AutoCloseable permits Snapshot {
        /** Returns the number of rows. */
        long size();

        /** Returns {@code size() + 1} offsets of 8 bytes, the first of them 0. */
        MemorySegment offsets();

        /** Returns the UTF-8 bytes of all rows, end to end. */
        MemorySegment data();

        /** Returns the bitmap whose set bits mark the rows that are not null, if any row is null. */
        Optional<MemorySegment> validity();

        /** Gives the buffers up. It may be called again. */
        @Override
        void close();
    }

    /**
     * Figures about the rows of a column.
     *
     * @param size the number of rows
     * @param nullCount the number of nulls
     * @param emptyCount the number of empty strings
     * @param byteSize the bytes of all rows
     * @param minByteLength the bytes of the shortest row that is not null, or 0 if there is none
     * @param maxByteLength the bytes of the longest row
     */
    record Statistics(
            long size, long nullCount, long emptyCount, long byteSize, long minByteLength, long maxByteLength) {}
}
