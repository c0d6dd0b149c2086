package dev.arrowsmith.flight.internal;

import io.grpc.MethodDescriptor;
import io.grpc.MethodDescriptor.Marshaller;
import io.grpc.MethodDescriptor.MethodType;
import java.io.InputStream;

/** The calls of Flight that we make and answer. */
public enum Rpc {
    LIST_FLIGHTS("ListFlights", MethodType.SERVER_STREAMING),
    GET_FLIGHT_INFO("GetFlightInfo", MethodType.UNARY),
    GET_SCHEMA("GetSchema", MethodType.UNARY),
    DO_GET("DoGet", MethodType.SERVER_STREAMING),
    DO_PUT("DoPut", MethodType.BIDI_STREAMING),
    DO_EXCHANGE("DoExchange", MethodType.BIDI_STREAMING),
    DO_ACTION("DoAction", MethodType.SERVER_STREAMING),
    LIST_ACTIONS("ListActions", MethodType.SERVER_STREAMING);

    public static final String SERVICE = "arrow.flight.protocol.FlightService";

    private final String wireName;

    @SuppressWarnings("ImmutableEnumChecker") // It is immutable, but not marked so.
    private final MethodDescriptor<Message, Message> method;

    Rpc(String wireName, MethodType type) {
        Marshaller<Message> marshaller = new MessageMarshaller();
        this.wireName = wireName;
        this.method = MethodDescriptor.newBuilder(marshaller, marshaller)
                .setType(type)
                .setFullMethodName(MethodDescriptor.generateFullMethodName(SERVICE, wireName))
                .build();
    }

    public MethodDescriptor<Message, Message> method() {
        return method;
    }

    @Override
    public String toString() {
        return wireName;
    }

    private static final class MessageMarshaller implements Marshaller<Message> {
        @Override
        public InputStream stream(Message message) {
            return ((Outgoing) message).open();
        }

        @Override
        public Message parse(InputStream bytes) {
            return Incoming.read(bytes);
        }
    }
}
