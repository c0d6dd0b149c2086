package dev.arrowsmith.adbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
abstract class CancelContract extends Contract {
    /** Takes hours to give its only row. */
    private static final String ENDLESS =
            "SELECT sum(a.id * b.id + c.id * d.id) FROM items a, items b, items c, items d";

    private static final String WIDE = "SELECT a.id, a.name FROM items a, items b, items c";

    CancelContract(Peer peer) {
        super(peer);
    }

    @BeforeEach
    void fill() {
        db.ingest("items", Item.stream(0, 1000));
    }

    @ParameterizedTest
    @ValueSource(strings = {"cancel", "interrupt", "interrupt a virtual thread", "close"})
    void aLongQueryEndsWithinASecond(String how) throws InterruptedException {
        assumeFalse(peer == Peer.SQLITE, "SQLite's driver cannot cancel");
        CompletableFuture<Throwable> outcome = new CompletableFuture<>();
        AtomicBoolean flag = new AtomicBoolean();
        Thread reader = (how.contains("virtual") ? Thread.ofVirtual() : Thread.ofPlatform()).start(() -> {
            Throwable failure = catchThrowable(() -> db.queryValue(Double.class, ENDLESS));
            flag.set(Thread.currentThread().isInterrupted());
            outcome.complete(failure);
        });
        assertThat(reader.join(Duration.ofMillis(500))).isFalse();
        switch (how) {
            case "cancel" -> db.cancel();
            case "close" -> Thread.ofPlatform().start(db::close);
            default -> reader.interrupt();
        }
        assertThat(reader.join(Duration.ofSeconds(1))).isTrue();
        assertThat(outcome.join()).isInstanceOfSatisfying(ArrowException.class, e -> {
            assertThat(e).hasMessageContaining(how.equals("close") ? "closed" : "cancelled");
            assertThat(e.code()).isEqualTo(Code.STREAM);
        });
        assertThat(flag.get()).isEqualTo(how.startsWith("interrupt"));
        if (!how.equals("close")) {
            assertThat(count("items")).isEqualTo(1000);
        }
    }

    @Test
    void aStreamingResultFailsAtItsNextBatch() {
        try (ArrowStream result = db.query(WIDE)) {
            result.next().close();
            db.cancel();
            assertFails(Code.STREAM, result::next, "cancelled");
        }
        assertThat(count("items")).isEqualTo(1000);
    }

    @Test
    void aCancelWithNoCallHasNoEffect() {
        try (Transaction transaction = db.begin()) {
            db.cancel();
            db.execute("DELETE FROM items");
            db.cancel();
            transaction.commit();
        }
        assertThat(count("items")).isZero();
        db.close();
        db.cancel();
    }

    @Test
    void anInterruptedThreadStartsNothingButCanRollBack() {
        Transaction transaction = db.begin();
        db.execute("DELETE FROM items");
        Thread.currentThread().interrupt();
        try {
            assertFails(Code.STREAM, () -> db.execute("DROP TABLE items"), "interrupt");
            transaction.close();
            assertFails(Code.STREAM, () -> append("items", Item.stream(0, 5)), "interrupt");
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(count("items")).isEqualTo(1000);
    }

    @Test
    void aCallThatRacesWithCancelsIsDoneExactlyIfItSaysSo() {
        AtomicBoolean stop = new AtomicBoolean();
        CompletableFuture<Void> cancels = cancelUntil(stop, db);
        long added = 0;
        int cancelled = 0;
        try {
            for (int call = 0; call < 400; call++) {
                try {
                    switch (call % 4) {
                        case 0 -> added += db.ingest("items", Item.stream(0, 1 + call % 3), IngestMode.APPEND);
                        case 1 -> assertThat(count("items")).isEqualTo(1000 + added);
                        default -> {
                            db.execute("INSERT INTO items VALUES ($1, NULL)", call);
                            added++;
                        }
                    }
                } catch (ArrowException e) {
                    assertThat(e).hasMessageContaining("cancelled");
                    cancelled++;
                }
            }
        } finally {
            stop.set(true);
            cancels.join();
        }
        assertThat(cancelled).isBetween(1, 399);
        assertThat(count("items")).isEqualTo(1000 + added);
    }

    @Test
    void cancelsMayRaceWithClose() {
        String location = peer.create(folder);
        for (int round = 0; round < 15; round++) {
            Adbc racing = peer.open(location);
            AtomicBoolean stop = new AtomicBoolean();
            CompletableFuture<Void> cancels = cancelUntil(stop, racing);
            CompletableFuture<Void> close = CompletableFuture.runAsync(
                    racing::close, CompletableFuture.delayedExecutor(round, TimeUnit.MILLISECONDS));
            while (!close.isDone()) {
                try {
                    assertThat(racing.queryValue(int.class, "SELECT 7")).isEqualTo(7);
                } catch (ArrowException e) {
                    assertThat(e).hasMessageFindingMatch("cancelled|closed");
                }
            }
            close.join();
            stop.set(true);
            cancels.join();
            assertFails(Code.STATE, () -> racing.execute("SELECT 1"), "closed");
        }
    }

    private static CompletableFuture<Void> cancelUntil(AtomicBoolean stop, Adbc target) {
        Random random = new Random(15);
        return CompletableFuture.runAsync(
                () -> {
                    while (!stop.get()) {
                        target.cancel();
                        LockSupport.parkNanos(random.nextInt(1 << random.nextInt(16, 25)));
                    }
                },
                task -> Thread.ofPlatform().start(task));
    }
}
