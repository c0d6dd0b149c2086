package dev.arrowsmith.flight;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ipc.ArrowIpc;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Messages that no working peer sends, written here byte by byte. */
class DamagedMessagesTest extends Loopback {
    private static final String SERVICE = "arrow.flight.protocol.FlightService";
    private static final int BODY = 1000;

    @ArrowRecord
    record Word(String text) {}

    private final List<Word> words = List.of(new Word("one"), new Word("two"));
    private final ByteString schema;
    private final ByteString header;
    private final ByteString body;
    private volatile List<ByteString> answer = List.of();
    private FlightClient client;

    DamagedMessagesTest() {
        ByteBuffer ipc = ByteBuffer.wrap(ArrowIpc.toBytes(DamagedMessagesTest_WordArrow.exportStream(words)))
                .order(ByteOrder.LITTLE_ENDIAN);
        schema = field(2, nextHeader(ipc));
        header = field(2, nextHeader(ipc));
        body = ByteString.copyFrom(ipc, ipc.remaining() - 2 * Integer.BYTES);
    }

    private static ByteString nextHeader(ByteBuffer ipc) {
        assertThat(ipc.getInt()).isEqualTo(-1);
        return ByteString.copyFrom(ipc, ipc.getInt());
    }

    private static ByteString field(int number, ByteString value) {
        return UnknownFieldSet.newBuilder()
                .mergeLengthDelimitedField(number, value)
                .build()
                .toByteString();
    }

    private static MethodDescriptor<ByteString, ByteString> method(String name) {
        MethodDescriptor.Marshaller<ByteString> raw = new MethodDescriptor.Marshaller<>() {
            @Override
            public InputStream stream(ByteString message) {
                return message.newInput();
            }

            @Override
            public ByteString parse(InputStream message) {
                return ByteString.EMPTY;
            }
        };
        return MethodDescriptor.newBuilder(raw, raw)
                .setType(MethodDescriptor.MethodType.BIDI_STREAMING)
                .setFullMethodName(SERVICE + "/" + name)
                .build();
    }

    @BeforeEach
    void startAServerThatSendsTheAnswer() {
        ServerCallHandler<ByteString, ByteString> handler = (call, headers) -> {
            call.request(2);
            return new ServerCall.Listener<>() {
                @Override
                public void onHalfClose() {
                    call.sendHeaders(new Metadata());
                    answer.forEach(call::sendMessage);
                    call.close(Status.OK, new Metadata());
                }
            };
        };
        client = FlightClient.of(connect(start(ServerServiceDefinition.builder(SERVICE)
                .addMethod(method("DoGet"), handler)
                .addMethod(method("GetFlightInfo"), handler)
                .build())));
    }

    private List<Word> get(ByteString... messages) {
        answer = List.of(messages);
        return DamagedMessagesTest_WordArrow.importStream(client.getTicket(new byte[0]))
                .toList();
    }

    private ByteString batch(ByteString itsBody) {
        return header.concat(field(BODY, itsBody));
    }

    private ByteString notUtf8() {
        byte[] damaged = body.toByteArray();
        damaged[body.toString(ISO_8859_1).indexOf("two")] = -1;
        return batch(ByteString.copyFrom(damaged));
    }

    @Test
    void fieldsMayComeInAnyOrderAmongUnknownOnes() {
        ByteString note = field(3, ByteString.copyFromUtf8("the application's"));
        ByteString unknown = field(77, ByteString.copyFrom(new byte[10_000]));
        ByteString longBody = field(BODY, body.concat(ByteString.copyFrom(new byte[100_000])));

        assertThat(get(note, schema, note, longBody.concat(unknown).concat(header), note))
                .isEqualTo(words);
    }

    @Test
    void aClientChecksWhatItGets() {
        ByteString whole = batch(body);
        assertFails(Code.LAYOUT, this::get, "ends before its schema");
        assertFails(Code.LAYOUT, () -> get(whole), "does not start with a schema");
        assertFails(Code.LAYOUT, () -> get(schema, header), "Truncated");
        assertFails(Code.LAYOUT, () -> get(schema, batch(body.substring(0, 8))), "Truncated");
        assertFails(Code.LAYOUT, () -> get(schema, whole.substring(0, whole.size() - 1)), "its body claims");
        assertFails(Code.LAYOUT, () -> get(schema, whole.concat(field(BODY, body))), "two bodies");
        assertFails(Code.LAYOUT, () -> get(schema, field(BODY, body)), "no header");
        assertFails(Code.LAYOUT, () -> get(schema.substring(0, 20)), "Malformed Flight message");
        assertThatThrownBy(() -> get(schema, whole, notUtf8())).hasMessageContainingAll("'text', row 3", "UTF-8");
    }

    @Test
    void aDescriptionIsCheckedToo() {
        FlightDescriptor any = FlightDescriptor.path("any");
        assertFails(Code.LAYOUT, () -> client.info(any), "0 answers");
        answer = List.of(field(1, ByteString.copyFromUtf8("no schema at all")));
        assertFails(Code.LAYOUT, () -> client.info(any));
        answer = List.of(field(3, field(2, field(1, ByteString.copyFromUtf8("no location")))));
        assertFails(Code.LAYOUT, () -> client.info(any), "is no URI");
    }

    @Test
    void anyChangedByteGivesRowsOrAnArrowException() {
        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 300; i++) {
            ByteString[] messages = {schema, batch(body)};
            byte[] damaged = messages[i % 2].toByteArray();
            damaged[random.nextInt(damaged.length)] ^= (byte) (1 + random.nextInt(255));
            messages[i % 2] = ByteString.copyFrom(damaged);
            Throwable thrown = catchThrowable(() -> get(messages));
            if (thrown != null) {
                assertThat(thrown).isInstanceOf(ArrowException.class);
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(100);
    }

    @Test
    void aServerRefusesADamagedUploadEvenIfItsHandlerSwallowsThat() {
        Channel channel = connect(start(FlightService.builder()
                .putOthers((call, rows) -> logged.add(catchThrowable(() -> count(rows))))
                .build()
                .bindService()));
        ByteString first = field(1, field(3, ByteString.copyFromUtf8("words"))).concat(schema);

        assertThat(put(channel, first, batch(body)).isOk()).isTrue();
        assertInvalid(put(channel, first, notUtf8()), "'text', row 1");
        assertInvalid(put(channel, schema), "no descriptor");
        assertInvalid(put(channel, first.substring(0, 30)), "Malformed Flight message");
        assertInvalid(put(channel), "before its first message");
    }

    private static void assertInvalid(Status status, String text) {
        assertThat(status.getCode()).isEqualTo(Status.Code.INVALID_ARGUMENT);
        assertThat(status.getDescription()).contains(text);
    }

    private static Status put(Channel channel, ByteString... messages) {
        CompletableFuture<Status> outcome = new CompletableFuture<>();
        ClientCall<ByteString, ByteString> call = channel.newCall(method("DoPut"), CallOptions.DEFAULT);
        call.start(
                new ClientCall.Listener<>() {
                    @Override
                    public void onClose(Status status, Metadata trailers) {
                        outcome.complete(status);
                    }
                },
                new Metadata());
        List.of(messages).forEach(call::sendMessage);
        call.halfClose();
        return outcome.join();
    }
}
