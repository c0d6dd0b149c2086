package dev.arrowsmith.adbc;

import static dev.arrowsmith.adbc.IngestMode.APPEND;
import static dev.arrowsmith.adbc.IngestMode.REPLACE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.array.Int64Rank1;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawArrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

abstract class IngestContract extends Contract {
    private final RuntimeException failure = new IllegalStateException("the source broke");

    IngestContract(Peer peer) {
        super(peer);
    }

    @Test
    void createsAppendsAndReplaces() {
        assertThat(db.ingest("items", Item.stream(0, 5000))).isEqualTo(5000);
        assertThat(db.ingest("items", Item.stream(5000, 5001), APPEND)).isEqualTo(1);
        assertThat(db.ingest("items", Item.stream(5001, 7500), APPEND)).isEqualTo(2499);
        assertThat(items("items")).isEqualTo(Item.range(0, 7500));
        assertThat(text("SELECT name AS value FROM items WHERE id = 4321")).isEqualTo("naïve 4321");

        db.ingest("items", Item.stream(1, 3), REPLACE);
        assertThat(items("items")).isEqualTo(Item.range(1, 3));
    }

    @Test
    void anEmptyStreamCreatesAnEmptyTable() {
        assertThat(db.ingest("items", Item.stream(0, 0), REPLACE)).isZero();
        assertThat(text("SELECT CAST(count(name) AS TEXT) AS value FROM items")).isEqualTo("0");
    }

    @Test
    void emptyStringsAreNotNull() {
        List<Item> rows = List.of(new Item(1, ""), new Item(2, null));
        db.ingest("items", ItemArrow.exportStream(rows));
        assertThat(items("items")).isEqualTo(rows);
    }

    @Test
    void createNeedsANewTableAndAppendAnOldOne() {
        assertFails(Code.STREAM, () -> db.ingest("items", Item.stream(0, 3), APPEND), "items");
        db.ingest("items", Item.stream(0, 3));
        assertFails(Code.STREAM, () -> db.ingest("items", Item.stream(3, 6)), "already exists");
        assertThat(items("items")).isEqualTo(Item.range(0, 3));
    }

    @Test
    void appendMatchesByNameAndConvertsByValue() {
        db.execute("CREATE TABLE items (note TEXT DEFAULT 'none', name TEXT, id DOUBLE PRECISION)");
        db.ingest("items", Item.stream(0, 10), APPEND);
        assertThat(items("items")).isEqualTo(Item.range(0, 10));
        assertThat(text("SELECT min(note) AS value FROM items")).isEqualTo("none");
    }

    @Test
    void aBrokenConstraintInTheLastRowFailsTheAppend() {
        db.execute("CREATE TABLE items (id BIGINT PRIMARY KEY, name TEXT)");
        db.ingest("items", Item.stream(2999, 3000), APPEND);
        assertFails(Code.STREAM, () -> db.ingest("items", Item.stream(0, 3000), APPEND), "constraint");
        assertThat(items("items")).isEqualTo(Item.range(2999, 3000));
    }

    @Test
    void aFailingSourceCreatesNothing() {
        assertThatThrownBy(() -> db.ingest("items", Item.failingWith(failure))).isSameAs(failure);
        assertNoTable("items");
    }

    @ParameterizedTest
    @EnumSource(names = {"APPEND", "REPLACE"})
    void aFailingSourceKeepsTheOldTable(IngestMode mode) {
        db.ingest("items", Item.stream(0, 3));
        assertThatThrownBy(() -> db.ingest("items", Item.failingWith(failure), mode))
                .isSameAs(failure);
        assertThat(items("items")).isEqualTo(Item.range(0, 3));
        assertThat(db.ingest("items", Item.stream(3, 5), mode)).isEqualTo(2);
    }

    @Test
    void aSourcesErrorRollsBackToo() {
        Error error = new StackOverflowError();
        ArrowStream rows = Item.interruptedBy(() -> {
            throw error;
        });
        assertThatThrownBy(() -> db.ingest("items", rows)).isSameAs(error);
        assertNoTable("items");
    }

    @Test
    void aSourceThatFailsAsItClosesCreatesNothing() {
        Stream<Item> rows = Item.range(0, 3).stream().onClose(() -> {
            throw failure;
        });
        assertThatThrownBy(() -> db.ingest("items", ItemArrow.exportStream(rows)))
                .isSameAs(failure);
        assertNoTable("items");
    }

    @Test
    void aFailingQueryOfAnotherDatabaseCreatesNothing() {
        try (Adbc other = Peer.DUCKDB.connect(folder)) {
            ArrowStream rows = other.query("SELECT if(i < 900000, i, error('late fault')) id FROM range(1000000) t(i)");
            assertFails(Code.STREAM, () -> db.ingest("items", rows), "late fault");
        }
        assertNoTable("items");
    }

    @Test
    void slicedBatchesArriveRight() {
        try (ArrowData all = ItemArrow.export(Item.range(0, 30))) {
            db.ingest("items", ArrowStream.of(all.slice(0, 2), all.slice(2, 0), all.slice(2, 9), all.slice(11, 9)));
        }
        assertThat(items("items")).isEqualTo(Item.range(0, 20));
    }

    @Test
    void aBareColumnIsRefused() {
        ArrowStream column = ArrowStream.of(Int64Rank1.export(new long[] {1}));
        assertFails(Code.TYPE, () -> db.ingest("items", column), "ArrowData.batch");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a.b",
                "say \"hi\"",
                "it's",
                "back\\'slash\\",
                "x\"; DROP TABLE kept; --",
                "select",
                "Größe %s $1 ?"
            })
    void namesStayText(String name) {
        db.ingest("kept", Item.stream(0, 1));
        db.ingest(name, Item.stream(0, 9));
        db.ingest(name, Item.stream(0, 2), REPLACE);
        db.ingest(name, Item.stream(2, 4), APPEND);
        assertThat(items(name)).isEqualTo(Item.range(0, 4));

        for (IngestMode mode : List.of(IngestMode.CREATE, APPEND)) {
            db.ingest("wide", ArrowStream.of(ArrowData.batch(List.of(name), Int64Rank1.export(new long[] {4}))), mode);
        }
        assertThat(text("SELECT CAST(sum(" + quote(name) + ") AS TEXT) AS value FROM wide"))
                .isEqualTo("8");
        assertThat(items("kept")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "items\0more", "items\uD800"})
    void namesThatCWouldChangeAreRefused(String name) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> db.ingest(name, Item.stream(0, 2)))
                .withMessageStartingWith("The table name");
        assertNoTable("items");
    }

    @Test
    void theSourceCannotUseTheConnectionFromAnyThread() {
        List<Runnable> uses = List.of(
                () -> db.execute("CREATE TABLE other (id INT)"),
                () -> db.query("SELECT 1").close(),
                () -> db.ingest("other", Item.stream(0, 1)),
                () -> db.begin().close(),
                db::close);
        for (Runnable use : uses) {
            assertFails(Code.STATE, () -> db.ingest("items", Item.interruptedBy(use)), "busy with an ingest");
            Runnable elsewhere = () -> CompletableFuture.runAsync(() -> assertFails(Code.STATE, use::run, "busy"))
                    .orTimeout(30, TimeUnit.SECONDS)
                    .join();
            assertThat(db.ingest("done", Item.interruptedBy(elsewhere), REPLACE))
                    .isEqualTo(50);
        }
        assertNoTable("items");
        assertNoTable("other");
    }

    @Test
    void appendMatchesNamesAsImportDoes() {
        db.execute("CREATE TABLE users (user_id BIGINT, \"Full Name\" TEXT)");
        append("users", rowsOf("SELECT 'Ada' AS fullName, 7::BIGINT AS userId"));
        assertThat(text("SELECT \"Full Name\" AS value FROM users WHERE user_id = 7"))
                .isEqualTo("Ada");

        assertRefused(Code.TYPE, "age", -1, () -> append("users", rowsOf("SELECT 1 AS age")));
        assertFails(Code.TYPE, () -> append("users", rowsOf("SELECT 1 AS age")), "[user_id, Full Name]");
        assertFails(Code.TYPE, () -> append("users", rowsOf("SELECT 1 AS userId, 2 AS \"user id\"")), "ambiguous");
        assertThat(count("users")).isOne();
    }

    @Test
    void noNameIsReservedForStaging() {
        db.execute("CREATE TABLE \"arrowsmith staged rows\" (name TEXT, id DOUBLE PRECISION)");
        append("arrowsmith staged rows", Item.stream(0, 5));
        assertThat(items("arrowsmith staged rows")).isEqualTo(Item.range(0, 5));
    }

    @Test
    void aTemporaryTableTakesAppendsAndHidesNoNewTable() {
        db.execute("CREATE TEMPORARY TABLE items (id BIGINT, name TEXT)");
        append("items", Item.stream(0, 2));
        assertFails(Code.STATE, () -> db.ingest("items", Item.stream(5, 9)), "temporary");
        assertFails(Code.STATE, () -> db.ingest("items", Item.stream(5, 9), REPLACE), "temporary");
        assertThat(items("items")).isEqualTo(Item.range(0, 2));
    }

    @Test
    void anEmptyColumnNameIsRefused() {
        ArrowData batch = ArrowData.batch(List.of(""), Int64Rank1.export(new long[] {4}));
        assertFails(Code.TYPE, () -> db.ingest("items", ArrowStream.of(batch)), "empty name");
        assertNoTable("items");
    }

    @Test
    void anIntegerThatAFloatColumnWouldRoundIsRefused() {
        db.execute("CREATE TABLE items (id DOUBLE PRECISION, name TEXT)");
        assertRefused(Code.VALUE, "id", 1, () -> append("items", Item.stream(1L << 53, (1L << 53) + 2)));
        assertThat(count("items")).isZero();
    }

    @Test
    void everyModeWritesToASchema() {
        String schema = "o.ther\" " + UUID.randomUUID();
        db.execute((peer == Peer.SQLITE ? "ATTACH ':memory:' AS " : "CREATE SCHEMA ") + quote(schema));
        db.ingest("items", Item.stream(0, 1));
        TableName table = TableName.of(schema, "items");
        db.ingest(table, Item.stream(1, 2));
        db.ingest(table, Item.stream(2, 3), REPLACE);
        db.ingest(table, Item.stream(3, 4), APPEND);
        db.upsert(table, Item.stream(3, 5), "id");
        assertThat(read(db.query("SELECT * FROM " + table + " ORDER BY id"))).isEqualTo(Item.range(2, 5));
        assertThat(items("items")).isEqualTo(Item.range(0, 1));

        TableName elsewhere = TableName.of("nonesuch", schema, "items");
        assertThatThrownBy(() -> db.ingest(elsewhere, Item.stream(0, 1), REPLACE))
                .hasMessageContaining("nonesuch");
        if (peer != Peer.SQLITE) {
            TableName full = TableName.of(db.queryValue(String.class, "SELECT current_database()"), schema, "items");
            db.ingest(full, Item.stream(7, 8), REPLACE);
            db.ingest(full, Item.stream(8, 9), APPEND);
            assertThat(read(db.query("SELECT * FROM " + table + " ORDER BY id")))
                    .isEqualTo(Item.range(7, 9));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBatchThatIsLongWithoutBytesCanBeCancelled(boolean inRuns) {
        long length = 1_000_000_000_000_000L;
        RawArray column = inRuns
                ? RawArray.of("+r", length)
                        .children(
                                RawArrays.numbers("l", length).name("run_ends").flags(0),
                                RawArrays.numbers("l", 7).name("values"))
                : RawArrays.nulls(length);
        ArrowStream rows = ArrowStream.of(RawArrays.struct(column.name("v")).toData());
        // A cancel that comes before the call has no effect, so it is repeated.
        try (ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor()) {
            var _ = timer.scheduleWithFixedDelay(db::cancel, 500, 500, TimeUnit.MILLISECONDS);
            assertFails(Code.STREAM, () -> db.ingest("t", rows), "cancelled");
        }
        assertNoTable("t");
    }

    @Test
    void aLongBatchArrivesInPieces() {
        long[] numbers = LongStream.range(0, (1 << 20) + 5).toArray();
        db.ingest("t", ArrowStream.of(ArrowData.batch(List.of("v"), Int64Rank1.export(numbers))));
        assertThat(db.queryValue(long.class, "SELECT sum(v) FROM t"))
                .isEqualTo(LongStream.of(numbers).sum());
    }

    @Test
    void aVirtualThreadsSourceRunsOnThatThread() throws Exception {
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            threads.submit(() -> {
                        Thread own = Thread.currentThread();
                        db.ingest(
                                "items",
                                Item.interruptedBy(
                                        () -> assertThat(Thread.currentThread()).isSameAs(own)));
                        assertThatThrownBy(() -> append("items", Item.failingWith(failure)))
                                .isSameAs(failure);
                        assertFails(
                                Code.STREAM, () -> append("items", Item.interruptedBy(own::interrupt)), "interrupt");
                    })
                    .get();
        }
        assertThat(items("items")).isEqualTo(Item.range(100, 150));
    }
}
