package dev.arrowsmith.internal.text;

import dev.arrowsmith.internal.memory.Allocator;
import java.util.function.Consumer;

/**
 * A change that can be abandoned. The store that it starts from stays alive however often the rows outgrow it, and
 * appends write only past its last row, so going back is a matter of two counts.
 */
final class Edit implements AutoCloseable {
    final Store base;

    private final long size;
    private final long nullCount;

    private Store store;
    private boolean committed;

    Edit(Store base) {
        this.base = base;
        this.size = base.strings.size;
        this.nullCount = base.strings.nullCount;
        this.store = base;
    }

    /** Returns a new store with the rows that a change gives it. */
    static Store build(Consumer<Edit> change) {
        try (Store empty = Store.empty();
                Edit edit = new Edit(empty)) {
            change.accept(edit);
            Store built = edit.commit();
            if (built == empty) {
                built.retain();
            }
            return built;
        }
    }

    /** Starts again from no rows. Old rows are then overwritten, so the next {@link #room} must be all that can fail. */
    void restart() {
        if (base.isShared()) {
            store = Store.empty();
        } else {
            base.strings.size = 0;
            base.strings.nullCount = 0;
        }
    }

    /** Returns the rows so far, which are valid until the next {@link #room}. */
    Strings strings() {
        return store.strings;
    }

    /** Returns a store that may be written, with room for this much more. It doubles, so appends take linear time. */
    Store room(long moreRows, long moreBytes, boolean nulls) {
        long rows = store.strings.size + Math.min(moreRows, Allocator.MAX_BYTES);
        long bytes = store.byteSize() + moreBytes;
        if (!store.admits(rows, bytes, nulls)) {
            grow(doubled(rows, store.capacity()), doubled(bytes, store.byteCapacity()), nulls);
        }
        return store;
    }

    private static long doubled(long needed, long capacity) {
        return needed <= capacity ? capacity : Math.max(needed, 2 * capacity);
    }

    private void grow(long rows, long bytes, boolean nulls) {
        Store outgrown = store;
        store = outgrown.grown(rows, bytes, nulls);
        if (outgrown != base) {
            outgrown.close();
        }
    }

    /** Returns the store to go on with. If it is a new one, the caller owns both. */
    Store commit() {
        committed = true;
        return store;
    }

    @Override
    public void close() {
        if (!committed) {
            base.strings.size = size;
            base.strings.nullCount = nullCount;
            if (store != base) {
                store.close();
            }
        }
    }
}
