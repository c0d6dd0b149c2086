package dev.arrowsmith.internal.sink;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.RecordSink;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.LeakTracker;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.record.PendingRows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Gathers rows into batches that are bounded in rows and bytes, and writes each to a destination.
 *
 * @param <T> the record
 */
public final class BatchingSink<T> implements RecordSink<T> {
    private static final int BATCH_ROWS = 8192;
    private static final long BATCH_BYTES = 8 << 20;

    private interface Step {
        void run() throws IOException;
    }

    private final LeakTracker leaks = LeakTracker.watch(this, "RecordSink");
    private final ReentrantLock turn = new ReentrantLock();
    private final PendingRows<T> pending;
    private final Destination destination;

    /** Holds one row at a time, for a destination that checks each. */
    private final @Nullable PendingRows<T> trial;

    private long written;
    /** Whether the user's code may be running: an accessor of a row, or an output stream. */
    private boolean busy;

    private boolean open = true;
    /** Whether the user has chosen an end, or has been told that none was chosen. */
    private boolean settled;

    private @Nullable Throwable failure;

    private BatchingSink(ArrowCodec<T> codec, Destination destination) {
        this.pending = new PendingRows<>(codec);
        this.trial = destination.checksRows() ? new PendingRows<>(codec) : null;
        this.destination = destination;
    }

    /** Takes a destination for the codec's schema over, and aborts it on failure too. */
    public static <T> RecordSink<T> of(ArrowCodec<T> codec, Destination destination) {
        try {
            return new BatchingSink<>(requireNonNull(codec, "codec"), destination);
        } catch (Throwable e) {
            Failures.closeAfter(e, destination::abort);
            throw e;
        }
    }

    @Override
    public void add(T row) {
        enter();
        try {
            append(row);
        } finally {
            leave();
        }
    }

    @Override
    public void addAll(Iterable<? extends T> rows) {
        enter();
        try {
            requireOpen();
            for (T row : requireNonNull(rows, "rows")) {
                append(row);
            }
        } finally {
            leave();
        }
    }

    @Override
    public void flush() {
        enter();
        try {
            requireOpen();
            writePending();
            orAbort(destination::flush);
        } finally {
            leave();
        }
    }

    @Override
    public long finish() {
        enter();
        try {
            settled = true;
            requireOpen();
            writePending();
            orAbort(destination::finish);
            end();
            return written;
        } finally {
            leave();
        }
    }

    @Override
    public void abort() {
        enter();
        try {
            settled = true;
            giveUp();
        } finally {
            leave();
        }
    }

    @Override
    public void close() {
        enter();
        try {
            if (!settled) {
                settled = true;
                ArrowException unfinished = new ArrowException(
                        Code.STATE, "The sink was closed without finish(), so it has aborted " + destination);
                Failures.closeAfter(unfinished, this::giveUp);
                throw unfinished;
            }
        } finally {
            leave();
        }
    }

    private void append(T row) {
        requireOpen();
        requireNonNull(row, "row");
        if (trial != null) {
            trial.add(row);
            try (ImportedArray alone = trial.take()) {
                destination.check(alone.open(Memory.ALL, alone.field(), written + pending.size()));
            }
        }
        pending.add(row);
        if (pending.size() >= BATCH_ROWS || pending.bytes() >= BATCH_BYTES) {
            writePending();
        }
    }

    private void writePending() {
        long rows = pending.size();
        if (rows > 0) {
            orAbort(() -> {
                try (ImportedArray batch = pending.take()) {
                    destination.write(batch);
                }
            });
            written += rows;
        }
    }

    /** Nobody knows how much of a failed step was written, so nothing may follow it. */
    private void orAbort(Step step) {
        try {
            run(step);
        } catch (Throwable e) {
            failure = e;
            Failures.closeAfter(e, this::giveUp);
            throw e;
        }
    }

    private void run(Step step) {
        try {
            step.run();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + destination + ": " + e, e);
        }
    }

    private void giveUp() {
        if (open) {
            end();
            run(destination::abort);
        }
    }

    private void end() {
        open = false;
        leaks.close();
        try (trial) {
            pending.close();
        }
    }

    private void requireOpen() {
        if (failure != null) {
            throw new ArrowException(Code.STATE, "The sink has aborted after a failure: " + failure, failure);
        }
        if (!open) {
            throw Failures.closed("RecordSink");
        }
    }

    private void enter() {
        turn.lock();
        if (busy) {
            turn.unlock();
            throw Failures.reentered("RecordSink", "one of its own calls");
        }
        busy = true;
    }

    private void leave() {
        busy = false;
        turn.unlock();
    }
}
