package dev.arrowsmith.internal.record;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a sink has not handed on yet. A row that fails is dropped, and errors count rows across batches.
 *
 * @param <T> the record
 */
public final class PendingRows<T> implements AutoCloseable {
    private final Field field;
    private @Nullable RecordBuilder<T> batch;

    /** Starts with no rows and no memory. */
    public PendingRows(ArrowCodec<T> codec) {
        RecordType<T> type = ((TypedCodec<T>) codec).type();
        this.field = type.field();
        this.batch = type.newBatch(0);
    }

    public void add(T row) {
        batch().add(row);
    }

    public long size() {
        return batch().size();
    }

    /** Returns the native memory that the rows hold. */
    public long bytes() {
        return batch().byteSize();
    }

    /** Returns the rows as a batch, and starts the next. */
    public ImportedArray take() {
        return batch().finish((array, buffers) -> ImportedArray.of(field, array, buffers));
    }

    private RecordBuilder<T> batch() {
        if (batch == null) {
            throw Failures.closed("RecordSink");
        }
        return batch;
    }

    @Override
    public void close() {
        RecordBuilder<T> last = batch;
        batch = null;
        if (last != null) {
            last.close();
        }
    }
}
