package dev.arrowsmith.internal.memory;

import java.lang.ref.Cleaner;
import org.jspecify.annotations.Nullable;

/** Reports where an owner was created that became unreachable before it was closed. It frees nothing. */
public final class LeakTracker {
    private static final boolean ENABLED = Boolean.getBoolean("arrowsmith.memory.leaks");
    private static final LeakTracker OFF = new LeakTracker("", null);

    private final String what;
    private volatile @Nullable Throwable origin;

    private LeakTracker(String what, @Nullable Throwable origin) {
        this.what = what;
        this.origin = origin;
    }

    /** Watches an owner, if the property {@code arrowsmith.memory.leaks} is true. */
    public static LeakTracker watch(Object owner, String what) {
        if (!ENABLED) {
            return OFF;
        }
        LeakTracker tracker = new LeakTracker(what, new Throwable("The " + what + " was created here"));
        Reporter.CLEANER.register(owner, tracker::report);
        return tracker;
    }

    /** Notes that the owner was closed. */
    public void close() {
        if (ENABLED) {
            origin = null;
        }
    }

    /** Reports the owner, unless it was closed. */
    public void report() {
        Throwable created = origin;
        if (created != null) {
            System.getLogger("dev.arrowsmith")
                    .log(System.Logger.Level.WARNING, "Leak: " + what + " was dropped without close()", created);
        }
    }

    /** Starts its thread only when leaks are tracked. */
    private static final class Reporter {
        static final Cleaner CLEANER = Cleaner.create();
    }
}
