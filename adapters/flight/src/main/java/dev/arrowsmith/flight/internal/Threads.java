package dev.arrowsmith.flight.internal;

import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** Where users' handlers and sources run. */
public final class Threads {
    /** They wait under monitors and in native code, which would pin virtual threads. A thread ends once it is idle. */
    public static final Executor SHARED = Executors.newCachedThreadPool(Thread.ofPlatform()
            .name("arrowsmith-flight-", 0)
            .daemon()
            .inheritInheritableThreadLocals(false)
            .factory());

    private Threads() {}
}
