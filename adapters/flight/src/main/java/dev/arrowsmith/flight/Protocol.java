package dev.arrowsmith.flight;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.flight.FlightDescriptor.OfCommand;
import dev.arrowsmith.flight.FlightDescriptor.OfPath;
import dev.arrowsmith.flight.internal.Fields;
import dev.arrowsmith.flight.internal.Message;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.ipc.internal.format.SchemaMessage;
import io.grpc.Metadata;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;

/** The messages of {@code Flight.proto}, each with the numbers that it gives its fields. */
final class Protocol {
    static final Metadata.Key<String> AUTHORIZATION =
            Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);
    static final String BEARER = "Bearer ";

    private static final int PATH = 1;
    private static final int CMD = 2;

    private Protocol() {}

    /** A {@code Ticket}, {@code Criteria} or {@code Result}: bytes 1. */
    static Fields opaque(byte[] bytes) {
        return Fields.builder().bytes(1, bytes).build();
    }

    static byte[] readOpaque(Fields message) {
        return message.bytes(1).toByteArray();
    }

    /** An {@code Action}: type 1, body 2. */
    static Fields action(String type, byte[] body) {
        return Fields.builder().text(1, type).bytes(2, body).build();
    }

    static Map.Entry<String, byte[]> readAction(Fields message) {
        return Map.entry(message.text(1), message.bytes(2).toByteArray());
    }

    /** An {@code ActionType}: type 1, description 2. */
    static Fields actionType(String type, String description) {
        return Fields.builder().text(1, type).text(2, description).build();
    }

    static Map.Entry<String, String> readActionType(Fields message) {
        return Map.entry(message.text(1), message.text(2));
    }

    /** A {@code FlightDescriptor}: type 1, cmd 2, path 3. */
    static Fields descriptor(FlightDescriptor descriptor) {
        Fields.Builder message = Fields.builder();
        switch (descriptor) {
            case OfCommand command -> message.number(1, CMD).bytes(2, command.bytes());
            case OfPath path -> {
                message.number(1, PATH);
                path.parts().forEach(part -> message.text(3, part));
            }
        }
        return message.build();
    }

    static FlightDescriptor readDescriptor(Fields message) {
        return message.number(1) == CMD ? new OfCommand(message.bytes(2).toByteArray()) : new OfPath(message.texts(3));
    }

    /** What the first {@code FlightData} of an upload has besides its schema. */
    static Fields upload(FlightDescriptor descriptor) {
        return Fields.builder()
                .message(Message.DESCRIPTOR, descriptor(descriptor))
                .build();
    }

    static FlightDescriptor readUpload(Fields message) {
        if (message.bytes(Message.DESCRIPTOR).isEmpty()) {
            throw Fields.malformed("the first of an upload has no descriptor");
        }
        return readDescriptor(message.message(Message.DESCRIPTOR));
    }

    /** A {@code SchemaResult}: schema 1, which {@code FlightInfo} has too. */
    static Fields schema(ArrowField field) {
        return opaque(encode(field));
    }

    static ArrowField readSchema(Fields message) {
        return SchemaMessage.decode(readOpaque(message));
    }

    private static byte[] encode(ArrowField field) {
        Field root = ((Field) field).validated();
        if (root.type().layout() != Layout.STRUCT) {
            throw new ArrowException(Code.TYPE, "A flight holds record batches, but this is " + FieldText.brief(root));
        }
        return SchemaMessage.encode(root);
    }

    /** A {@code FlightInfo}: schema 1, descriptor 2, endpoint 3, total_records 4, total_bytes 5, ordered 6. */
    static Fields info(FlightInfo info) {
        Fields.Builder message = Fields.builder();
        if (info.field() != null) {
            message.bytes(1, encode(info.field()));
        }
        info.endpoints().forEach(endpoint -> message.message(3, endpoint(endpoint)));
        return message.message(2, descriptor(info.descriptor()))
                .number(4, info.totalRecords())
                .number(5, info.totalBytes())
                .number(6, 1)
                .build();
    }

    static FlightInfo readInfo(Fields message) {
        return new FlightInfo(
                readDescriptor(message.message(2)),
                message.bytes(1).isEmpty() ? null : readSchema(message),
                message.messages(3).stream().map(Protocol::readEndpoint).toList(),
                message.number(4),
                message.number(5));
    }

    /** A {@code FlightEndpoint}: ticket 1, and location 2 with its uri 1. */
    private static Fields endpoint(FlightEndpoint endpoint) {
        Fields.Builder message = Fields.builder().message(1, opaque(endpoint.ticket()));
        for (URI location : endpoint.locations()) {
            message.message(2, Fields.builder().text(1, location.toString()).build());
        }
        return message.build();
    }

    private static FlightEndpoint readEndpoint(Fields message) {
        return new FlightEndpoint(
                readOpaque(message.message(1)),
                message.messages(2).stream().map(Protocol::readLocation).toList());
    }

    private static URI readLocation(Fields message) {
        try {
            return new URI(message.text(1));
        } catch (URISyntaxException e) {
            throw Fields.malformed("the location " + Failures.quote(e.getInput()) + " is no URI");
        }
    }
}
