package dev.arrowsmith.internal.record;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.column.ColumnBuilder;
import dev.arrowsmith.column.RootBuilder;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.data.NativeData;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.view.Pool;
import dev.arrowsmith.spi.Column;
import dev.arrowsmith.spi.Encoder;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.RandomAccess;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds one record batch, in one pass over the rows. Its close frees the rows, and hands it on to the next export.
 *
 * @param <T> the row
 */
public final class RecordBuilder<T> implements AutoCloseable {
    private final Field field;
    private final RootBuilder root;
    private final Encoder<T> encoder;
    private final Pool<RecordBuilder<T>> pool;

    /** The rows that are complete. */
    private long size;

    RecordBuilder(Column schema, Function<ColumnBuilder, Encoder<T>> encoders, Pool<RecordBuilder<T>> pool) {
        this.field = schema.field();
        this.root = new RootBuilder(schema, null);
        this.encoder = encoders.apply(root.column());
        this.pool = pool;
    }

    RecordBuilder<T> startAt(long firstRow) {
        root.countFrom(firstRow);
        return this;
    }

    public Encoder<T> encoder() {
        return encoder;
    }

    public long size() {
        return size;
    }

    /** Returns the native memory that the rows hold. */
    public long byteSize() {
        return root.byteSize();
    }

    /** Returns whether a row has failed only because the batch is full. */
    public boolean overflowed() {
        return root.overflowed();
    }

    /** Starts a batch that fails as a whole, with a guess at its number of rows. */
    void expect(long rows) {
        root.checkTextLate();
        root.expect(rows, /* isCertain= */ false);
    }

    /** Opens a row, and returns its index. */
    public int beginRow() {
        return root.next();
    }

    public void keepRow() {
        size++;
    }

    /** Drops what is left of a row that was not kept. */
    public void dropRow() {
        root.truncate(size);
    }

    /** Adds a row, or drops it if it fails. */
    public void add(@Nullable T row) {
        try {
            int i = beginRow();
            if (row == null) {
                throw nullRow(i);
            }
            encoder.set(i, row);
        } catch (Throwable e) {
            dropRow();
            throw e;
        }
        keepRow();
    }

    void addAll(Collection<? extends T> rows) {
        int count = rows.size();
        root.expect(count, /* isCertain= */ true);
        root.checkTextLate();
        try {
            addAll(rows, count);
        } catch (RuntimeException e) {
            checkText();
            throw e;
        }
    }

    /** Refuses an earlier row in place of a fault that has just ended the batch, if its text is at fault too. */
    void checkText() {
        root.checkText();
    }

    private void addAll(Collection<? extends T> rows, int count) {
        // A copy-on-write list promises a snapshot, which only its iterator gives.
        if (rows instanceof List<? extends T> list
                && rows instanceof RandomAccess
                && !(rows instanceof CopyOnWriteArrayList)) {
            addIndexed(list, count);
        } else {
            for (T row : rows) {
                add(row);
            }
        }
    }

    private void addIndexed(List<? extends T> rows, int count) {
        try {
            while (size < count) {
                int opened = root.nextBlock(count - size);
                int set = encoder.setAll(rows, (int) size, opened);
                if (set < opened) {
                    requireSize(rows, count);
                    throw nullRow(set);
                }
                size += opened;
            }
        } catch (IndexOutOfBoundsException e) {
            requireSize(rows, count);
            throw e;
        }
        requireSize(rows, count);
    }

    private static void requireSize(List<?> rows, int count) {
        if (rows.size() != count) {
            throw new ConcurrentModificationException("A list of " + count + " rows changed its size during export");
        }
    }

    private ArrowException nullRow(int i) {
        return root.column().error(Code.NULL, i, "found null, but a record batch has no null rows");
    }

    /** Returns the rows as a batch, and starts the next. */
    public ArrowData export() {
        return finish((array, buffers) -> NativeData.export(field, array, buffers));
    }

    /** Exports the rows in some other way, and starts the next batch. */
    public <R> R finish(BiFunction<ArraySpec, BufferSet, R> export) {
        size = 0;
        return root.finish(export);
    }

    /** It must be called once, and last. */
    @Override
    public void close() {
        size = 0;
        root.clear();
        pool.give(this);
    }
}
