package dev.arrowsmith.flight.internal;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.stream.NativeStream;
import dev.arrowsmith.ipc.Compression;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A call that we make. Closing it cancels it, unless it has ended. */
public final class ClientLink extends Link implements AutoCloseable {
    /** How long a server has to learn that an upload's source failed, before the call is cancelled. */
    private static final Duration NOTICE = Duration.ofSeconds(5);

    /** How long a close waits for other threads to free what they hold. One may be waiting in a user's source. */
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private static final int MAX_ANSWERS = 100_000;
    private static final int MAX_ANSWER_MIB = 64;

    private final ClientCall<Message, Message> call;
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile CountDownLatch uploaded = new CountDownLatch(0);
    private volatile @Nullable Throwable sourceFailure;

    /** gRPC retries no call that the server has begun to answer. */
    private volatile boolean answered;

    private volatile int largestSent;
    private boolean cancelled;

    private ClientLink(Rpc rpc, ClientCall<Message, Message> call) {
        super(rpc);
        this.call = call;
    }

    public static ClientLink start(Rpc rpc, Channel channel, CallOptions options, Metadata headers) {
        CallOptions all = options.getOnReadyThreshold() == null ? options.withOnReadyThreshold(WRITE_AHEAD) : options;
        ClientLink link = new ClientLink(rpc, channel.newCall(rpc.method(), all));
        link.call.start(link.new Events(), headers);
        link.begin();
        return link;
    }

    /** Sends a call's only request. It must not wait for room, since gRPC opens such a call only at the half-close. */
    public ClientLink ask(Fields request) {
        try {
            write(Outgoing.of(request));
            halfClose();
            return this;
        } catch (Throwable e) {
            Failures.closeAfter(e, this);
            throw e;
        }
    }

    /** Receives all the answers. One alone has only gRPC's limit on a message, which its user may have raised. */
    public List<Fields> answers() {
        List<Fields> answers = new ArrayList<>();
        long bytes = 0;
        while (hasNext()) {
            answers.add(next(Function.identity()));
            bytes += answers.getLast().size();
            if (answers.size() > MAX_ANSWERS || (answers.size() > 1 && bytes > MAX_ANSWER_MIB << 20)) {
                throw new ArrowException(
                        Code.ALLOC,
                        "The answers to " + rpc + " pass the limit of " + MAX_ANSWERS + " answers or " + MAX_ANSWER_MIB
                                + " MiB. Ask for fewer, or have the service send them as a flight");
            }
        }
        return answers;
    }

    /** Sends a stream, which it closes, and returns the number of its rows. */
    public long upload(NativeStream source, Fields first, Compression compression) {
        try {
            long rows = BatchSender.send(source, first, compression, this);
            halfClose();
            return rows;
        } catch (Throwable e) {
            // A call that ends cuts its source off, and is then the real cause.
            requireOpen();
            failUpload(e);
            throw e;
        }
    }

    /** Waits for the outcome of {@code DoPut}, which delivers no message, and throws if it failed. */
    public void awaitEnd() {
        if (hasNext()) {
            throw new IllegalStateException(rpc + " has an answer to receive");
        }
    }

    /** Uploads on another thread, so that the answer can be received meanwhile. A failure becomes the call's. */
    public void uploadInBackground(NativeStream source, Fields first, Compression compression) {
        CountDownLatch done = new CountDownLatch(1);
        Threads.SHARED.execute(Context.current().wrap(() -> {
            try {
                upload(source, first, compression);
            } catch (Throwable reportedByTheCall) {
                // Either the call has failed with it, or the server's answer was whole without the rest.
            } finally {
                done.countDown();
            }
        }));
        uploaded = done;
    }

    /** Arrow's C++ server takes a cancel for the end of the rows, so it first gets a message that no reader accepts. */
    private void failUpload(Throwable failure) {
        sourceFailure = failure;
        try {
            write(Outgoing.of(Fields.builder()
                    .bytes(Message.HEADER, BatchReceiver.SOURCE_FAILED)
                    .build()));
            await(closed, NOTICE);
        } finally {
            end(() -> Failures.unchecked(failure));
            cancel();
        }
    }

    @Override
    void request(int messages) {
        call.request(messages);
    }

    @Override
    boolean isReady() {
        synchronized (writeLock) {
            return call.isReady();
        }
    }

    @Override
    boolean write(Outgoing message) {
        boolean mayBeRetried = !answered;
        synchronized (writeLock) {
            if (!cancelled) {
                largestSent = Math.max(largestSent, message.size);
                call.sendMessage(message);
            }
        }
        return mayBeRetried;
    }

    private void halfClose() {
        synchronized (writeLock) {
            if (!cancelled) {
                call.halfClose();
            }
        }
    }

    private void cancel() {
        synchronized (writeLock) {
            if (!cancelled && closed.getCount() > 0) {
                cancelled = true;
                call.cancel("The client gave the call up", null);
            }
        }
    }

    @Override
    void release() {
        close();
    }

    @Override
    public void close() {
        try {
            abortAsClosed();
        } finally {
            cancel();
        }
        await(closed, PATIENCE);
        await(uploaded, PATIENCE);
    }

    private static void await(CountDownLatch latch, Duration limit) {
        try {
            latch.await(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private ArrowException failure(Status status, Metadata trailers) {
        String text = status.getDescription() == null ? "" : ": " + Failures.visible(status.getDescription());
        if (status.getCode() == Status.Code.RESOURCE_EXHAUSTED && text.contains("exceeds maximum size")) {
            text += ". " + Message.SIZE_FIX;
        } else if (status.getCode() == Status.Code.CANCELLED && largestSent > Message.DEFAULT_LIMIT) {
            // That is all that a grpc-java server says of a message past its limit.
            text += ". A message had " + largestSent + " bytes: raise maxInboundMessageSize on the server's builder";
        }
        return new ArrowException(
                Code.STREAM,
                "The Flight call " + rpc + " failed with " + status.getCode() + text,
                status.asRuntimeException(trailers));
    }

    private final class Events extends ClientCall.Listener<Message> {
        @Override
        public void onHeaders(Metadata headers) {
            answered = true;
        }

        @Override
        public void onMessage(Message message) {
            if (rpc == Rpc.DO_PUT) {
                // A server that acknowledges each batch must not be held back by the thread that is sending them.
                ((Incoming) message).close();
                request(1);
            } else {
                deliver((Incoming) message);
            }
        }

        @Override
        public void onReady() {
            signalReady();
        }

        @Override
        public void onClose(Status status, Metadata trailers) {
            Throwable ours = sourceFailure;
            closed.countDown();
            if (ours != null) {
                end(() -> Failures.unchecked(ours));
            } else {
                end(status.isOk() ? null : () -> failure(status, trailers));
            }
        }
    }
}
