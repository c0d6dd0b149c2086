package dev.arrowsmith.adbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ArrowStream;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

abstract class QueryContract extends Contract {
    private static final int ROWS = 300_000;

    /** More than any driver fetches ahead. */
    private static final String LARGE =
            "SELECT a.id * 600 + b.id AS id, '" + "x".repeat(60) + "' AS name FROM items a, items b WHERE a.id < 500";

    QueryContract(Peer peer) {
        super(peer);
    }

    @BeforeEach
    void fill() {
        db.ingest("items", Item.stream(0, 600));
    }

    @Test
    void aSecondStatementLeavesAnOpenResultWhole() {
        ArrowStream unread = db.query(LARGE);
        ArrowStream begun = db.query(LARGE);
        try (ArrowData first = begun.next()) {
            db.execute("DROP TABLE items");
            assertThat(first.length()).isLessThan(ROWS);
            assertThat(read(begun)).hasSize(ROWS - (int) first.length());
        }
        assertThat(read(unread).stream().mapToLong(Item::id).sum()).isEqualTo(ROWS * (ROWS - 1L) / 2);
    }

    @Test
    void aQueryCanFeedItsOwnConnection() {
        assertThat(db.ingest("copied", db.query(LARGE))).isEqualTo(ROWS);
        assertThat(text("SELECT CAST(count(DISTINCT id) AS TEXT) AS value FROM copied"))
                .isEqualTo("" + ROWS);
        db.ingest("items", db.query("SELECT * FROM items WHERE id < 5"), IngestMode.REPLACE);
        assertThat(items("items")).isEqualTo(Item.range(0, 5));
    }

    @Test
    void aResultThatIsClosedEarlyFreesTheConnection() {
        try (ArrowStream result = db.query(LARGE)) {
            result.next().close();
        }
        assertThat(items("items")).hasSize(600);
    }

    @Test
    void aLateErrorReachesItsOwnReader() {
        ArrowStream failing = db.query(FAILS_LATE);
        assertThat(items("items")).hasSize(600);
        assertThatThrownBy(() -> read(failing))
                .isInstanceOf(ArrowException.class)
                .hasMessageFindingMatch("(?i)overflow|out of range")
                .hasCauseInstanceOf(SQLException.class);
    }

    @Test
    void closeEndsOpenQueriesAndKeepsTheirBatches() {
        try (ArrowStream fetched = db.query("SELECT * FROM items ORDER BY id");
                ArrowStream unread = db.query("SELECT * FROM items");
                ArrowStream running = db.query(LARGE)) {
            ArrowData batch = fetched.next();
            db.close();
            assertThat(ItemArrow.importRows(batch)).isEqualTo(Item.range(0, 600));
            assertThat(fetched.next()).isNull();
            assertFails(Code.STATE, unread::next, "connection was closed");
            assertFails(Code.STATE, running::next, "connection was closed");
        }
        assertFails(Code.STATE, () -> db.execute("SELECT 1"), "closed");
        assertFails(Code.STATE, () -> db.ingest("late", Item.stream(0, 1)), "closed");
    }

    @Test
    void aResultThatWasMovedOutFailsAfterClose() {
        try (ArrowStream consumers = ArrowStream.allocate()) {
            try (ArrowStream result = db.query(LARGE)) {
                result.moveTo(consumers.address());
            }
            consumers.next().close();
            db.close();
            assertThatThrownBy(consumers::next).hasMessageContaining("connection was closed");
        }
    }

    @Test
    void aResultWithNoRowsOrOnlyNullsImports() {
        assertThat(read(db.query("SELECT * FROM items WHERE id < 0"))).isEmpty();
        assertThat(read(db.query("SELECT * FROM items WHERE id = 3"))).containsExactly(new Item(3, null));
    }

    @Test
    void threadsTakeTurns() {
        List<List<Item>> results = IntStream.range(0, 20)
                .parallel()
                .mapToObj(turn -> items("items"))
                .toList();
        assertThat(results).containsOnly(Item.range(0, 600));
    }

    @Test
    void anErrorHasTheDriversText() {
        assertThatThrownBy(() -> db.query("SELECT nonesuch FROM items"))
                .hasMessageContaining("nonesuch")
                .hasCauseInstanceOf(SQLException.class);
        assertFails(Code.STREAM, () -> db.execute("SELEKT 1"), "SELEKT");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "'); DROP TABLE items; --", "\"a\".b \\ $2 ? %s", "größe 😀"})
    void parametersStayText(String name) {
        db.execute("INSERT INTO items VALUES ($1, $2)", 600, name);
        db.execute("INSERT INTO items VALUES ($1, $2)", 601L, null);
        assertThat(items("items")).hasSize(602).endsWith(new Item(600, name), new Item(601, null));
    }

    @Test
    void aNulIsKeptOrRefusedButNeverCutsText() {
        Runnable insert = () -> db.execute("INSERT INTO items VALUES (600, $1)", "a\0b");
        if (peer == Peer.POSTGRESQL) {
            assertFails(Code.STREAM, insert::run, "0x00");
        } else {
            insert.run();
            assertThat(text("SELECT hex(name) AS value FROM items WHERE id = $1", 600))
                    .isEqualTo("610062");
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> db.execute("DELETE FROM items\0 WHERE id = 1"))
                .withMessage("The SQL has a NUL character at index 17");
    }

    @Test
    void aMissingParameterFails() {
        assertThatThrownBy(() -> db.execute("INSERT INTO items VALUES ($1, $2)", 600))
                .isInstanceOf(ArrowException.class);
        assertThat(items("items")).hasSize(600);
    }

    @Test
    void executeMeetsALateError() {
        assertThatThrownBy(() -> db.execute(FAILS_LATE)).hasMessageFindingMatch("(?i)overflow|out of range");
    }

    @Test
    void aResultIsReleasedWithoutWaitingForALaterStatement() {
        ArrowStream earlier = db.query("SELECT * FROM items");
        db.ingest(
                "more",
                Item.interruptedBy(() -> CompletableFuture.runAsync(earlier::close)
                        .orTimeout(30, TimeUnit.SECONDS)
                        .join()));
        ArrowStream running = db.query(LARGE);
        CompletableFuture<Void> release = CompletableFuture.runAsync(running::close);
        assertThat(count("more")).isEqualTo(50);
        release.join();
    }

    @Test
    void aResultThatNobodyCanReachIsReleased() throws InterruptedException {
        long before = ArrowMemory.liveBytes();
        for (int i = 0; i < 3; i++) {
            assertThat(ItemArrow.importStream(db.query(LARGE)).findFirst()).isPresent();
        }
        for (int i = 0; i < 200 && ArrowMemory.liveBytes() > before; i++) {
            System.gc();
            Thread.sleep(50);
        }
        assertThat(ArrowMemory.liveBytes()).isEqualTo(before);
        assertThat(count("items")).isEqualTo(600);
    }
}
