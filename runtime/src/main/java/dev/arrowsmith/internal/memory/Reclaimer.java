package dev.arrowsmith.internal.memory;

import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Releases what an object holds if it becomes unreachable before it is closed.
 *
 * <p>The collector sees neither native memory nor open files, so a loop could run out of both with a heap that is nearly
 * empty. As the JDK does for direct buffers, this asks for a collection when they pile up. Each time that frees nothing,
 * the next one comes later.
 */
public final class Reclaimer extends PhantomReference<Object> {
    /** Half of the lowest usual limit on open files. */
    private static final int OWNERS_PER_COLLECTION = 512;

    private static final long BYTES_PER_COLLECTION = 256 << 20;
    private static final long PATIENCE_MILLIS = 500;

    private static final ReferenceQueue<Object> UNREACHABLE = new ReferenceQueue<>();

    /** It is the lock too. Removing from it creates no object, so a close works on a full heap. */
    private static final Set<Reclaimer> WATCHED = Collections.newSetFromMap(new IdentityHashMap<>());

    private static boolean started;
    private static long maxOwners;
    private static long maxBytes;

    private final Runnable release;
    private final CountDownLatch released = new CountDownLatch(1);

    private Reclaimer(Object owner, Runnable release) {
        super(owner, UNREACHABLE);
        this.release = release;
    }

    /** Watches an owner, which {@code release} must not refer to. It runs at most once, on a thread of its own. */
    public static Reclaimer watch(Object owner, Runnable release) {
        if (isCollectionDue()) {
            collect();
        }
        Reclaimer reclaimer = new Reclaimer(owner, release);
        synchronized (WATCHED) {
            WATCHED.add(reclaimer);
        }
        return reclaimer;
    }

    /** Stops watching. It is idempotent. */
    public void cancel() {
        synchronized (WATCHED) {
            WATCHED.remove(this);
        }
    }

    private static boolean isCollectionDue() {
        synchronized (WATCHED) {
            if (!started) {
                raiseThresholds();
                Thread thread = new Thread(null, new Dispatcher(), "arrowsmith-reclaimer", 0, false);
                thread.setDaemon(true);
                thread.setContextClassLoader(null);
                thread.start();
                started = true;
            }
            boolean due = WATCHED.size() >= maxOwners || (!WATCHED.isEmpty() && Allocator.liveBytes() > maxBytes);
            if (due) {
                // Other threads carry on meanwhile, and ask for no second collection.
                raiseThresholds();
            }
            return due;
        }
    }

    private static void raiseThresholds() {
        long live = Allocator.liveBytes();
        maxOwners = (long) WATCHED.size() + Math.max(OWNERS_PER_COLLECTION, WATCHED.size());
        maxBytes = live + Math.min(Math.max(BYTES_PER_COLLECTION, live), (Allocator.limit() - live) / 2);
    }

    /** Waits for the releases, but not for good: one of them may need a lock that the caller holds. */
    private static void collect() {
        System.gc();
        Reclaimer[] watched;
        synchronized (WATCHED) {
            watched = WATCHED.toArray(new Reclaimer[0]);
        }
        try {
            for (Reclaimer reclaimer : watched) {
                if (reclaimer.refersTo(null) && !reclaimer.released.await(PATIENCE_MILLIS, TimeUnit.MILLISECONDS)) {
                    break;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        synchronized (WATCHED) {
            raiseThresholds();
        }
    }

    private boolean isWatched() {
        synchronized (WATCHED) {
            return WATCHED.contains(this);
        }
    }

    private void reclaim() {
        try {
            if (isWatched()) {
                release.run();
            }
        } finally {
            cancel();
            released.countDown();
        }
    }

    /** A release may run the user's code, so each gets a thread, and one that blocks holds up no other. */
    private static final class Dispatcher implements Runnable {
        @Override
        @SuppressWarnings("EmptyCatch")
        public void run() {
            while (true) {
                try {
                    dispatch((Reclaimer) UNREACHABLE.remove());
                } catch (Throwable e) {
                    // Neither an interrupt nor a full heap may end the only thread that does this.
                }
            }
        }

        private static void dispatch(Reclaimer reclaimer) {
            try {
                Thread.startVirtualThread(reclaimer::reclaim);
            } catch (OutOfMemoryError noRoomForAThread) {
                reclaimer.reclaim();
            }
        }
    }
}
