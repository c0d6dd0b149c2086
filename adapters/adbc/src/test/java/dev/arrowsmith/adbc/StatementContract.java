package dev.arrowsmith.adbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Counts, single values, prepared statements and lists as parameters. */
abstract class StatementContract extends Contract {
    StatementContract(Peer peer) {
        super(peer);
    }

    @BeforeEach
    void fill() {
        db.execute("CREATE TABLE items (id BIGINT PRIMARY KEY, name TEXT)");
        append("items", Item.stream(0, 10));
    }

    @Test
    void updateCountsChangedRowsOrSaysThatItCannot() {
        assertThat(db.update("UPDATE items SET name = $1 WHERE id < $2", "x", 4))
                .isEqualTo(counted(4));
        assertThat(db.update("CREATE TABLE other (id INT)")).isEqualTo(-1);
        assertThat(db.update("DELETE FROM items WHERE id > $1", 99)).isEqualTo(counted(0));
        assertThat(db.update("DELETE FROM items WHERE id > 7")).isEqualTo(counted(2));
        assertThat(db.update("DELETE FROM items WHERE id < $1 RETURNING id", 3)).isEqualTo(3);
        assertThat(db.update("SELECT * FROM items WHERE id > $1", 0)).isEqualTo(-1);
        assertThat(count("items")).isEqualTo(5);
    }

    @Test
    void aValueIsReadByTheRulesOfImport() {
        assertThat(db.queryValue(String.class, "SELECT name FROM items WHERE id = $1;", 2))
                .isEqualTo("naïve 2");
        assertThat(db.queryValue(String.class, "SELECT name FROM items WHERE id = 3 -- null"))
                .isNull();
        assertThat(db.queryValue(int.class, "SELECT sum(id) FROM items")).isEqualTo(45);
        assertThat(db.queryValue(BigDecimal.class, "SELECT 1.25")).isEqualByComparingTo("1.25");
        assertThat(db.queryValue(DayOfWeek.class, "SELECT 'MONDAY'")).isEqualTo(DayOfWeek.MONDAY);
        assertThat(db.queryValue(Long.class, "INSERT INTO items VALUES ($1, '') RETURNING id", 77))
                .isEqualTo(77);
        assertThat(count("items")).isEqualTo(11);

        assertFails(Code.NULL, () -> db.queryValue(long.class, "SELECT max(id) FROM items WHERE id < 0"), "null");
        assertFails(Code.VALUE, () -> db.queryValue(Byte.class, "SELECT 300"), "300");
        assertFails(Code.SHAPE, () -> db.queryValue(Long.class, "SELECT id FROM items"), "more than one row");
        assertFails(Code.SHAPE, () -> db.queryValue(Long.class, "SELECT id FROM items WHERE id < 0"), "no row");
        assertFails(Code.SHAPE, () -> db.queryValue(Long.class, "SELECT 1 AS a, 2 AS b"), "2 columns");
        assertThatIllegalArgumentException().isThrownBy(() -> db.queryValue(Item.class, "DELETE FROM items"));
        assertThat(count("items")).isEqualTo(11);
    }

    @Test
    void aPreparedQueryRunsAgainWhateverBecameOfItsLastResult() {
        ArrowStream last;
        try (Prepared from = db.prepare("SELECT * FROM items WHERE id >= $1 ORDER BY id")) {
            ArrowStream open = from.query(8);
            from.query(0).close();
            assertThat(read(from.query(5L))).isEqualTo(Item.range(5, 10));
            assertThatThrownBy(() -> read(from.query())).isInstanceOf(ArrowException.class);
            db.execute("DELETE FROM items WHERE id = 9");
            assertThat(read(open)).isEqualTo(Item.range(8, 10));
            last = from.query(7.0);
        }
        assertThat(read(last)).isEqualTo(Item.range(7, 9));
    }

    @Test
    void aPreparedUpdateSurvivesAFailureAndEndsWithItsConnection() {
        Prepared insert = db.prepare("INSERT INTO items VALUES ($1, $2)");
        assertThat(insert.update(10, null)).isEqualTo(counted(1));
        assertFails(Code.STREAM, () -> insert.update(10, "twin"), "constraint");
        insert.update(11, "naïve 11");
        assertThat(items("items")).isEqualTo(Item.range(0, 12));

        Prepared closed = db.prepare("DELETE FROM items");
        closed.close();
        closed.close();
        assertFails(Code.STATE, closed::update, "prepared statement is closed");
        db.close();
        assertFails(Code.STATE, () -> insert.updateAll(Item.stream(20, 22)), "closed");
        insert.close();
    }

    @Test
    void aChangeThatReturnsRowsFailsAlsoIfNobodyReadsThem() {
        String constraint = peer == Peer.DUCKDB ? "" : " DEFERRABLE INITIALLY DEFERRED";
        if (peer == Peer.SQLITE) {
            db.execute("PRAGMA foreign_keys = ON");
        }
        db.execute("CREATE TABLE parts (item BIGINT REFERENCES items (id)" + constraint + ")");

        for (String broken : List.of("items VALUES (1, '')", "parts VALUES (99)")) {
            assertThatThrownBy(() ->
                            db.query("INSERT INTO " + broken + " RETURNING *").close())
                    .isInstanceOf(ArrowException.class)
                    .hasMessageFindingMatch("constraint|failed on the server");
        }
        assertThat(db.queryValue(long.class, "INSERT INTO parts VALUES (9) RETURNING item"))
                .isEqualTo(9);
        assertThat(count("parts")).isOne();
    }

    @Test
    void aPreparedStatementFollowsItsTable() {
        db.execute("CREATE TABLE codes (v INT)");
        try (Prepared insert = db.prepare("INSERT INTO codes VALUES ($1)")) {
            insert.update("1");
            db.ingest("codes", rowsOf("SELECT '' v WHERE false"), IngestMode.REPLACE);
            insert.update("007");
        }
        assertThat(db.queryValue(String.class, "SELECT v FROM codes")).isEqualTo("007");
    }

    @Test
    void onlyOneStatementIsPrepared() {
        assertThatIllegalArgumentException().isThrownBy(() -> db.prepare("DELETE FROM items; SELECT 1"));
        assertThat(count("items")).isEqualTo(10);
    }

    @Test
    void updateAllRunsForEachRow() {
        try (Prepared insert = db.prepare("INSERT INTO items VALUES ($1, $2)");
                Prepared delete = db.prepare("DELETE FROM items WHERE id / 2 >= $1");
                ArrowData all = ItemArrow.export(Item.range(0, 40))) {
            assertThat(insert.updateAll(ArrowStream.of(all.slice(10, 5), all.slice(15, 25))))
                    .isEqualTo(counted(30));
            assertThat(insert.updateAll(Item.stream(0, 0))).isZero();
            assertThat(delete.updateAll(rowsOf("SELECT unnest([15, 99, 10]) half")))
                    .isEqualTo(counted(20));
        }
        assertThat(items("items")).isEqualTo(Item.range(0, 20));
    }

    @Test
    void updateAllIsAllOrNothing() {
        RuntimeException failure = new IllegalStateException("the source broke");
        try (Prepared insert = db.prepare("INSERT INTO items VALUES ($1, $2)")) {
            assertThatThrownBy(() -> insert.updateAll(Item.failingWith(failure)))
                    .isSameAs(failure);
            List<Item> twin = List.of(Item.of(20), Item.of(21), Item.of(4), Item.of(22));
            assertRefused(Code.STREAM, "", 2, () -> insert.updateAll(ItemArrow.exportStream(twin, 2)));
            assertFails(Code.STREAM, () -> insert.updateAll(Item.interruptedBy(db::cancel)), "cancelled");
            assertFails(Code.STATE, () -> insert.updateAll(Item.interruptedBy(insert::close)), "busy");
        }
        assertThat(items("items")).isEqualTo(Item.range(0, 10));
    }

    @Test
    void aCollectionOrArrayIsOneParameter() {
        try (Prepared byId = db.prepare("SELECT * FROM items WHERE id = ANY($1) ORDER BY id")) {
            for (Object ids : List.of(List.of(4L, 2L, 3L), new int[] {2, 3, 4}, new Short[] {2, null, 3, 4})) {
                assertThat(read(byId.query(ids))).isEqualTo(Item.range(2, 5));
            }
            assertThat(read(byId.query(Set.of()))).isEmpty();
            assertThatIllegalArgumentException().isThrownBy(() -> byId.query(List.of(1, "2")));
        }
        List<String> odd = List.of("a,b", "\"q\"", "back\\", "NULL", "{}", "", " \n😀");
        for (String name : odd) {
            db.execute("INSERT INTO items SELECT max(id) + 1, $1 FROM items", name);
        }
        assertThat(read(db.query("SELECT * FROM items WHERE name = ANY($1) ORDER BY id", odd)))
                .map(Item::name)
                .isEqualTo(odd);
    }

    @Test
    void aRefusedParameterLeavesTheTransactionOpen() {
        try (Transaction transaction = db.begin()) {
            db.execute("DELETE FROM items WHERE id = $1", 0);
            assertFails(Code.VALUE, () -> db.execute("DELETE FROM items WHERE name = $1", "\uD800"), "Parameter 1");
            assertThat(db.queryValue(boolean.class, "SELECT $1 IS NULL", (Object) null))
                    .isTrue();
            transaction.commit();
        }
        assertThat(count("items")).isEqualTo(9);
    }

    private long counted(long rows) {
        return peer.countsChanges(db) ? rows : -1;
    }
}
