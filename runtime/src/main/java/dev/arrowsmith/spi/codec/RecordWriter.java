package dev.arrowsmith.spi.codec;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.LeakTracker;
import dev.arrowsmith.internal.record.RecordBuilder;
import dev.arrowsmith.spi.Encoder;

/**
 * Builds one record batch, for the thread that created it. A row that fails is dropped, and the rows before it stay.
 *
 * @param <T> the record
 */
public abstract class RecordWriter<T> implements AutoCloseable {
    private final Thread thread = Thread.currentThread();
    private final LeakTracker leaks;
    private final RecordBuilder<T> batch;

    // The user's code runs within a row, and may call back from there.
    private boolean rowIsOpen;
    private boolean closed;

    /** Starts with no rows. */
    @SuppressWarnings("this-escape") // The tracker only waits for it to become unreachable.
    protected RecordWriter(RecordCodec<T> codec) {
        this.batch = codec.type.newBatch(0);
        this.leaks = LeakTracker.watch(this, "Writer");
    }

    /** Appends a record. */
    public final void add(T row) {
        requireNonNull(row, "row");
        int i = beginRow();
        boolean complete = false;
        try {
            batch.encoder().set(i, row);
            complete = true;
        } finally {
            endRow(complete);
        }
    }

    /** Returns the number of rows. */
    public final long size() {
        requireOpen();
        return batch.size();
    }

    /** Returns the rows as a batch, without a copy, and closes this writer. */
    public final ArrowData export() {
        requireIdle();
        try (RecordWriter<T> self = this) {
            return self.batch.export();
        }
    }

    @Override
    public final void close() {
        if (!closed) {
            requireOpen();
            closed = true;
            leaks.close();
            // An open row still writes to the buffers, so its end frees them.
            if (!rowIsOpen) {
                batch.close();
            }
        }
    }

    /** Returns the record's generated encoder. */
    protected final Encoder<T> encoder() {
        return batch.encoder();
    }

    /** Opens a row, whose components the caller then sets, and returns its index. */
    protected final int beginRow() {
        requireIdle();
        int i = batch.beginRow();
        rowIsOpen = true;
        return i;
    }

    /** Keeps the open row if it is complete, and drops it if not. It belongs in a {@code finally} block. */
    protected final void endRow(boolean complete) {
        rowIsOpen = false;
        if (closed) {
            batch.close();
            if (complete) {
                throw Failures.closed("Writer");
            }
        } else if (complete) {
            batch.keepRow();
        } else {
            batch.dropRow();
        }
    }

    private void requireIdle() {
        requireOpen();
        if (rowIsOpen) {
            throw Failures.reentered("Writer", "one of its own rows");
        }
    }

    private void requireOpen() {
        if (closed) {
            throw Failures.closed("Writer");
        }
        if (Thread.currentThread() != thread) {
            throw new WrongThreadException("A Writer belongs to the thread that created it");
        }
    }
}
