package dev.arrowsmith.flight.internal;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One side of a gRPC call, for threads that may wait: one receives, and one sends. It asks for a message only as one is
 * taken, and sends only when the transport has room. gRPC's own threads never wait here, and gRPC is never called under
 * this object's lock.
 */
public abstract sealed class Link permits ClientLink, ServerLink {
    /** The messages that may wait for the receiver. */
    private static final int READ_AHEAD = 2;

    /** The bytes that may wait for the socket. gRPC's default would idle it while the next batch is made. */
    static final int WRITE_AHEAD = 1 << 20;

    final Rpc rpc;

    /** gRPC lets one thread at a time write to a call, or end it. */
    final Object writeLock = new Object();

    private final Deque<Incoming> inbox = new ArrayDeque<>(READ_AHEAD);

    /** The messages that are in the inbox, or that gRPC has been asked for. */
    private int wanted;

    private volatile boolean begun;
    private long readySignals;
    private boolean inputEnded;
    private boolean over;
    private @Nullable Supplier<RuntimeException> failure;
    private @Nullable ArrowException peerFault;
    private @Nullable Runnable whenOver;

    Link(Rpc rpc) {
        this.rpc = rpc;
    }

    abstract void request(int messages);

    abstract boolean isReady();

    /** Hands a message to gRPC, and returns whether that may ask for it again. */
    abstract boolean write(Outgoing message);

    /** Says that nothing more will be received. */
    abstract void release();

    /** Starts to read ahead. Until then, gRPC is asked for a message only while the receiver waits for it. */
    public void begin() {
        begun = true;
        want(READ_AHEAD);
    }

    private void want(int messages) {
        int missing;
        synchronized (this) {
            missing = Math.max(0, messages - wanted);
            wanted += missing;
        }
        if (missing > 0) {
            request(missing);
        }
    }

    /** Returns the next message, or null once the peer has said that it sent them all. */
    final @Nullable Incoming receive() {
        want(1);
        Incoming message;
        synchronized (this) {
            if (!awaitMessage()) {
                return null;
            }
            message = inbox.remove();
            wanted--;
        }
        if (begun) {
            want(READ_AHEAD);
        }
        return message;
    }

    /** Waits for a message, or the end. It throws if the call failed instead, so no stream ends early in silence. */
    public final boolean hasNext() {
        want(1);
        return awaitMessage();
    }

    private synchronized boolean awaitMessage() {
        await(() -> !inbox.isEmpty() || inputEnded || failure != null);
        if (inbox.isEmpty() && failure != null) {
            throw failure.get();
        }
        return !inbox.isEmpty();
    }

    /** Parses the next message, and leaves it to be received. */
    public final <T extends @Nullable Object> T peek(Function<Fields, T> parser) {
        want(1);
        Incoming message;
        synchronized (this) {
            message = awaitMessage() ? inbox.element() : null;
        }
        return check(() -> {
            if (message == null) {
                throw Fields.malformed("the call ends before its first message");
            }
            return parser.apply(message.fields());
        });
    }

    /** Receives a message that has no body, and parses it. */
    public final <T extends @Nullable Object> T next(Function<Fields, T> parser) {
        T value = peek(parser);
        Incoming message = receive();
        if (message != null) {
            message.close();
        }
        return value;
    }

    /** Reads a peer's bytes. If they are at fault, so is the whole call, even if the caller swallows the exception. */
    final <T extends @Nullable Object> T check(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (ArrowException e) {
            synchronized (this) {
                if (failure == null && !(e.getCause() instanceof InterruptedException)) {
                    peerFault = e;
                }
            }
            abort(() -> new ArrowException(e.code(), String.valueOf(e.getMessage()), e));
            throw e;
        }
    }

    final synchronized @Nullable ArrowException peerFault() {
        return peerFault;
    }

    /** Sends a message that has no body. */
    public final void send(Fields message) {
        awaitRoom();
        write(Outgoing.of(message));
    }

    /** Sends a message whose buffers are the caller's again afterwards. */
    final void sendBorrowed(Outgoing message) {
        awaitRoom();
        boolean mayBeRetried = false;
        try {
            mayBeRetried = write(message);
        } finally {
            message.detach(mayBeRetried);
        }
    }

    private void awaitRoom() {
        while (true) {
            long seen;
            synchronized (this) {
                requireOpen();
                seen = readySignals;
            }
            if (isReady()) {
                return;
            }
            await(() -> over || readySignals != seen);
        }
    }

    /** Throws why the call is over, if it is. */
    final synchronized void requireOpen() {
        if (over) {
            throw failure != null
                    ? failure.get()
                    : new ArrowException(Code.STREAM, "The server ended " + rpc + " before it had taken all the rows");
        }
    }

    private synchronized void await(BooleanSupplier condition) {
        try {
            while (!condition.getAsBoolean()) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ArrowException(Code.STREAM, "The thread was interrupted while it waited in " + rpc, e);
        }
    }

    /** Runs an action once the call is over, on whichever thread ends it. The action must not wait. */
    final void whenOver(Runnable action) {
        synchronized (this) {
            if (!over) {
                whenOver = action;
                return;
            }
        }
        action.run();
    }

    final synchronized void deliver(Incoming message) {
        if (over) {
            message.close();
        } else {
            inbox.add(message);
            notifyAll();
        }
    }

    final synchronized void signalReady() {
        readySignals++;
        notifyAll();
    }

    final synchronized void endInput() {
        inputEnded = true;
        notifyAll();
    }

    /** Ends the call. The messages that have arrived can still be received, and then the failure if there is one. */
    final void end(@Nullable Supplier<RuntimeException> cause) {
        Runnable action;
        synchronized (this) {
            failure = failure == null ? cause : failure;
            inputEnded = true;
            over = true;
            action = whenOver;
            whenOver = null;
            notifyAll();
        }
        if (action != null) {
            action.run();
        }
    }

    /** Fails the call, and drops what has not been received. */
    final void abort(Supplier<RuntimeException> cause) {
        try {
            end(cause);
        } finally {
            synchronized (this) {
                while (!inbox.isEmpty()) {
                    inbox.remove().close();
                }
            }
        }
    }

    final void abortAsClosed() {
        abort(() -> new ArrowException(Code.STATE, "The Flight call " + rpc + " is already closed"));
    }
}
