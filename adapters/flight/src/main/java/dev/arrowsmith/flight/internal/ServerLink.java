package dev.arrowsmith.flight.internal;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.StatusRuntimeException;
import java.lang.System.Logger.Level;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * A call that we answer, on a thread that is not gRPC's.
 *
 * <p>Until our headers are sent, gRPC answers a message past its limit with a status of its own. Headers or a close that
 * follow that status make Netty drop the whole connection. So until then, gRPC looks for a message only while the
 * handler's own thread waits for it, and a call that is cut off meanwhile is not closed. A wait that another thread ends
 * in the very moment of such a status can still lose the connection, since gRPC cannot take a request back.
 */
public final class ServerLink extends Link {
    private static final System.Logger LOG = System.getLogger("dev.arrowsmith.flight");

    /** Answers a call. To return is to succeed. */
    public interface Work {
        void run(ServerLink link) throws Exception;
    }

    private final ServerCall<Message, Message> call;
    private boolean headersAreDue = true;
    private volatile @Nullable Thread handler;
    private volatile boolean awaitsMessage;
    private volatile boolean cancelled;

    private ServerLink(Rpc rpc, ServerCall<Message, Message> call) {
        super(rpc);
        this.call = call;
    }

    public static ServerCall.Listener<Message> start(
            Rpc rpc, ServerCall<Message, Message> call, Executor executor, Work work) {
        ServerLink link = new ServerLink(rpc, call);
        call.setOnReadyThreshold(WRITE_AHEAD);
        try {
            executor.execute(Context.current().wrap(() -> link.run(work)));
        } catch (RejectedExecutionException e) {
            link.finish(Status.RESOURCE_EXHAUSTED.withDescription("The server has no room for another call"));
        }
        return link.new Events();
    }

    private void run(Work work) {
        Status status = Status.INTERNAL.withDescription("The handler failed");
        handler = Thread.currentThread();
        try {
            work.run(this);
            requireOpen();
            // A source may stop as soon as its context is cancelled, which need not have ended the call.
            status = Context.current().isCancelled() ? Status.CANCELLED : Status.OK;
        } catch (Throwable e) {
            status = statusOf(e, status);
        } finally {
            finish(status);
        }
    }

    /** Only what is wrong with the client's own bytes, or a status that the handler made, is the client's to read. */
    private Status statusOf(Throwable failure, Status otherwise) {
        ArrowException fault = peerFault();
        if (fault != null) {
            return (fault.code() == Code.ALLOC ? Status.RESOURCE_EXHAUSTED : Status.INVALID_ARGUMENT)
                    .withDescription(fault.getMessage());
        }
        // One with trailers is the answer to a call that the handler made.
        Status chosen = switch (failure) {
            case StatusException e when e.getTrailers() == null -> e.getStatus();
            case StatusRuntimeException e when e.getTrailers() == null -> e.getStatus();
            default -> Status.OK;
        };
        if (!chosen.isOk()) {
            return chosen;
        }
        boolean isCutOff = cancelled || Context.current().isCancelled();
        LOG.log(isCutOff ? Level.DEBUG : Level.WARNING, () -> "The handler of " + rpc + " failed", failure);
        return isCutOff ? Status.CANCELLED : otherwise;
    }

    private void finish(Status status) {
        try {
            abortAsClosed();
        } finally {
            synchronized (writeLock) {
                boolean grpcMayHaveAnswered = headersAreDue && awaitsMessage && cancelled;
                headersAreDue = false;
                if (!grpcMayHaveAnswered) {
                    call.close(status, new Metadata());
                }
            }
        }
    }

    /** Sends the headers, after which the client need not keep its messages for a retry. */
    @Override
    public void begin() {
        sendHeaders();
        super.begin();
    }

    private void sendHeaders() {
        synchronized (writeLock) {
            if (headersAreDue) {
                headersAreDue = false;
                call.sendHeaders(new Metadata());
            }
        }
    }

    @Override
    void request(int messages) {
        if (!Thread.currentThread().equals(handler)) {
            sendHeaders();
        }
        awaitsMessage = true;
        call.request(messages);
    }

    @Override
    boolean isReady() {
        return call.isReady();
    }

    @Override
    boolean write(Outgoing message) {
        begin();
        synchronized (writeLock) {
            call.sendMessage(message);
        }
        return false;
    }

    /** The call goes on, since a handler may answer after it has closed the client's rows. */
    @Override
    void release() {}

    private final class Events extends ServerCall.Listener<Message> {
        @Override
        public void onMessage(Message message) {
            awaitsMessage = false;
            deliver((Incoming) message);
        }

        @Override
        public void onHalfClose() {
            endInput();
        }

        @Override
        public void onReady() {
            signalReady();
        }

        @Override
        public void onCancel() {
            cancelled = true;
            String text = "The Flight call " + rpc + " was cut off: the client cancelled it or was lost, its deadline"
                    + " passed, or a message was larger than the server's maxInboundMessageSize";
            abort(() -> new ArrowException(Code.STREAM, text));
        }

        /** An interceptor may have closed the call, with the work still waiting. */
        @Override
        public void onComplete() {
            abortAsClosed();
        }
    }
}
