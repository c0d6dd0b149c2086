package dev.arrowsmith.flight;

import io.grpc.Context;
import io.grpc.Metadata;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The call that a handler is answering. The handler runs in its gRPC {@link Context}, with the deadline. */
public final class FlightCall {
    private final Metadata headers;
    private final @Nullable FlightDescriptor descriptor;
    private final Context context = Context.current();

    FlightCall(Metadata headers, @Nullable FlightDescriptor descriptor) {
        this.headers = headers;
        this.descriptor = descriptor;
    }

    /** Returns the flight that the call is about. A listing, an action and a ticket that is no name have none. */
    public Optional<FlightDescriptor> descriptor() {
        return Optional.ofNullable(descriptor);
    }

    /** Returns the client's headers. */
    public Metadata headers() {
        return headers;
    }

    /** Returns the token in the header {@code authorization: Bearer ...}, which nothing has checked. */
    public Optional<String> token() {
        return tokenIn(headers);
    }

    /** Returns the bearer token in some headers, for an interceptor that guards every call. */
    public static Optional<String> tokenIn(Metadata headers) {
        return Optional.ofNullable(headers.get(Protocol.AUTHORIZATION))
                .filter(value -> value.regionMatches(true, 0, Protocol.BEARER, 0, Protocol.BEARER.length()))
                .map(value -> value.substring(Protocol.BEARER.length()).strip());
    }

    /** Returns whether the call is over, for a handler or a source that works or waits long between two batches. */
    public boolean isCancelled() {
        return context.isCancelled();
    }
}
