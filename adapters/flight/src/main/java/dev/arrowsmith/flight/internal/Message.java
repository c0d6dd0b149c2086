package dev.arrowsmith.flight.internal;

/** What gRPC carries. It wants one type for both ways, so every call writes one case of this, and reads the other. */
public sealed interface Message permits Incoming, Outgoing {
    /** gRPC's default limit on a message that it receives. */
    int DEFAULT_LIMIT = 4 << 20;

    String SIZE_FIX = "Raise maxInboundMessageSize on the receiver's builder, or have the sender use smaller batches";

    // The fields of FlightData.
    int DESCRIPTOR = 1;
    int HEADER = 2;
    int BODY = 1000;
}
