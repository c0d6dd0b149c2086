package dev.arrowsmith.ipc;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.Reclaimer;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.ipc.internal.read.IndexedBatches;
import java.lang.ref.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An open Arrow IPC file, whose batches can be read in any order. Batches and streams outlive it. Any thread may use
 * it, and calls take turns. After {@link #close()}, every other method throws {@link ArrowException} with {@code STATE}.
 *
 * {@snippet :
 * try (ArrowFile file = ArrowIpc.open(path)) {
 *     List<Quote> quotes = QuoteArrow.importStream(file.stream("symbol", "price")).toList();
 * }
 * }
 */
public final class ArrowFile implements AutoCloseable {
    private final Reclaimer reclaimer;
    private @Nullable IndexedBatches batches;

    /** Takes the reader over, on failure too. */
    ArrowFile(IndexedBatches batches) {
        this.batches = batches;
        try {
            this.reclaimer = Reclaimer.watch(this, batches::close);
        } catch (Throwable e) {
            Failures.closeAfter(e, batches);
            throw e;
        }
    }

    /** Returns the schema: a struct of the columns. */
    public synchronized ArrowField field() {
        return open().field().validated();
    }

    /** Returns the number of record batches. */
    public synchronized int batchCount() {
        return open().count();
    }

    /**
     * Reads and checks one batch.
     *
     * @throws IndexOutOfBoundsException if the index is not below {@link #batchCount()}
     */
    public synchronized ArrowData batch(int index) {
        try (ImportedArray batch = open().read(index)) {
            return ArrowData.take(batch.field(), batch.address());
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    /**
     * Streams every batch with the given columns in the given order, or with all if none is given. Names match as they
     * do on import. The other columns are not read.
     *
     * @throws ArrowException {@code TYPE} if a column is missing or ambiguous
     */
    public synchronized ArrowStream stream(String... columns) {
        try {
            return open().select(List.of(columns)).export();
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    /** Lets go of the file, though its streams and mapped batches keep it until their release. It is idempotent. */
    @Override
    public synchronized void close() {
        if (batches != null) {
            reclaimer.cancel();
            IndexedBatches closing = batches;
            batches = null;
            closing.close();
        }
    }

    private IndexedBatches open() {
        if (batches == null) {
            throw Failures.closed("ArrowFile");
        }
        return batches;
    }
}
