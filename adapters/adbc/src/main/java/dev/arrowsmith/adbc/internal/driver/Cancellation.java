package dev.arrowsmith.adbc.internal.driver;

import dev.arrowsmith.ArrowException;
import java.nio.channels.AsynchronousCloseException;
import java.nio.channels.spi.AbstractInterruptibleChannel;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Carries a cancel from any thread to the statement that is in the driver. The driver is told only under this monitor,
 * which the statement needs to leave, so a cancel never meets a released statement, a commit or a later call.
 */
public final class Cancellation {
    /** Drivers forget a cancel that arrives just before the work starts, so it is repeated. */
    private static final long REPEAT_MILLIS = 20;

    /** The mark of work that no request cancels. */
    public static final long UNWATCHED = Long.MAX_VALUE;

    private static final String QUERY_CANCELED = "57014";

    private long requests;

    /** The number of requests when the current work began. Any later one cancels it. */
    private long start = UNWATCHED;

    private boolean shutDown;
    private boolean repeating;
    private @Nullable Statement inDriver;

    /** Begins work that the next request cancels. */
    public synchronized void watch() {
        start = requests;
    }

    /** Returns what {@link #resume} needs to go on with the current work after another. */
    public synchronized long mark() {
        return start;
    }

    public synchronized void resume(long mark) {
        start = mark;
    }

    /** Begins work that must reach its end. */
    public synchronized void unwatch() {
        start = UNWATCHED;
    }

    public synchronized void request() {
        requests++;
        if (inDriver != null && !repeating) {
            Thread.ofPlatform().daemon().name("arrowsmith-cancel").start(this::repeat);
            repeating = true;
        }
    }

    /** Cancels the current work and all that follows. */
    public synchronized void shutDown() {
        shutDown = true;
        request();
    }

    public synchronized boolean isShutDown() {
        return shutDown;
    }

    /** Returns whether the current work, which the calling thread does, is cancelled. */
    public synchronized boolean isCancelled() {
        return isRequested() || (start != UNWATCHED && Thread.currentThread().isInterrupted());
    }

    /** Fails if the current work is cancelled. */
    public void check() {
        if (isCancelled()) {
            throw cancelled();
        }
    }

    /** Makes a call to the driver that may take long. If it succeeds although it was cancelled, its result stands. */
    <T extends @Nullable Object> T during(Statement statement, Supplier<T> call) {
        InterruptListener listener = new InterruptListener();
        enter(statement);
        try {
            listener.start();
            return call.get();
        } catch (ArrowException e) {
            if (!isCancelled()) {
                throw e;
            }
            ArrowException cancelled = cancelled();
            cancelled.addSuppressed(e);
            throw cancelled;
        } finally {
            leave();
            listener.stop();
        }
    }

    private synchronized void enter(Statement statement) {
        check();
        inDriver = statement;
    }

    private synchronized void leave() {
        inDriver = null;
    }

    private boolean isRequested() {
        return start != UNWATCHED && (shutDown || requests > start);
    }

    private synchronized void repeat() {
        try {
            while (inDriver != null && isRequested()) {
                inDriver.cancel();
                wait(REPEAT_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            repeating = false;
        }
    }

    private synchronized ArrowException cancelled() {
        String reason = shutDown
                ? ": its connection was closed"
                : Thread.currentThread().isInterrupted() ? " by an interrupt" : "";
        return new DriverError("The call was cancelled" + reason, QUERY_CANCELED, 0).toException();
    }

    /** An interruptible channel is the JDK's one way to learn of an interrupt while its thread is in native code. */
    private final class InterruptListener extends AbstractInterruptibleChannel {
        private final Thread owner = Thread.currentThread();
        private boolean stopped;

        void start() {
            begin();
        }

        void stop() {
            synchronized (Cancellation.this) {
                stopped = true;
            }
            try {
                end(/* completed= */ true);
            } catch (AsynchronousCloseException e) {
                owner.interrupt();
            }
        }

        @Override
        protected void implCloseChannel() {
            synchronized (Cancellation.this) {
                if (!stopped) {
                    request();
                }
            }
        }
    }
}
