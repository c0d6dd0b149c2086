package dev.arrowsmith.internal.text;

import dev.arrowsmith.internal.error.Failures;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/** Splits the rows of a bulk operation between threads, which live only as long as it does. */
public final class Threads {
    /** Parts begin at multiples of this, so that no two threads write the same word of a bitmap. */
    static final int BLOCK = 1024;

    private static final String PROPERTY = "arrowsmith.threads";
    /** Copying is bound by memory, which a few threads saturate. */
    private static final int DEFAULT_CAP = 8;

    /** About a millisecond of work, or several times the cost of starting a thread. Tests lower it. */
    static volatile long rowsPerThread = 1 << 18;

    private Threads() {}

    @FunctionalInterface
    interface Task {
        void run(int part, long from, long to);
    }

    /** Returns the most threads that one operation uses. */
    public static int cap() {
        String text = System.getProperty(PROPERTY);
        if (text == null) {
            return Math.min(DEFAULT_CAP, Runtime.getRuntime().availableProcessors());
        }
        if (!text.strip().matches("[1-9]\\d{0,3}")) {
            throw new IllegalArgumentException(PROPERTY + " is \"" + text + "\", but must be a number from 1 to 9999");
        }
        return Integer.parseInt(text.strip());
    }

    /** Returns how many threads pay for work like that of copying this many short rows. */
    static int worth(long rows) {
        long threads = rows / rowsPerThread;
        // Within a parallel stream, the caller already keeps the cores busy.
        return threads < 2 || ForkJoinTask.inForkJoinPool() ? 1 : (int) Math.min(threads, cap());
    }

    /** Runs a task on consecutive parts of some rows. Once all have ended, it throws the earliest part's failure. */
    static void split(long rows, int parts, Task task) {
        long blocks = Math.ceilDiv(rows, BLOCK);
        @Nullable Throwable[] failures = new Throwable[parts];
        List<Thread> helpers = new ArrayList<>(parts - 1);
        try {
            for (int i = parts - 1; i >= 0; i--) {
                int part = i;
                long from = blocks * part / parts * BLOCK;
                long to = Math.min(rows, blocks * (part + 1) / parts * BLOCK);
                Runnable work = () -> {
                    try {
                        task.run(part, from, to);
                    } catch (Throwable e) {
                        failures[part] = e;
                    }
                };
                if (part == 0 || from == to) {
                    work.run();
                } else {
                    helpers.add(Thread.ofPlatform().name("arrowsmith-strings").start(work));
                }
            }
        } finally {
            for (int i = 0; i < helpers.size(); i++) {
                await(helpers.get(i));
            }
        }
        for (Throwable failure : failures) {
            if (failure != null) {
                throw Failures.unchecked(failure);
            }
        }
    }

    /** Outlasts an interrupt, because the helper uses memory that the caller is about to free. */
    private static void await(Thread helper) {
        boolean interrupted = false;
        while (helper.isAlive()) {
            try {
                helper.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
