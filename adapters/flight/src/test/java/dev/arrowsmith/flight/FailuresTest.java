package dev.arrowsmith.flight;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.ServerInterceptors;
import io.grpc.Status;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever ends a call early is an error on the other side, and closes the source. */
class FailuresTest extends Loopback {
    private static final String SECRET = "jdbc://admin:hunter2";

    private final RuntimeException broken = new IllegalStateException(SECRET);
    private final CountDownLatch reading = new CountDownLatch(1);

    /** What the handler's read of an upload threw, or null if it ended well. */
    private final CompletableFuture<Throwable> seenByHandler = new CompletableFuture<>();

    private FlightService.Builder service(Feed feed) {
        return FlightService.builder()
                .get("feed", Feed.FIELD, call -> feed.stream())
                .put("feed", (call, rows) -> {
                    reading.countDown();
                    seenByHandler.complete(catchThrowable(() -> count(rows)));
                })
                .exchange("echo", (call, rows) -> rows);
    }

    private void assertHandlerSaw(String text) {
        assertThat(seenByHandler.join())
                .isInstanceOfSatisfying(
                        ArrowException.class, e -> assertThat(e.code()).isEqualTo(Code.STREAM))
                .hasMessageContaining(text);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5})
    void aServersSourceThatFailsIsLoggedAndKeepsItsText(int batches) {
        Feed feed = new Feed(batches, broken);
        FlightClient client = serve(service(feed));

        assertStatus(Status.Code.INTERNAL, () -> count(client.get("feed")))
                .hasMessage("The Flight call DoGet failed with INTERNAL: The handler failed");
        assertThat(feed.isClosed()).isTrue();
        assertThat(logged).containsExactly(broken);
    }

    @Test
    void aSourceThatFailsOnlyAtItsCloseFailsTheCall() {
        Supplier<ArrowStream> rows =
                () -> TradeArrow.exportStream(Trade.list(3).stream().onClose(() -> {
                    throw broken;
                }));
        FlightClient client = serve(service(new Feed()).get("trades", TradeArrow.field(), call -> rows.get()));

        assertStatus(Status.Code.INTERNAL, () -> count(client.get("trades")));
        assertThatThrownBy(() -> client.put("feed", rows.get())).isSameAs(broken);
        assertHandlerSaw("source failed");
    }

    @Test
    void aHandlerChoosesWhatTheClientLearns() {
        Status denied =
                Status.PERMISSION_DENIED.withDescription("Ask for the role").withCause(broken);
        Feed feed = new Feed(2, denied.asRuntimeException());
        FlightClient client = serve(service(feed).action("deny", "", (call, body) -> {
            throw denied.asException();
        }));

        for (ThrowingCallable call :
                List.<ThrowingCallable>of(() -> client.action("deny", new byte[0]), () -> count(client.get("feed")))) {
            assertStatus(Status.Code.PERMISSION_DENIED, call, "Ask for the role")
                    .hasMessageNotContaining(SECRET);
        }
        assertThat(logged).isEmpty();
    }

    @Test
    void nothingElseThatAHandlerThrowsReachesTheClient() {
        FlightClient inner = serve(FlightService.builder());
        List<FlightService.Source> sources = List.of(
                call -> {
                    throw new IOException(SECRET);
                },
                call -> {
                    throw new AssertionError(SECRET);
                },
                call -> {
                    throw new ArrowException(Code.VALUE, SECRET);
                },
                call -> {
                    throw Status.UNAUTHENTICATED.withDescription(SECRET).asRuntimeException(new Metadata());
                },
                call -> new Feed(1, Status.OK.asRuntimeException()).stream(),
                call -> inner.get(SECRET),
                call -> null);
        FlightClient client = serve(FlightService.builder()
                .getOthers((call, ticket) -> sources.get(ticket[0]).open(call)));

        for (int i = 0; i < sources.size(); i++) {
            byte[] ticket = {(byte) i};
            assertStatus(Status.Code.INTERNAL, () -> count(client.getTicket(ticket)))
                    .hasMessageEndingWith("INTERNAL: The handler failed");
        }
        assertThat(logged).hasSameSizeAs(sources);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5})
    void aClientsSourceThatFailsFailsTheUpload(int batches) {
        Feed feed = new Feed(batches, broken);
        FlightClient client = serve(service(feed));

        assertThatThrownBy(() -> client.put("feed", feed.stream())).isSameAs(broken);
        assertThat(feed.isClosed()).isTrue();
        assertHandlerSaw("source failed");
        assertThat(seenByHandler.join()).hasMessageNotContaining(SECRET);
    }

    @Test
    void aClientsSourceThatFailsFailsTheExchange() {
        Feed feed = new Feed(5, broken);
        FlightClient client = serve(service(feed));

        assertThatThrownBy(() -> count(client.exchange("echo", feed.stream()))).isSameAs(broken);
        assertThat(feed.isClosed()).isTrue();
    }

    @Test
    void anExchangeMayEndBeforeItsUpload() {
        Feed feed = new Feed();
        FlightClient client =
                serve(FlightService.builder().exchange("first", (call, rows) -> ArrowStream.of(rows.next())));

        assertThat(count(client.exchange("first", feed.stream()))).isEqualTo(1);
        eventually(feed::isClosed);
    }

    @Test
    void aHandlerThatFailsAmidAnUploadLeavesNothingLive() {
        FlightClient client = serve(FlightService.builder().put("trades", (call, rows) -> {
            try (Stream<Trade> trades = TradeArrow.importStream(rows)) {
                trades.forEach(trade -> {
                    throw broken;
                });
            }
        }));
        ArrowStream endless = TradeArrow.exportStream(Stream.generate(() -> Trade.of(1)));

        assertStatus(Status.Code.INTERNAL, () -> client.put("trades", endless)).hasMessageNotContaining(SECRET);
        assertThat(logged).containsExactly(broken);
    }

    @Test
    void anUploadThatIsNotReadIsNotAccepted() {
        FlightClient client = serve(FlightService.builder().put("trades", (call, rows) -> {}));
        assertStatus(Status.Code.ABORTED, () -> client.put("trades", TradeArrow.exportStream(Trade.list(1))));
    }

    @Test
    void aClientThatClosesItsStreamClosesTheSource() {
        Feed feed = new Feed();
        try (ArrowStream rows = serve(service(feed)).get("feed")) {
            rows.next().close();
        }
        eventually(feed::isClosed);
        assertThat(logged).isEmpty();
    }

    @Test
    void aCloseFromAnotherThreadWakesTheReaderAndTellsTheHandler() {
        CountDownLatch waiting = new CountDownLatch(1);
        FlightClient client = serve(FlightService.builder()
                .get(
                        "quiet",
                        TradeArrow.field(),
                        call -> TradeArrow.exportStream(Stream.generate(() -> {
                            waiting.countDown();
                            eventually(call::isCancelled);
                            return Trade.of(0);
                        }))));
        ArrowStream rows = client.get("quiet");
        CompletableFuture<Throwable> thrown = new CompletableFuture<>();
        Thread reader = Thread.ofPlatform().start(() -> thrown.complete(catchThrowable(rows::next)));
        eventually(() -> waiting.getCount() == 0 && reader.getState() == Thread.State.WAITING);

        rows.close();

        assertThat(thrown.join())
                .isInstanceOfSatisfying(
                        ArrowException.class, e -> assertThat(e.code()).isEqualTo(Code.STATE));
    }

    @Test
    void aCancelPassesThroughAServiceThatRelays() {
        Feed feed = new Feed();
        FlightClient inner = serve(service(feed));
        FlightClient outer = serve(FlightService.builder().get("relay", Feed.FIELD, call -> inner.get("feed")));
        try (ArrowStream rows = outer.get("relay")) {
            rows.next().close();
        }
        eventually(feed::isClosed);
    }

    @Test
    void aDeadlineFailsTheStream() {
        Feed feed = new Feed();
        FlightClient client = serve(service(feed));
        FlightInfo info = client.info(FlightDescriptor.path("feed"));
        FlightClient hurried = client.withOptions(CallOptions.DEFAULT.withDeadlineAfter(1, TimeUnit.SECONDS));

        // The server has the deadline too, and its cancel may come first.
        assertFails(Code.STREAM, () -> count(hurried.get(info))).hasMessageFindingMatch("DEADLINE_EXCEEDED|CANCELLED");
        eventually(() -> feed.isClosed() || feed.taken.get() == 0);
    }

    @Test
    void aSourceThatStopsAtTheServersOwnCancelGivesNoShortStream() {
        CompletableFuture<Context.CancellableContext> limit = new CompletableFuture<>();
        ServerInterceptor limiter = new ServerInterceptor() {
            @Override
            public <Q, A> ServerCall.Listener<Q> interceptCall(
                    ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
                limit.complete(Context.current().withCancellation());
                return Contexts.interceptCall(limit.join(), call, headers, next);
            }
        };
        FlightService service = FlightService.builder()
                .get(
                        "trades",
                        TradeArrow.field(),
                        call -> TradeArrow.exportStream(
                                Stream.generate(() -> Trade.of(1)).takeWhile(trade -> !call.isCancelled())))
                .build();
        FlightClient client = FlightClient.of(connect(start(ServerInterceptors.intercept(service, limiter))));
        ArrowStream rows = client.getTicket(bytes("trades"));

        limit.join().cancel(broken);

        assertStatus(Status.Code.CANCELLED, () -> count(rows)).hasMessageNotContaining(SECRET);
    }

    @Test
    void aCancelFailsTheUpload() throws Exception {
        try (Context.CancellableContext context = Context.current().withCancellation()) {
            assertUploadIsCutOff(context, thread -> context.cancel(null), "cut off");
        }
    }

    @Test
    void aLostClientFailsTheUpload() throws Exception {
        assertUploadIsCutOff(Context.ROOT, thread -> channels.getFirst().shutdownNow(), "cut off");
    }

    @Test
    void anInterruptFailsTheUpload() throws Exception {
        assertUploadIsCutOff(Context.ROOT, Thread::interrupt, "");
    }

    private void assertUploadIsCutOff(Context context, Consumer<Thread> cut, String text) throws Exception {
        Feed feed = new Feed();
        FlightClient client = serve(service(feed));
        CompletableFuture<Throwable> thrown = new CompletableFuture<>();
        Thread uploader = Thread.ofPlatform().start(context.wrap(() -> {
            thrown.complete(catchThrowable(() -> client.put("feed", feed.stream())));
        }));
        reading.await();

        cut.accept(uploader);

        assertThat(thrown.get())
                .isInstanceOfSatisfying(
                        ArrowException.class, e -> assertThat(e.code()).isEqualTo(Code.STREAM));
        assertThat(feed.isClosed()).isTrue();
        assertHandlerSaw(text);
    }

    @Test
    void aLostServerFailsTheStream() {
        Feed feed = new Feed();
        ArrowStream rows = serve(service(feed)).get("feed");
        rows.next().close();

        servers.getFirst().shutdownNow();

        assertFails(Code.STREAM, () -> count(rows), "DoGet failed");
        eventually(feed::isClosed);
    }

    @Test
    void aCallThatTheExecutorRejectsIsRefused() {
        FlightClient client = serve(service(new Feed()).executor(task -> {
            throw new RejectedExecutionException();
        }));
        assertStatus(Status.Code.RESOURCE_EXHAUSTED, client::list, "no room");
    }

    @Test
    void aHandlerThatWaitsHoldsNoThreadOfGrpc() throws Exception {
        CountDownLatch go = new CountDownLatch(1);
        FlightService service = FlightService.builder()
                .action("wait", "", (call, body) -> {
                    reading.countDown();
                    go.await();
                    return List.of(body);
                })
                .build();
        Channel channel =
                connect(start(server().directExecutor().addService(service)).getPort());
        FlightClient client = FlightClient.of(channel);
        Future<List<byte[]>> waiting = CompletableFuture.supplyAsync(() -> client.action("wait", bytes("done")));
        reading.await();

        assertThat(client.actions()).containsOnlyKeys("wait");
        go.countDown();
        assertThat(waiting.get()).containsExactly(bytes("done"));
    }
}
