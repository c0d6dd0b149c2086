package dev.arrowsmith.internal.memory;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * References to other owners. A chain of them is released in a loop: by recursion, a batch of a column of a batch and so
 * on overflows the stack. The queue is linked through its own entries, so that it works on a full heap.
 */
final class Borrowed {
    /** The entries that are being released or wait for it, of all threads, newest first. */
    private static @Nullable Borrowed queue;

    final List<Owner> owners = new ArrayList<>();

    private @Nullable Borrowed next;
    private @Nullable Thread releaser;

    /** Gives up each reference, before the outermost call on this thread returns. */
    void release() {
        if (enqueue(this)) {
            releaseFrom(this);
        }
    }

    private static void releaseFrom(@Nullable Borrowed first) {
        for (Borrowed entry = first; entry != null; entry = dequeue(entry)) {
            try {
                Owner.closeAll(entry.owners);
            } catch (Throwable e) {
                releaseFrom(dequeue(entry));
                throw e;
            }
        }
    }

    /** Returns whether the entry is the only one of this thread. */
    private static synchronized boolean enqueue(Borrowed entry) {
        boolean alone = newestOfThisThread() == null;
        entry.releaser = Thread.currentThread();
        entry.next = queue;
        queue = entry;
        return alone;
    }

    /** Removes an entry, and returns this thread's next. */
    private static synchronized @Nullable Borrowed dequeue(Borrowed done) {
        Borrowed before = null;
        for (Borrowed entry = queue; entry != null && entry != done; entry = entry.next) {
            before = entry;
        }
        if (before == null) {
            queue = done.next;
        } else {
            before.next = done.next;
        }
        done.next = null;
        return newestOfThisThread();
    }

    private static @Nullable Borrowed newestOfThisThread() {
        Borrowed entry = queue;
        while (entry != null && entry.releaser != Thread.currentThread()) {
            entry = entry.next;
        }
        return entry;
    }
}
