package dev.arrowsmith.examples.flight;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.flight.FlightCall;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import java.security.MessageDigest;

/** Refuses every call that lacks the token, before any handler runs. */
record RequireToken(String token) implements ServerInterceptor {
    @Override
    public <Q, A> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
        if (FlightCall.tokenIn(headers).filter(this::isRight).isPresent()) {
            return next.startCall(call, headers);
        }
        call.close(Status.UNAUTHENTICATED.withDescription("A valid token is needed"), new Metadata());
        return new ServerCall.Listener<>() {};
    }

    /** It takes the same time wherever the two differ. */
    private boolean isRight(String given) {
        return MessageDigest.isEqual(given.getBytes(UTF_8), token.getBytes(UTF_8));
    }
}
