package dev.arrowsmith.adbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.arrowsmith.ArrowException.Code;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

abstract class UpsertContract extends Contract {
    private static final TableName ITEMS = TableName.of("items");

    UpsertContract(Peer peer) {
        super(peer);
    }

    @BeforeEach
    void fill() {
        db.execute(
                "CREATE TABLE items (id BIGINT PRIMARY KEY, name TEXT CHECK (name <> 'bad'), note TEXT DEFAULT 'new')");
        append("items", rowsOf("SELECT i AS id, 'old' AS name, 'kept' AS note FROM range(100, 120) t(i)"));
    }

    @Test
    void updatesAndInsertsAndKeepsOtherColumns() {
        assertThat(db.upsert(ITEMS, Item.stream(101, 3000), "ID")).isEqualTo(2899);
        assertThat(items("items"))
                .startsWith(new Item(100, "old"))
                .endsWith(Item.range(101, 3000).toArray(Item[]::new));
        assertThat(count("items WHERE note = 'kept'")).isEqualTo(20);
        assertThat(count("items WHERE note = 'new'")).isEqualTo(2880);
    }

    @Test
    void aKeyMayHaveSeveralColumnsOrAllAndNeedsNoIndex() {
        db.ingest("pairs", rowsOf("FROM (VALUES (1, 'a', 10), (1, 'b', 20)) t(n, \"a \"\"b\", first)"));
        TableName pairs = TableName.of("pairs");
        db.upsert(pairs, rowsOf("FROM (VALUES (1, 'b', 21), (2, 'b', 30)) t(n, \"a \"\"b\", first)"), "n", "a \"b");
        db.upsert(pairs, rowsOf("SELECT unnest([2, 3]) AS n"), "n");
        assertThat(db.upsert(pairs, rowsOf("SELECT 1 AS n WHERE false"), "n")).isZero();
        assertThat(db.queryValue(long.class, "SELECT sum(first) FROM pairs")).isEqualTo(61);
        assertThat(count("pairs")).isEqualTo(4);
    }

    @Test
    void aBadKeyIsRefused() {
        assertRefused(
                Code.VALUE, "id", 3, () -> db.upsert(ITEMS, rowsOf("SELECT unnest([5, 100, 6, 100, 5]) id"), "id"));
        assertRefused(Code.NULL, "id", 1, () -> db.upsert(ITEMS, rowsOf("SELECT unnest([5, NULL]) id"), "id"));
        assertRefused(Code.TYPE, "code", -1, () -> db.upsert(ITEMS, Item.stream(0, 1), "code"));
        assertThatIllegalArgumentException().isThrownBy(() -> db.upsert(ITEMS, Item.stream(0, 1)));
        assertFails(Code.STREAM, () -> db.upsert(TableName.of("nonesuch"), Item.stream(0, 1), "id"), "nonesuch");
        assertUnchanged();
    }

    @Test
    void keysAreComparedAsTheTableStoresThem() {
        db.execute("CREATE TABLE codes (k TEXT PRIMARY KEY, arrowsmith_0 TEXT)");
        db.execute("INSERT INTO codes VALUES ('007', 'old'), ('7.0', 'old')");

        db.upsert(TableName.of("codes"), rowsOf("SELECT 7 AS k, 'new' AS arrowsmith_0"), "k");

        assertThat(count("codes WHERE arrowsmith_0 = 'old'")).isEqualTo(2);
        assertThat(count("codes WHERE k = '7'")).isOne();
        assertRefused(Code.VALUE, "id", 1, () -> db.upsert(ITEMS, rowsOf("SELECT unnest(['1', '01']) id"), "id"));
    }

    @Test
    void keysAreComparedByTheTablesCollation() {
        if (peer == Peer.POSTGRESQL) {
            db.execute("CREATE COLLATION nocase (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
        }
        db.execute("CREATE TABLE names (k TEXT COLLATE NOCASE)");

        assertRefused(
                Code.VALUE,
                "k",
                2,
                () -> db.upsert(TableName.of("names"), rowsOf("SELECT unnest(['a', 'b', 'A']) k"), "k"));
    }

    @Test
    void isAllOrNothing() {
        RuntimeException failure = new IllegalStateException("the source broke");
        assertThatThrownBy(() -> db.upsert(ITEMS, Item.failingWith(failure), "id"))
                .isSameAs(failure);
        // The update succeeds before the insert fails.
        List<Item> rows = List.of(new Item(100, "fine"), new Item(1, "bad"));
        assertFails(Code.STREAM, () -> db.upsert(ITEMS, ItemArrow.exportStream(rows), "id"), "constraint");
        assertFails(Code.STREAM, () -> db.upsert(ITEMS, Item.interruptedBy(db::cancel), "id"), "cancelled");
        Transaction undone = db.begin();
        db.upsert(ITEMS, Item.stream(0, 200), "id");
        undone.close();
        assertUnchanged();
    }

    @Test
    void aCancelAtAnyMomentLeavesAllOrNothing() {
        for (int delay = 0; delay < 60; delay += 3) {
            CompletableFuture<Void> cancel = CompletableFuture.runAsync(
                    db::cancel, CompletableFuture.delayedExecutor(delay, TimeUnit.MILLISECONDS));
            Throwable failure = catchThrowable(() -> db.upsert(ITEMS, Item.stream(100, 3000), "id"));
            cancel.join();
            if (failure == null) {
                assertThat(items("items")).isEqualTo(Item.range(100, 3000));
                db.execute("DELETE FROM items WHERE id >= 120");
                db.execute("UPDATE items SET name = 'old'");
            } else {
                assertThat(failure).hasMessageContaining("cancelled");
            }
            assertUnchanged();
        }
    }

    private void assertUnchanged() {
        assertThat(items("items")).hasSize(20).allMatch(item -> "old".equals(item.name()));
    }
}
