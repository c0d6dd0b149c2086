package dev.arrowsmith.internal.record;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.internal.abi.BatchSource;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.stream.NativeStream;
import java.util.Collection;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Cuts a user's rows into batches, as a consumer asks for them. */
@SuppressWarnings("try") // A user's source may throw anything.
final class RowSource<T> implements BatchSource {
    /** Where the rows are not counted, the first batch starts small, and later ones as large as the one before. */
    private static final int FIRST_CAPACITY = 1024;

    private final RecordType<T> type;
    private final Iterable<? extends T> rows;
    private final @Nullable AutoCloseable resource;
    private final int batchRows;

    private @Nullable Iterator<? extends T> iterator;
    /** The row that did not fit the batch before. */
    private @Nullable T carried;

    private long exported;
    private long lastSize = FIRST_CAPACITY;

    private RowSource(RecordType<T> type, Iterable<? extends T> rows, @Nullable AutoCloseable resource, int batchRows) {
        this.type = type;
        this.rows = rows;
        this.resource = resource;
        this.batchRows = batchRows;
    }

    static <T> ArrowStream export(
            RecordType<T> type, Iterable<? extends T> rows, @Nullable AutoCloseable resource, int batchRows) {
        if (batchRows < 1) {
            throw new IllegalArgumentException("batchRows is " + batchRows + ", but must be at least 1");
        }
        return NativeStream.export(new RowSource<>(type, rows, resource, batchRows));
    }

    @Override
    public Field field() {
        return type.field();
    }

    @Override
    public boolean next(long array) {
        if (iterator == null) {
            iterator = rows.iterator();
        }
        if (carried == null && !iterator.hasNext()) {
            return false;
        }
        try (RecordBuilder<T> batch = type.newBatch(exported)) {
            batch.expect(Math.min(batchRows, rows instanceof Collection<?> all ? all.size() - exported : lastSize));
            fill(batch, iterator);
            lastSize = batch.size();
            exported += lastSize;
            return batch.finish((spec, buffers) -> {
                spec.exportTo(array, buffers);
                return true;
            });
        }
    }

    private void fill(RecordBuilder<T> batch, Iterator<? extends T> remaining) {
        T row = carried != null ? carried : remaining.next();
        carried = null;
        try {
            batch.add(row);
            while (batch.size() < batchRows && remaining.hasNext()) {
                row = remaining.next();
                batch.add(row);
            }
        } catch (RuntimeException e) {
            batch.checkText();
            if (!(e instanceof ArrowException) || !batch.overflowed() || batch.size() == 0) {
                throw e;
            }
            carried = row;
        }
    }

    @Override
    public void close() throws Exception {
        try (resource) {
            if (iterator instanceof AutoCloseable closeable && !closeable.equals(resource)) {
                closeable.close();
            }
        }
    }
}
