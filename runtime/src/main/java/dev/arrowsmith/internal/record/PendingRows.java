package dev.arrowsmith.internal.record;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.spi.GeneratedCodec;

/**
 * The rows that a sink has not handed on yet. A row that fails is dropped, and errors count rows across batches.
 *
 * @param <T> the record
 */
public final class PendingRows<T> implements AutoCloseable {
    private final RecordType<T> type;
    private BatchBuilder<T> batch;
    private long taken;

    /** Starts with no rows and no memory. */
    public PendingRows(ArrowCodec<T> codec) {
        this.type = (RecordType<T>) ((GeneratedCodec<T>) codec).delegate();
        this.batch = type.newWriterBatch(0);
    }

    public void add(T row) {
        long index = batch.beginRow();
        try {
            batch.encoder().set(index, row);
        } catch (Throwable e) {
            batch.dropUnfinishedRow();
            throw e;
        }
        batch.endRow();
    }

    public long size() {
        return batch.size();
    }

    /** Returns the native memory that the rows hold. */
    public long bytes() {
        return batch.bytes();
    }

    /** Returns the rows as a batch, and starts the next. */
    public ImportedArray take() {
        BatchBuilder<T> next = type.newWriterBatch(taken + batch.size());
        try (BatchBuilder<T> full = batch) {
            batch = next;
            taken += full.size();
            return full.toArray(type.field());
        }
    }

    @Override
    public void close() {
        batch.close();
    }
}
