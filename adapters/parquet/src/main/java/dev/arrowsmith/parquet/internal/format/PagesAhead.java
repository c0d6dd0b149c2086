package dev.arrowsmith.parquet.internal.format;

import dev.arrowsmith.internal.error.Failures;
import dev.hardwood.metadata.ColumnChunk;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Lets the common pool decode a chunk's next pages while the caller uses this one. The caller decodes any page that the
 * pool has not started on, so a busy pool delays nobody. Pages are on the heap, so nothing has to wait for the pool.
 */
public final class PagesAhead {
    /** A smaller chunk is decoded before another thread would wake. */
    private static final long MIN_CHUNK_BYTES = 256 << 10;

    private static final boolean HAS_SPARE_CORE = Runtime.getRuntime().availableProcessors() > 1;

    private final ReentrantLock decoding = new ReentrantLock();
    private final Queue<DataPage> ready = new ConcurrentLinkedQueue<>();
    private final AtomicLong readyBytes = new AtomicLong();
    private final long budget;
    private volatile boolean queued;

    /** Null after its last page, which frees its buffers. */
    private volatile @Nullable ChunkPages source;

    /** Whether one page has passed the budget. The next chunk then waits, or the heap would have to hold both. */
    private volatile boolean isHeavy;

    private volatile @Nullable PagesAhead successor;
    private @Nullable Throwable failure;

    /** The pool decodes a page while those that wait take less than {@code budget} bytes. */
    public PagesAhead(ChunkPages source, ColumnChunk chunk, long budget) {
        this.source = source;
        this.budget = HAS_SPARE_CORE && chunk.metaData().totalUncompressedSize() >= MIN_CHUNK_BYTES ? budget : 0;
    }

    /** Names the column's next chunk, which is prepared once this one has been decoded. */
    public void followWith(PagesAhead next) {
        successor = next;
    }

    /** Returns the next page that has entries, or null after the last. */
    public @Nullable DataPage next() {
        if (ready.isEmpty()) {
            awaitPage();
        }
        DataPage page = ready.poll();
        if (page != null) {
            readyBytes.addAndGet(-page.weight());
        }
        prepare();
        return page;
    }

    private void awaitPage() {
        decoding.lock();
        try {
            if (ready.isEmpty()) {
                decode();
            }
            if (ready.isEmpty() && failure != null) {
                throw Failures.unchecked(failure);
            }
        } finally {
            decoding.unlock();
        }
    }

    /** Offers the pool the next page of this chunk or of the one after it, if there is room. */
    public void prepare() {
        if (queued || !hasRoom()) {
            return;
        }
        PagesAhead next = successor;
        if (source != null) {
            queued = true;
            ForkJoinPool.commonPool().execute(this::decodeUnlessBusy);
        } else if (next != null && !isHeavy) {
            next.prepare();
        }
    }

    private boolean hasRoom() {
        return readyBytes.get() < budget;
    }

    private void decodeUnlessBusy() {
        queued = false;
        if (decoding.tryLock()) {
            try {
                if (hasRoom()) {
                    decode();
                }
            } finally {
                decoding.unlock();
            }
            // A caller that waits for this page must get the lock first. It then offers the next one.
            if (!decoding.hasQueuedThreads()) {
                prepare();
            }
        }
    }

    private void decode() {
        ChunkPages pages = source;
        if (pages == null) {
            return;
        }
        try {
            DataPage page = pages.next();
            if (page == null) {
                source = null;
            } else {
                if (Math.max(page.weight(), pages.workingBytes()) > budget) {
                    isHeavy = true;
                }
                readyBytes.addAndGet(page.weight());
                ready.add(page);
            }
        } catch (Throwable e) {
            failure = e;
            source = null;
        }
    }
}
