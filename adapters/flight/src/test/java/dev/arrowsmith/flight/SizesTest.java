package dev.arrowsmith.flight;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowStream;
import io.grpc.CallOptions;
import io.grpc.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** How much goes into one message, and how much may be on its way. */
class SizesTest extends Loopback {
    /** The window, both sides' queues, and a batch in each hand, with room to spare. */
    private static final long IN_FLIGHT = 8 << 20;

    private static final String FIX = "maxInboundMessageSize";

    @ArrowRecord
    record Note(int id, @Nullable String text, List<String> tags) {}

    private static ArrowStream oneBatch(List<Note> notes) {
        return ArrowStream.of(SizesTest_NoteArrow.export(notes));
    }

    private static List<Note> notes(ArrowStream rows) {
        return SizesTest_NoteArrow.importStream(rows).toList();
    }

    @Test
    void aLargeBatchIsSplitHoweverItsBytesAreSpread() {
        String large = "x".repeat(3 << 20);
        List<Note> notes = IntStream.range(0, 150_001)
                .mapToObj(i -> new Note(
                        i, i == 77 || i == 78 ? large : i % 7 == 0 ? null : "note " + i, List.of("tag " + i, "t")))
                .toList();
        FlightClient client = serve(FlightService.builder().exchange("echo", (call, rows) -> {
            // Whole again, so that the server must split it too.
            return ArrowStream.of(rows.readAll());
        }));

        assertThat(notes(client.exchange("echo", oneBatch(notes))).equals(notes))
                .isTrue();
    }

    @Test
    void answersAreCollectedOnlyUpToALimit() {
        byte[] large = new byte[1_000_000];
        FlightInfo flight = FlightInfo.of(FlightDescriptor.command(large), TradeArrow.field());
        FlightClient client = serve(FlightService.builder()
                .listOthers((call, criteria) -> Collections.nCopies(Integer.MAX_VALUE, flight))
                .action("empty", "", (call, body) -> Collections.nCopies(Integer.MAX_VALUE, body))
                .action("large", "", (call, body) -> Collections.nCopies(body[0], large)));

        assertFails(Code.ALLOC, client::list, "ListFlights", "64 MiB");
        assertFails(Code.ALLOC, () -> client.action("empty", new byte[0]), "DoAction", "100000 answers");
        assertFails(Code.ALLOC, () -> client.action("large", new byte[] {68}), "DoAction", "64 MiB");
        assertThat(client.action("large", new byte[] {67}).size()).isEqualTo(67);
    }

    @Test
    void aLargeDictionaryIsSplit() {
        String padding = "x".repeat(1000);
        List<Trade> trades = IntStream.range(0, 10_000)
                .mapToObj(i -> new Trade(i, i + padding, List.of()))
                .toList();
        FlightClient client = serve(FlightService.builder().exchange("echo", (call, rows) -> rows));

        ArrowStream twice = ArrowStream.of(TradeArrow.export(trades), TradeArrow.export(trades.reversed()));
        List<Trade> back = read(client.exchange("echo", twice));

        assertThat(back.equals(Stream.concat(trades.stream(), trades.reversed().stream())
                        .toList()))
                .isTrue();
    }

    @Test
    void aRowPastTheLimitIsRefusedWithTheFixWhichWorks() {
        List<Note> huge = List.of(new Note(1, "x".repeat(5 << 20), List.of()));
        FlightService service = FlightService.builder()
                .get("huge", SizesTest_NoteArrow.field(), call -> oneBatch(huge))
                .put("huge", (call, rows) -> count(rows))
                .build();
        FlightClient client = FlightClient.of(connect(start(service.bindService())));

        assertStatus(Status.Code.RESOURCE_EXHAUSTED, () -> count(client.get("huge")), FIX);
        assertStatus(Status.Code.RESOURCE_EXHAUSTED, () -> client.put("huge", oneBatch(huge)), FIX);
        assertStatus(
                Status.Code.CANCELLED,
                () -> client.put(
                        "huge",
                        ArrowStream.of(
                                SizesTest_NoteArrow.export(List.of(new Note(0, null, List.of()))),
                                SizesTest_NoteArrow.export(huge))),
                FIX);

        int port = start(server().maxInboundMessageSize(6 << 20).addService(service))
                .getPort();
        FlightClient raised = FlightClient.of(
                keep(channel(port).maxInboundMessageSize(6 << 20).build()));
        assertThat(notes(raised.get("huge")).equals(huge)).isTrue();
        assertThat(raised.put("huge", oneBatch(huge))).isEqualTo(1);
    }

    /** The refusal races with the handler's thread, so each kind of call is made many times. */
    @Test
    void aMessagePastTheLimitSparesTheOtherCallsOfItsConnection() {
        AtomicLong patience = new AtomicLong();
        FlightService service = FlightService.builder()
                .get("feed", Feed.FIELD, call -> new Feed().stream())
                .put("notes", (call, rows) -> count(rows))
                .put("hasty", (call, rows) -> {
                    Thread reader = Thread.ofPlatform().start(new FutureTask<>(() -> count(rows)));
                    reader.join(Duration.ofNanos(patience.addAndGet(5000)));
                    throw Status.DEADLINE_EXCEEDED.asException();
                })
                .exchange("echo", (call, rows) -> rows)
                .build();
        int port =
                start(server().maxInboundMessageSize(1000).addService(service)).getPort();
        FlightClient client = FlightClient.of(connect(port));
        List<Note> large = List.of(new Note(1, "x".repeat(200_000), List.of()));

        try (ArrowStream bystander = client.get("feed")) {
            for (int i = 0; i < 100; i++) {
                assertStatus(Status.Code.RESOURCE_EXHAUSTED, () -> client.put("notes", oneBatch(large)), FIX);
                assertFails(Code.STREAM, () -> client.put("hasty", oneBatch(large)));
                assertStatus(Status.Code.NOT_FOUND, () -> client.put("absent", oneBatch(large)));
                assertStatus(Status.Code.RESOURCE_EXHAUSTED, () -> client.getTicket(new byte[200_000]), FIX);
                assertStatus(Status.Code.CANCELLED, () -> count(client.exchange("echo", oneBatch(large))));
                bystander.next().close();
            }
        }
    }

    @Test
    void aMessageThatInflatesPastTheLimitIsRefusedAndNotPassedOver() {
        List<Note> huge = List.of(new Note(1, "x".repeat(5 << 20), List.of()));
        CompletableFuture<Throwable> seenByHandler = new CompletableFuture<>();
        FlightClient client = serve(FlightService.builder()
                        .put("huge", (call, rows) -> seenByHandler.complete(catchThrowable(() -> count(rows)))))
                .withOptions(CallOptions.DEFAULT.withCompression("gzip"));

        Throwable seenByClient = catchThrowable(() -> client.put("huge", oneBatch(huge)));

        assertThat(seenByHandler.join()).hasMessageContaining(FIX);
        assertThat(seenByClient).hasMessageContainingAll("RESOURCE_EXHAUSTED", FIX);
    }

    @Test
    void aSlowClientHoldsTheServerBack() {
        Feed feed = new Feed();
        FlightClient client = serve(FlightService.builder().get("feed", Feed.FIELD, call -> feed.stream()));
        try (ArrowStream rows = client.get("feed")) {
            readSlowly(rows, feed);
        }
        eventually(feed::isClosed);
    }

    @Test
    void aSlowHandlerHoldsTheClientBack() {
        Feed feed = new Feed();
        FlightClient client = serve(FlightService.builder().put("feed", (call, rows) -> readSlowly(rows, feed)));

        assertStatus(Status.Code.ABORTED, () -> client.put("feed", feed.stream()), "before it had read all the rows");
        assertThat(feed.isClosed()).isTrue();
    }

    @Test
    void aSlowClientHoldsItsOwnExchangeBack() {
        Feed feed = new Feed();
        FlightClient client = serve(FlightService.builder().exchange("echo", (call, rows) -> rows));
        try (ArrowStream rows = client.exchange("echo", feed.stream())) {
            rows.next().close();
            awaitStandstill(feed);
            assertThat(feed.taken.get() * Feed.BATCH_BYTES).isLessThan(2 * IN_FLIGHT);
        }
        eventually(feed::isClosed);
    }

    private static void readSlowly(ArrowStream rows, Feed feed) {
        for (int read = 1; read <= 100; read++) {
            rows.next().close();
            if (read % 50 == 0) {
                awaitStandstill(feed);
            }
            assertThat((feed.taken.get() - read) * Feed.BATCH_BYTES).isLessThan(IN_FLIGHT);
        }
    }

    private static void awaitStandstill(Feed feed) {
        eventually(() -> {
            long before = feed.taken.get();
            pause(Duration.ofMillis(150));
            return feed.taken.get() == before;
        });
    }

    @Test
    @Tag("slow")
    @Timeout(600)
    void tenGigabytesReachASlowClientInFlatMemory() throws IOException {
        Feed feed = new Feed();
        FlightClient client = serve(FlightService.builder().get("feed", Feed.FIELD, call -> feed.stream()));
        long batchesPerGigabyte = (1L << 30) / Feed.BATCH_BYTES;
        List<Long> resident = new ArrayList<>();
        try (ArrowStream rows = client.get("feed")) {
            for (long read = 1, peak = 0; read <= 10 * batchesPerGigabyte; read++) {
                rows.next().close();
                if (read % 16 == 0) {
                    pause(Duration.ofMillis(10));
                }
                peak = Math.max(peak, ArrowMemory.liveBytes());
                assertThat((feed.taken.get() - read) * Feed.BATCH_BYTES).isLessThan(IN_FLIGHT);
                if (read % batchesPerGigabyte == 0) {
                    resident.add(residentMegabytes());
                    System.out.printf(
                            "%d GB: %d MB resident, at most %d KB of Arrow memory%n",
                            resident.size(), resident.getLast(), peak >> 10);
                    assertThat(peak).isLessThan(IN_FLIGHT);
                }
            }
        }
        // By the second gigabyte the JIT and the heap have settled.
        assertThat(resident.getLast()).isLessThan(resident.get(1) + 256);
    }

    private static long residentMegabytes() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/status")).stream()
                        .filter(line -> line.startsWith("VmRSS:"))
                        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                        .sum()
                >> 10;
    }
}
