package dev.arrowsmith.internal.view;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an object that is dear to make, and that one thread uses at a time, for the next call. It holds a few at most.
 *
 * @param <T> the object
 */
public final class Pool<T> {
    private static final int SLOTS =
            Math.min(Integer.highestOneBit(2 * Runtime.getRuntime().availableProcessors()), 32);

    private final AtomicReferenceArray<@Nullable T> idle = new AtomicReferenceArray<>(SLOTS);

    /** Creates an empty pool. */
    public Pool() {}

    /** Takes the object that this thread is likely to have used last, or returns null. */
    public @Nullable T take() {
        return idle.getAndSet(slot(), null);
    }

    /** Keeps an object that the caller no longer uses. */
    public void give(T object) {
        idle.setRelease(slot(), object);
    }

    private static int slot() {
        return (int) Thread.currentThread().threadId() & (SLOTS - 1);
    }
}
