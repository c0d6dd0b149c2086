package dev.arrowsmith.adbc.internal.driver;

import dev.arrowsmith.internal.error.Failures;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A call to a driver that may take long. A virtual thread in native code keeps its carrier from all others, so its call
 * runs on a platform thread, and what the driver asks of Java meanwhile is handed back. No hand-over needs the heap.
 */
public final class BlockingCall {
    private static final Executor THREADS = Executors.newCachedThreadPool(Thread.ofPlatform()
            .daemon()
            .inheritInheritableThreadLocals(false)
            .name("arrowsmith-driver")
            .factory());

    private final boolean virtual = Thread.currentThread().isVirtual();
    private final Deque<Task<?>> callbacks = new ArrayDeque<>();

    /** Makes the call, for the thread that created this object. */
    public <T extends @Nullable Object> T run(Supplier<T> call) {
        if (!virtual) {
            return call.get();
        }
        Task<T> task = new Task<>(call);
        THREADS.execute(task);
        for (Task<?> callback = await(task, /* serves= */ true);
                callback != null;
                callback = await(task, /* serves= */ true)) {
            callback.run();
        }
        return task.result();
    }

    public void execute(Runnable call) {
        run(() -> {
            call.run();
            return true;
        });
    }

    /** Runs the user's code for the driver, during {@link #run}. */
    public <T extends @Nullable Object> T callBack(Supplier<T> code) {
        if (!virtual) {
            return code.get();
        }
        Task<T> task = new Task<>(code);
        synchronized (this) {
            callbacks.add(task);
            notifyAll();
        }
        await(task, /* serves= */ false);
        return task.result();
    }

    /** Returns null once the task is done, or before that a callback if the thread serves them. */
    private synchronized @Nullable Task<?> await(Task<?> task, boolean serves) {
        boolean interrupted = false;
        while (!task.done && (!serves || callbacks.isEmpty())) {
            try {
                wait();
            } catch (InterruptedException | OutOfMemoryError e) {
                // The call cannot be left. Cancellation hears of an interrupt by itself.
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return task.done ? null : callbacks.poll();
    }

    private final class Task<T extends @Nullable Object> implements Runnable {
        private final Supplier<T> work;
        private @Nullable T value;
        private @Nullable Throwable failure;
        private boolean done;

        Task(Supplier<T> work) {
            this.work = work;
        }

        @Override
        public void run() {
            try {
                value = work.get();
            } catch (Throwable e) {
                failure = e;
            }
            synchronized (BlockingCall.this) {
                done = true;
                BlockingCall.this.notifyAll();
            }
        }

        @SuppressWarnings("NullAway") // The value is null only if the work's was.
        T result() {
            if (failure != null) {
                throw Failures.unchecked(failure);
            }
            return value;
        }
    }
}
