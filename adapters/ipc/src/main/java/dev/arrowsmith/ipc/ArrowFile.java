package dev.arrowsmith.ipc;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ImportedArray;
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
    private @Nullable IndexedBatches batches;

    ArrowFile(Bytes bytes) {
        boolean hasFooter = Framing.isFile(bytes.from(0).read(Framing.SIGNATURE_BYTES));
        batches = IndexedBatches.whole(bytes, hasFooter ? Index.ofFile(bytes) : Index.ofStream(bytes));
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
        try (ImportedArray batch = open().read(index, 0)) {
            return ArrowData.take(batch.field(), batch.address());
        }
    }

    /**
     * Streams every batch with the given columns in the given order, or with all if none is given. Names match as they
     * do on import. The other columns are neither decompressed nor checked.
     *
     * @throws ArrowException {@code TYPE} if a column is missing or ambiguous
     */
    public synchronized ArrowStream stream(String... columns) {
        return open().select(List.of(columns)).export();
    }

    /** Lets go of the file, which stays mapped until its last batch and stream are released. It is idempotent. */
    @Override
    public synchronized void close() {
        if (batches != null) {
            batches.close();
            batches = null;
        }
    }

    private IndexedBatches open() {
        if (batches == null) {
            throw Failures.closed("ArrowFile");
        }
        return batches;
    }
}
