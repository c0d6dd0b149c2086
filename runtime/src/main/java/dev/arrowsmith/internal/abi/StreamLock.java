package dev.arrowsmith.internal.abi;

import java.util.concurrent.locks.ReentrantLock;

/**
 * Guards a stream, whose source may wait while it is held. Before JDK 24, a virtual thread that waits inside a monitor keeps
 * its carrier from all others.
 */
public final class StreamLock implements AutoCloseable {
    private final ReentrantLock lock = new ReentrantLock();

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
        lock.unlock();
    }
}
