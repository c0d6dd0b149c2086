package dev.arrowsmith.flight;

import com.google.protobuf.ByteString;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.flight.FlightDescriptor.OfPath;
import dev.arrowsmith.flight.FlightService.Handler;
import dev.arrowsmith.flight.FlightService.Sink;
import dev.arrowsmith.flight.internal.BatchReceiver;
import dev.arrowsmith.flight.internal.BatchSender;
import dev.arrowsmith.flight.internal.Fields;
import dev.arrowsmith.flight.internal.Rpc;
import dev.arrowsmith.flight.internal.ServerLink;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.stream.NativeStream;
import dev.arrowsmith.ipc.Compression;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers one call: it reads the request, finds the handler, and sends what that gives. */
record Answer(Routes routes, Compression compression, ServerLink link, Metadata headers) {
    void to(Rpc rpc) throws Exception {
        switch (rpc) {
            case LIST_FLIGHTS -> listFlights(link.next(Protocol::readOpaque));
            case GET_FLIGHT_INFO -> link.send(Protocol.info(describe(link.next(Protocol::readDescriptor))));
            case GET_SCHEMA -> getSchema(link.next(Protocol::readDescriptor));
            case DO_GET -> get(link.next(Protocol::readOpaque));
            case DO_PUT -> put(link.peek(Protocol::readUpload));
            case DO_EXCHANGE -> exchange(link.peek(Protocol::readUpload));
            case DO_ACTION -> act(link.next(Protocol::readAction));
            case LIST_ACTIONS ->
                routes.actions.forEach((type, action) -> link.send(Protocol.actionType(type, action.description())));
        }
    }

    private void listFlights(byte[] criteria) throws Exception {
        routes.flights.values().forEach(flight -> link.send(Protocol.info(flight.info())));
        routes.listOthers.handle(call(null), criteria).forEach(info -> link.send(Protocol.info(info)));
    }

    private FlightInfo describe(FlightDescriptor descriptor) throws Exception {
        Routes.Flight flight = named(routes.flights, descriptor);
        if (flight != null) {
            return flight.info();
        }
        if (routes.describeOthers == null && routes.getOthers != null) {
            // A client then tries the name as a ticket.
            throw Status.UNIMPLEMENTED
                    .withDescription("The service describes only its named flights")
                    .asException();
        }
        return found(routes.describeOthers, "flight", show(descriptor)).handle(call(descriptor), descriptor);
    }

    private void getSchema(FlightDescriptor descriptor) throws Exception {
        ArrowField field = found(describe(descriptor).field(), "schema for the flight", show(descriptor));
        link.send(Protocol.schema(field));
    }

    private void get(byte[] ticket) throws Exception {
        ByteString bytes = ByteString.copyFrom(ticket);
        Routes.Flight flight = bytes.isValidUtf8() ? routes.flights.get(bytes.toStringUtf8()) : null;
        send(
                flight != null
                        ? flight.source().open(call(flight.info().descriptor()))
                        : found(routes.getOthers, "flight", bytes.toStringUtf8())
                                .handle(call(null), ticket));
    }

    private void put(FlightDescriptor descriptor) throws Exception {
        Sink named = named(routes.sinks, descriptor);
        Sink sink = named != null ? named : found(routes.putOthers, "upload", show(descriptor));
        try (ArrowStream rows = BatchReceiver.open(link)) {
            sink.accept(call(descriptor), rows);
        }
        if (link.hasNext()) {
            throw Status.ABORTED
                    .withDescription("The handler returned before it had read all the rows")
                    .asException();
        }
    }

    private void exchange(FlightDescriptor descriptor) throws Exception {
        Handler<ArrowStream, ArrowStream> named = named(routes.exchanges, descriptor);
        Handler<ArrowStream, ArrowStream> handler =
                named != null ? named : found(routes.exchangeOthers, "exchange", show(descriptor));
        try (ArrowStream rows = BatchReceiver.open(link)) {
            send(handler.handle(call(descriptor), rows));
        }
    }

    private void act(Map.Entry<String, byte[]> action) throws Exception {
        found(routes.actions.get(action.getKey()), "action", action.getKey())
                .handler()
                .handle(call(null), action.getValue())
                .forEach(result -> link.send(Protocol.opaque(result)));
    }

    private void send(ArrowStream rows) {
        BatchSender.send(NativeStream.takeOver(rows), Fields.EMPTY, compression, link);
    }

    private FlightCall call(@Nullable FlightDescriptor descriptor) {
        return new FlightCall(headers, descriptor);
    }

    private static <T> @Nullable T named(Map<String, T> handlers, FlightDescriptor descriptor) {
        return descriptor instanceof OfPath path && path.parts().size() == 1
                ? handlers.get(path.parts().getFirst())
                : null;
    }

    private static <T> T found(@Nullable T value, String kind, String name) throws StatusException {
        if (value == null) {
            throw Status.NOT_FOUND
                    .withDescription("The service has no " + kind + " " + Failures.quote(name))
                    .asException();
        }
        return value;
    }

    private static String show(FlightDescriptor descriptor) {
        return descriptor instanceof OfPath path ? String.join("/", path.parts()) : descriptor.toString();
    }
}
