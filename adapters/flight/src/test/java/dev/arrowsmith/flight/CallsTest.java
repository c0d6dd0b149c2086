package dev.arrowsmith.flight;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ipc.Compression;
import io.grpc.BindableService;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.ServerInterceptors;
import io.grpc.Status;
import io.grpc.inprocess.InProcessChannelBuilder;
import io.grpc.inprocess.InProcessServerBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CallsTest extends Loopback {
    private static final FlightDescriptor TRADES = FlightDescriptor.path("trades");

    private final List<Trade> trades = Trade.list(5000);
    private final List<Trade> stored = new CopyOnWriteArrayList<>();

    private FlightService.Builder service() {
        return FlightService.builder()
                .get("trades", TradeArrow.field(), call -> TradeArrow.exportStream(trades, 700))
                .put("trades", (call, rows) -> stored.addAll(read(rows)))
                .exchange("echo", (call, rows) -> rows);
    }

    private void assertRowsGoEachWay(FlightClient client) {
        assertThat(read(client.get("trades"))).isEqualTo(trades);
        assertThat(client.put("trades", TradeArrow.exportStream(trades, 700))).isEqualTo(trades.size());
        assertThat(stored).isEqualTo(trades);
        assertThat(read(client.exchange("echo", TradeArrow.exportStream(trades, 700))))
                .isEqualTo(trades);
    }

    @Test
    void thePagesFirstLinesRun() {
        List<Trade> more = Trade.list(3);
        BindableService service = FlightService.builder()
                .get("trades", TradeArrow.field(), call -> TradeArrow.exportStream(trades))
                .put("trades", (call, rows) -> store(TradeArrow.importStream(rows)))
                .build();
        Channel channel = connect(start(service.bindService()));

        FlightClient client = FlightClient.of(channel);
        List<Trade> all = TradeArrow.importStream(client.get("trades")).toList();
        client.put("trades", TradeArrow.exportStream(more));

        assertThat(all).isEqualTo(trades);
        assertThat(stored).isEqualTo(more);
    }

    private void store(Stream<Trade> rows) {
        stored.addAll(rows.toList());
    }

    @ParameterizedTest
    @EnumSource
    void rowsGoEachWay(Compression compression) {
        assertRowsGoEachWay(serve(service().compression(compression)).withCompression(compression));
    }

    @Test
    void grpcMayCompressTheMessages() {
        assertRowsGoEachWay(serve(service()).withOptions(CallOptions.DEFAULT.withCompression("gzip")));
    }

    /** That transport reads a message only when the receiver asks, which is after its batch has been freed. */
    @Test
    void aTransportMayReadAMessageLate() {
        String name = InProcessServerBuilder.generateName();
        start(InProcessServerBuilder.forName(name)
                .directExecutor()
                .addService(service().build()));
        assertRowsGoEachWay(FlightClient.of(
                keep(InProcessChannelBuilder.forName(name).directExecutor().build())));
    }

    @Test
    void anUploadThatGrpcRetriesArrivesWhole() {
        AtomicInteger attempts = new AtomicInteger();
        int port = start(ServerInterceptors.intercept(service().build(), new ServerInterceptor() {
            @Override
            public <Q, A> ServerCall.Listener<Q> interceptCall(
                    ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
                if (attempts.getAndIncrement() > 0) {
                    return next.startCall(call, headers);
                }
                call.close(Status.UNAVAILABLE, new Metadata());
                return new ServerCall.Listener<>() {};
            }
        }));
        Map<String, ?> policy = Map.of(
                "maxAttempts",
                2.0,
                "initialBackoff",
                "0.2s",
                "maxBackoff",
                "0.2s",
                "backoffMultiplier",
                1.0,
                "retryableStatusCodes",
                List.of("UNAVAILABLE"));
        Map<String, ?> config =
                Map.of("methodConfig", List.of(Map.of("name", List.of(Map.of()), "retryPolicy", policy)));
        Channel channel = keep(channel(port).defaultServiceConfig(config).build());

        FlightClient.of(channel).put("trades", TradeArrow.exportStream(trades, 700));

        assertThat(attempts).hasValue(2);
        assertThat(stored).isEqualTo(trades);
    }

    @Test
    void anEmptyStreamKeepsItsSchema() {
        FlightClient client = serve(service().get("none", TradeArrow.field(), call -> none()));
        for (ArrowStream rows : List.of(client.get("none"), client.exchange("echo", none()))) {
            assertThat(rows.field()).hasToString(TradeArrow.field().toString());
            assertThat(count(rows)).isZero();
        }
        assertThat(client.put("trades", none())).isZero();
    }

    private static ArrowStream none() {
        return TradeArrow.exportStream(List.of());
    }

    @Test
    void aNamedFlightIsListedAndDescribed() {
        FlightClient client = serve(service());
        FlightInfo info = client.info(TRADES);

        assertThat(info.descriptor()).isEqualTo(TRADES);
        assertThat(info.field()).hasToString(TradeArrow.field().toString());
        assertThat(info.endpoints()).containsExactly(FlightEndpoint.of(bytes("trades")));
        assertThat(info.totalRecords()).isEqualTo(-1);
        assertThat(client.list()).containsExactly(info);
        assertThat(client.field(TRADES)).isEqualTo(info.field());
        assertThat(read(client.getTicket(bytes("trades")))).isEqualTo(trades);
    }

    @Test
    void commandsAndTicketsReachTheHandlersForOthers() {
        FlightDescriptor command = FlightDescriptor.command(new byte[] {-1, 0, 3});
        FlightInfo info = new FlightInfo(command, null, List.of(FlightEndpoint.of(new byte[] {-1, 3})), 3, 1L << 40);
        List<FlightDescriptor> seen = new CopyOnWriteArrayList<>();
        FlightClient client = serve(service()
                .listOthers((call, criteria) -> Collections.nCopies(criteria.length, info))
                .describeOthers((call, descriptor) -> info)
                .getOthers((call, ticket) -> TradeArrow.exportStream(Trade.list(ticket[1])))
                .putOthers((call, rows) -> {
                    seen.add(call.descriptor().orElseThrow());
                    stored.addAll(read(rows));
                })
                .exchangeOthers((call, rows) -> {
                    seen.add(call.descriptor().orElseThrow());
                    return rows;
                }));

        assertThat(client.list(new byte[2])).hasSize(3).endsWith(info, info);
        assertThat(read(client.get(command))).isEqualTo(Trade.list(3));
        assertStatus(Status.Code.NOT_FOUND, () -> client.field(command), "no schema");
        client.put(FlightDescriptor.path("trades", "2026"), TradeArrow.exportStream(trades));
        assertThat(read(client.exchange(command, TradeArrow.exportStream(trades))))
                .isEqualTo(stored);
        assertThat(seen).containsExactly(FlightDescriptor.path("trades", "2026"), command);
    }

    @Test
    void aServiceOfTicketsAloneIsSentTheName() {
        FlightClient client = serve(FlightService.builder()
                .getOthers((call, ticket) -> TradeArrow.exportStream(Trade.list(ticket.length))));
        assertThat(read(client.get("é"))).isEqualTo(Trade.list(2));
    }

    @Test
    void actionsAreListedAndRun() {
        FlightClient client = serve(FlightService.builder()
                .action("twice", "Repeats its body", (call, body) -> List.of(body, body))
                .action("nothing", "", (call, body) -> List.of()));

        assertThat(client.actions()).containsExactly(Map.entry("twice", "Repeats its body"), Map.entry("nothing", ""));
        assertThat(client.action("twice", bytes("ab"))).containsExactly(bytes("ab"), bytes("ab"));
        assertThat(client.action("nothing", new byte[0])).isEmpty();
    }

    @Test
    void anUnknownNameIsNotFound() {
        FlightClient client = serve(service());
        Feed feed = new Feed();
        assertStatus(Status.Code.NOT_FOUND, () -> client.get("Trades"), "no flight \"Trades\"");
        assertStatus(Status.Code.NOT_FOUND, () -> client.getTicket(bytes("x")), "no flight \"x\"");
        assertStatus(Status.Code.NOT_FOUND, () -> client.put("x", feed.stream()), "no upload \"x\"");
        assertStatus(Status.Code.NOT_FOUND, () -> client.exchange("x", none()), "no exchange \"x\"");
        assertStatus(Status.Code.NOT_FOUND, () -> client.action("x", new byte[0]), "no action \"x\"");
        assertThat(feed.isClosed()).isTrue();
    }

    @Test
    void aTokenGoesWithACall() {
        FlightClient client = serve(FlightService.builder()
                .action("who", "", (call, body) -> List.of(bytes(call.token().orElse("nobody")))));

        assertThat(client.withToken("a.b-c").action("who", new byte[0])).containsExactly(bytes("a.b-c"));
        assertThat(client.action("who", new byte[0])).containsExactly(bytes("nobody"));
        assertThatThrownBy(() -> client.withToken("secret\n"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageNotContaining("secret");
    }

    @Test
    void misuseIsRefusedAtOnce() {
        FlightClient client = serve(service());
        assertThatThrownBy(() -> service().put("trades", (call, rows) -> {}))
                .isInstanceOf(IllegalArgumentException.class);
        assertFails(Code.TYPE, () -> service().get("x", ArrowField.of("id", long.class), call -> none()));
        assertThatThrownBy(() -> client.put((String) null, none())).isInstanceOf(NullPointerException.class);
        assertThatThrownBy(() -> client.exchange((FlightDescriptor) null, none()))
                .isInstanceOf(NullPointerException.class);
    }

    /** Each handler waits until all have started, so they cannot be taking turns. */
    @Test
    void aHundredClientsAreServedAtOnce() throws Exception {
        int clients = 100;
        CountDownLatch allIn = new CountDownLatch(clients);
        int port = start(service()
                .exchange("meet", (call, rows) -> {
                    allIn.countDown();
                    allIn.await();
                    return rows;
                })
                .build()
                .bindService());
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            List<Future<?>> results = new ArrayList<>();
            for (int i = 0; i < clients; i++) {
                List<Trade> own = trades.subList(i, i + 1500);
                FlightClient client = FlightClient.of(connect(port));
                results.add(threads.submit(() -> {
                    assertThat(read(client.exchange("meet", TradeArrow.exportStream(own, 500))))
                            .isEqualTo(own);
                    assertThat(count(client.get("trades"))).isEqualTo(trades.size());
                    client.put("trades", TradeArrow.exportStream(own.subList(0, 1)));
                }));
            }
            for (Future<?> result : results) {
                result.get();
            }
        }
        assertThat(stored).containsExactlyInAnyOrderElementsOf(trades.subList(0, clients));
    }
}
