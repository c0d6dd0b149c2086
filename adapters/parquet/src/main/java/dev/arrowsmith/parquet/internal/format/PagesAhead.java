package dev.arrowsmith.parquet.internal.format;

import dev.arrowsmith.internal.error.Failures;
import dev.hardwood.metadata.ColumnChunk;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Lets the common pool decode a chunk's next page while the caller uses this one. The caller decodes any page that the
 * pool has not started on, so a busy pool delays nobody. Pages are on the heap, so nothing has to wait for the pool.
 */
public final class PagesAhead {
    /** A smaller chunk is decoded before another thread would wake. */
    private static final long MIN_CHUNK_BYTES = 256 << 10;

    private static final boolean HAS_SPARE_CORE = Runtime.getRuntime().availableProcessors() > 1;

    private final ReentrantLock lock = new ReentrantLock();
    private final boolean worthIt;
    private volatile boolean queued;

    /** Null after its last page, so that a task that is still queued holds nothing. */
    private @Nullable ChunkPages source;

    private volatile @Nullable PagesAhead successor;
    private @Nullable DataPage page;
    private @Nullable Throwable failure;

    public PagesAhead(ChunkPages source, ColumnChunk chunk) {
        this.source = source;
        this.worthIt = HAS_SPARE_CORE && chunk.metaData().totalUncompressedSize() >= MIN_CHUNK_BYTES;
    }

    /** Returns the next page that has entries, or null after the last. */
    public @Nullable DataPage next() {
        DataPage next;
        lock.lock();
        try {
            decode();
            if (failure != null) {
                throw Failures.unchecked(failure);
            }
            next = page;
            page = null;
        } finally {
            lock.unlock();
        }
        if (next != null) {
            prepareNext();
        }
        return next;
    }

    /** Names the column's next chunk, whose first page is offered once this one has none left. */
    public void followWith(PagesAhead next) {
        successor = next;
    }

    /** Offers the next page to the pool. */
    public void prepareNext() {
        if (worthIt && !queued) {
            queued = true;
            ForkJoinPool.commonPool().execute(this::decodeUnlessBusy);
        }
    }

    private void decodeUnlessBusy() {
        queued = false;
        if (lock.tryLock()) {
            try {
                decode();
            } finally {
                lock.unlock();
            }
        }
    }

    private void decode() {
        if (page == null && source != null) {
            try {
                page = source.next();
            } catch (Throwable e) {
                failure = e;
            }
            if (page == null) {
                source = null;
                PagesAhead next = successor;
                if (next != null) {
                    next.prepareNext();
                }
            }
        }
    }
}
