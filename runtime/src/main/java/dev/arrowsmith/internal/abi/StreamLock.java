package dev.arrowsmith.internal.abi;

import java.lang.ref.Reference;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Guards a stream, whose source may wait while it is held. Before JDK 24, a virtual thread that waits inside a monitor keeps
 * its carrier from all others.
 */
public final class StreamLock implements AutoCloseable {
    private final ReentrantLock lock = new ReentrantLock();
    private final Object stream;

    /** As a monitor would, it keeps the stream from being reclaimed while it is held. */
    public StreamLock(Object stream) {
        this.stream = stream;
    }

    /** Takes the lock until {@link #close()}. */
    public StreamLock hold() {
        lock.lock();
        return this;
    }

    public boolean isHeldByCurrentThread() {
        return lock.isHeldByCurrentThread();
    }

    @Override
    public void close() {
        try {
            lock.unlock();
        } finally {
            Reference.reachabilityFence(stream);
        }
    }
}
