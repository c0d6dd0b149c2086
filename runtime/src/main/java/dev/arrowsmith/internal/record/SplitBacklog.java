package dev.arrowsmith.internal.record;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Bounds the rows that a parallel stream has split off and not begun. Left alone, the thread that splits queues every
 * second part behind the rest of the stream. While it waits here, its pool wakes another thread to take them.
 */
final class SplitBacklog implements ForkJoinPool.ManagedBlocker {
    private static final int PARTS = 2;

    // Several short waits, so that one pause of the whole JVM does not use the patience up.
    private static final int WAITS = 10;
    private static final long WAIT_MILLIS = 100;

    private final Semaphore room = new Semaphore(PARTS);
    private boolean entered;

    /** Waits for room for a part. Returns false if no thread comes, and the caller then reads on without a split. */
    boolean enter() {
        entered = false;
        try {
            ForkJoinPool.managedBlock(this);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return entered;
    }

    /** Notes that a thread has begun a part. */
    void leave() {
        room.release();
    }

    @Override
    public boolean isReleasable() {
        entered = entered || room.tryAcquire();
        return entered;
    }

    @Override
    public boolean block() throws InterruptedException {
        for (int i = 0; i < WAITS && !entered; i++) {
            entered = room.tryAcquire(WAIT_MILLIS, TimeUnit.MILLISECONDS);
        }
        return true;
    }
}
