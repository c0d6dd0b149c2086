package dev.arrowsmith.internal.record;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.data.NativeData;
import dev.arrowsmith.internal.mapping.RecordConversion;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.write.OutputColumn;
import dev.arrowsmith.internal.write.Slot;
import dev.arrowsmith.spi.Encoder;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Builds one record batch, in one pass over the rows. */
final class BatchBuilder<T> implements AutoCloseable {
    /** Rows for each call of the generated loop. Many short calls get it compiled sooner and better than a long one. */
    private static final int ROWS_PER_CALL = 512;

    private final BufferSet buffers = new BufferSet();
    private final Slot root;
    private final OutputColumn column;
    private final Encoder<T> encoder;
    private final long firstRow;
    private long size;

    /** Starts a batch whose rows errors count from {@code firstRow}. It holds no memory yet. */
    BatchBuilder(RecordConversion<T> conversion, long firstRow, boolean survivesErrors) {
        this.root = survivesErrors ? Slot.writerRoot(buffers, firstRow) : Slot.root(buffers, firstRow);
        this.firstRow = firstRow;
        this.column = conversion.column(root);
        this.encoder = conversion.encoder(column);
    }

    long size() {
        return size;
    }

    long bytes() {
        return buffers.capacity();
    }

    Encoder<T> encoder() {
        return encoder;
    }

    boolean overflowed() {
        return root.overflowed();
    }

    void reserve(long rows) {
        column.reserve(rows);
    }

    /** Makes room for the next row and returns its index. */
    long beginRow() {
        column.grow(size + 1);
        return size;
    }

    void endRow() {
        size++;
    }

    void dropUnfinishedRow() {
        column.truncate(size);
    }

    void add(@Nullable T row) {
        if (row == null) {
            throw earliest(nullRow());
        }
        try {
            encoder.set(beginRow(), row);
        } catch (ArrowException e) {
            throw earliest(e);
        }
        endRow();
    }

    void addAll(Collection<? extends T> rows) {
        int count = rows.size();
        column.expect(count);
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
                int to = (int) Math.min(size + ROWS_PER_CALL, count);
                size = encoder.setAll(rows, (int) size, to);
                if (size < to) {
                    requireSize(rows, count);
                    throw nullRow();
                }
            }
        } catch (IndexOutOfBoundsException e) {
            requireSize(rows, count);
            throw e;
        } catch (ArrowException e) {
            throw earliest(e);
        }
        requireSize(rows, count);
    }

    private static void requireSize(List<?> rows, int count) {
        if (rows.size() != count) {
            throw new ConcurrentModificationException("A list of " + count + " rows changed its size during export");
        }
    }

    private ArrowException nullRow() {
        return root.error(Code.NULL, size, "found null, but a record batch has no null rows");
    }

    /** Text is checked a block at a time, so a row before the one that failed may be at fault too. */
    private ArrowException earliest(ArrowException failure) {
        // The user's own code may have thrown it, about some other batch.
        long rows = root.raised(failure) ? failure.row().orElse(firstRow) - firstRow : 0;
        return Objects.requireNonNullElse(column.faultBefore(rows), failure);
    }

    private ArraySpec finish() {
        try {
            return column.finish(size);
        } catch (ArrowException e) {
            throw earliest(e);
        }
    }

    ArrowData export(Field field) {
        return NativeData.export(field, finish(), buffers);
    }

    ImportedArray toArray(Field field) {
        return ImportedArray.of(field, finish(), buffers);
    }

    void exportTo(long array) {
        finish().exportTo(array, buffers);
    }

    @Override
    public void close() {
        buffers.close();
    }
}
