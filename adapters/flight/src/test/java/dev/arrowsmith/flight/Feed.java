package dev.arrowsmith.flight;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowStream;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** A source of batches of 256 KB that never ends, and tells how far it was read and whether it was closed. */
final class Feed implements Iterator<ArrowData>, AutoCloseable {
    static final int BATCH_BYTES = 256 << 10;

    @ArrowRecord
    record Chunk(byte[] bytes) {}

    static final ArrowField FIELD = Feed_ChunkArrow.field();

    final AtomicLong taken = new AtomicLong();
    private final List<Chunk> batch = List.of(new Chunk(new byte[BATCH_BYTES]));
    private final long failAt;
    private final RuntimeException failure;
    private volatile boolean closed;

    Feed() {
        this(Long.MAX_VALUE, new IllegalStateException());
    }

    /** Throws in place of one batch. */
    Feed(long failAt, RuntimeException failure) {
        this.failAt = failAt;
        this.failure = failure;
    }

    ArrowStream stream() {
        return ArrowStream.of(FIELD, this);
    }

    @Override
    public boolean hasNext() {
        return true;
    }

    @Override
    public ArrowData next() {
        if (taken.getAndIncrement() == failAt) {
            throw failure;
        }
        return Feed_ChunkArrow.export(batch);
    }

    boolean isClosed() {
        return closed;
    }

    @Override
    public void close() {
        closed = true;
    }
}
