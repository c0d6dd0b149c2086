package dev.arrowsmith.flight;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.flight.internal.Rpc;
import dev.arrowsmith.flight.internal.ServerLink;
import dev.arrowsmith.flight.internal.Threads;
import dev.arrowsmith.ipc.Compression;
import io.grpc.BindableService;
import io.grpc.ServerServiceDefinition;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;

/**
 * A Flight service, to add to a gRPC server. Each call has a thread of its own, so a handler may wait.
 *
 * <p>To tell the client why it fails, a handler or its source throws a status, such as
 * {@code Status.NOT_FOUND.withDescription(text).asException()}. Any other exception is logged, and the client learns only
 * {@code INTERNAL}. So it is with a status that has trailers, as that of another gRPC call does.
 */
public final class FlightService implements BindableService {
    /** Opens a flight. */
    @FunctionalInterface
    public interface Source {
        /** Returns the rows to send, which the service takes over. */
        ArrowStream open(FlightCall call) throws Exception;
    }

    /** Takes an upload. */
    @FunctionalInterface
    public interface Sink {
        /**
         * Reads the rows before it returns. They throw if the upload fails, so commit only after their end. To return
         * with batches unread fails the call.
         */
        void accept(FlightCall call, ArrowStream rows) throws Exception;
    }

    /**
     * Answers a request.
     *
     * @param <Q> the request
     * @param <A> the answer
     */
    @FunctionalInterface
    public interface Handler<Q, A> {
        /** Returns the answer. If that is a stream, the service takes it over. */
        A handle(FlightCall call, Q request) throws Exception;
    }

    private final Routes routes;
    private final Compression compression;
    private final Executor executor;

    private FlightService(Builder builder) {
        this.routes = builder.routes.copy();
        this.compression = builder.compression;
        this.executor = builder.executor;
    }

    /** Returns a builder with no flights and no actions. */
    public static Builder builder() {
        return new Builder();
    }

    @Override
    public ServerServiceDefinition bindService() {
        ServerServiceDefinition.Builder service = ServerServiceDefinition.builder(Rpc.SERVICE);
        for (Rpc rpc : Rpc.values()) {
            service.addMethod(
                    rpc.method(),
                    (call, headers) -> ServerLink.start(
                            rpc, call, executor, link -> new Answer(routes, compression, link, headers).to(rpc)));
        }
        return service.build();
    }

    /** Collects the handlers. A name that is given twice for one kind of call is an {@link IllegalArgumentException}. */
    public static final class Builder {
        private final Routes routes = new Routes();
        private Compression compression = Compression.NONE;
        private Executor executor = Threads.SHARED;

        private Builder() {}

        /** Lists, describes and serves a flight. Its descriptor is a path of the name, and its ticket the name's UTF-8. */
        public Builder get(String name, ArrowField field, Source source) {
            // A schema that cannot be sent is refused now, and not at each call.
            Protocol.schema(requireNonNull(field, "field"));
            FlightInfo info =
                    FlightInfo.of(FlightDescriptor.path(name), field, FlightEndpoint.of(name.getBytes(UTF_8)));
            return add(routes.flights, name, new Routes.Flight(info, requireNonNull(source, "source")));
        }

        /** Takes the uploads to a name. */
        public Builder put(String name, Sink sink) {
            return add(routes.sinks, name, requireNonNull(sink, "sink"));
        }

        /** Answers the rows that are sent to a name with others, which may be made from them as they arrive. */
        public Builder exchange(String name, Handler<ArrowStream, ArrowStream> handler) {
            return add(routes.exchanges, name, requireNonNull(handler, "handler"));
        }

        /** Lists and runs a type of action, from its body to its results. */
        public Builder action(String type, String description, Handler<byte[], List<byte[]>> handler) {
            return add(
                    routes.actions,
                    type,
                    new Routes.Action(requireNonNull(description, "description"), requireNonNull(handler, "handler")));
        }

        /** Lists more flights after the named ones, given the client's criteria. */
        public Builder listOthers(Handler<byte[], List<FlightInfo>> handler) {
            routes.listOthers = requireNonNull(handler, "handler");
            return this;
        }

        /** Describes the commands and paths that are not the name of a flight. */
        public Builder describeOthers(Handler<FlightDescriptor, FlightInfo> handler) {
            routes.describeOthers = requireNonNull(handler, "handler");
            return this;
        }

        /** Serves the tickets that are not the name of a flight. */
        public Builder getOthers(Handler<byte[], ArrowStream> handler) {
            routes.getOthers = requireNonNull(handler, "handler");
            return this;
        }

        /** Takes the uploads to any other {@link FlightCall#descriptor() descriptor}. */
        public Builder putOthers(Sink sink) {
            routes.putOthers = requireNonNull(sink, "sink");
            return this;
        }

        /** Answers the exchanges with any other {@link FlightCall#descriptor() descriptor}. */
        public Builder exchangeOthers(Handler<ArrowStream, ArrowStream> handler) {
            routes.exchangeOthers = requireNonNull(handler, "handler");
            return this;
        }

        /** Compresses the batches that the service sends. */
        public Builder compression(Compression compression) {
            this.compression = requireNonNull(compression, "compression");
            return this;
        }

        /**
         * Runs each call as one task, for its whole length. A task that is rejected is {@code RESOURCE_EXHAUSTED}.
         *
         * @param executor has threads of its own, which are not those of the gRPC server
         */
        public Builder executor(Executor executor) {
            this.executor = requireNonNull(executor, "executor");
            return this;
        }

        /** Returns the service, which later changes to this builder leave as it is. */
        public FlightService build() {
            return new FlightService(this);
        }

        private <T> Builder add(Map<String, T> handlers, String name, T handler) {
            if (handlers.putIfAbsent(requireNonNull(name, "name"), handler) != null) {
                throw new IllegalArgumentException("There is already a handler for \"" + name + "\"");
            }
            return this;
        }
    }
}
