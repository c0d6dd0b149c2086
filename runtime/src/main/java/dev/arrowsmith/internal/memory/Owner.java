package dev.arrowsmith.internal.memory;

import dev.arrowsmith.internal.error.Failures;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps memory alive until the last of its references is given up, on any thread. It starts with one. */
public abstract class Owner implements AutoCloseable {
    private final AtomicLong references = new AtomicLong(1);

    protected Owner() {}

    /** Adds a reference. The caller must hold one already. */
    public final void retain() {
        references.incrementAndGet();
    }

    /** Returns whether anybody but the caller holds a reference. */
    public final boolean isShared() {
        return references.get() > 1;
    }

    /** Gives up one reference. */
    @Override
    public final void close() {
        if (references.decrementAndGet() == 0) {
            dispose();
        }
    }

    /** Gives up a reference to each owner, whatever the others throw. */
    public static void closeAll(List<? extends Owner> owners) {
        for (int i = 0; i < owners.size(); i++) {
            try {
                owners.get(i).close();
            } catch (Throwable e) {
                while (++i < owners.size()) {
                    Failures.closeAfter(e, owners.get(i));
                }
                throw e;
            }
        }
    }

    /** Frees the memory. It must work on a full heap, so it creates no object: no iterator, and no lambda. */
    protected abstract void dispose();
}
