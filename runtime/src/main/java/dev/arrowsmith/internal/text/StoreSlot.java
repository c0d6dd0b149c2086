package dev.arrowsmith.internal.text;

import dev.arrowsmith.internal.error.Failures;
import org.jspecify.annotations.Nullable;

/** Holds a column's current store, and hands it over safely while another thread may close the column. */
final class StoreSlot {
    /** Null once the column is closed. */
    private @Nullable Store store;

    StoreSlot(Store store) {
        this.store = store;
    }

    /** Returns the store, or throws if the column is closed. */
    Store get() {
        Store current = store;
        if (current == null) {
            throw Failures.closed("StringColumn");
        }
        current.enter();
        return current;
    }

    /** Returns the store with a reference for the caller. The lock keeps a racing close from freeing it first. */
    synchronized Store share() {
        Store shared = get();
        shared.retain();
        return shared;
    }

    /** Returns the store that is left over. A column that another thread has closed meanwhile stays closed. */
    synchronized @Nullable Store exchange(@Nullable Store next) {
        Store previous = store;
        store = previous == null ? null : next;
        return previous == null ? next : previous;
    }

    /** Frees the store that the next one replaces. Null closes the column. */
    void install(@Nullable Store next) {
        Store leftOver = exchange(next);
        if (leftOver != null) {
            leftOver.enter();
            leftOver.close();
        }
    }
}
