package dev.arrowsmith.adbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What PostgreSQL or its driver would change without an error. */
@Tag("peers")
class PostgresExactnessTest extends Contract {
    record Amounts(long id, @ArrowColumn(scale = 2) List<BigDecimal> prices, List<Long> oids) {}

    PostgresExactnessTest() {
        super(Peer.POSTGRESQL);
    }

    @Test
    void textKeepsItsCharactersInAnyEncoding() {
        String name = "latin_" + UUID.randomUUID().toString().replace('-', '_');
        db.execute("CREATE DATABASE " + name + " ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0");
        try (Adbc latin = peer.open(peer.create(folder) + "&dbname=" + name)) {
            latin.execute("RESET ALL");
            latin.ingest(TableName.of("public", "items"), Item.stream(0, 1));
            assertThat(latin.queryValue(int.class, "SELECT length(name) FROM public.items"))
                    .isEqualTo("naïve 0".length());
            assertThat(latin.queryValue(String.class, "SELECT chr(233) || length($1)", "é"))
                    .isEqualTo("é1");
            assertFails(Code.STREAM, () -> latin.execute("SELECT $1", "😀"), "no equivalent");
        } finally {
            db.execute("DROP DATABASE " + name + " WITH (FORCE)");
        }
    }

    @Test
    void moneyAndOidsKeepTheirValues() {
        assertThat(db.queryValue(BigDecimal.class, "SELECT 12.34::money")).isEqualByComparingTo("12.34");
        assertThat(db.queryValue(long.class, "SELECT 3000000000::oid WHERE 1 = $1;", 1))
                .isEqualTo(3_000_000_000L);

        db.execute("CREATE TABLE t AS SELECT 1::bigint id, '{12.34}'::money[] prices, '{3000000000}'::oid[] oids");
        Amounts row = new Amounts(1, List.of(new BigDecimal("12.34")), List.of(3_000_000_000L));
        for (String sql : List.of(
                "TABLE t",
                "(SELECT * FROM t)",
                "WITH a AS (TABLE t) (TABLE a) UNION SELECT * FROM a",
                "UPDATE t SET id = 1 RETURNING *",
                "WITH gone AS (DELETE FROM t RETURNING *) SELECT * FROM gone")) {
            assertThat(PostgresExactnessTest_AmountsArrow.importStream(db.query(sql)))
                    .containsExactly(row);
        }
        assertThat(count("t")).isZero();
    }

    @Test
    void anArrayOfSeveralDimensionsIsRefused() {
        String sql = "SELECT v FROM (VALUES ('{1}'::int[]), (NULL), ('{}'), ('{{1,2},{3,4}}')) t(v) WHERE 1 = ";
        assertRefused(Code.VALUE, "v", 3, () -> db.query(sql + "1").readAll());
        assertRefused(Code.VALUE, "v", 3, () -> db.query(sql + "$1", 1).readAll());
    }

    @Test
    void aCompositeTypeHidesNothing() {
        String location = peer.create(folder);
        try (Adbc first = peer.open(location)) {
            first.execute("CREATE TYPE priced AS (price money)");
            first.execute("CREATE TYPE grid AS (id int, cells int[])");
        }
        try (Adbc later = peer.open(location)) {
            assertRefused(
                    Code.TYPE,
                    "priced",
                    -1,
                    () -> later.query("SELECT ROW(12.34)::priced AS priced").readAll());
            assertRefused(
                    Code.VALUE,
                    "grid",
                    0,
                    () -> later.query("SELECT (1, '{{1},{2}}')::grid AS grid").readAll());
        }
    }

    @Test
    void aParameterHasTheTypeOfItsJavaValue() {
        BigDecimal nine = new BigDecimal(9);
        Instant noon = Instant.parse("2024-01-02T12:00:00Z");
        assertThat(db.queryValue(int.class, "SELECT greatest($1, $2)", nine, BigDecimal.TEN))
                .isEqualTo(10);
        assertThat(db.queryValue(Instant.class, "SELECT greatest($1, $2)", noon, noon.plusMillis(1)))
                .isEqualTo(noon.plusMillis(1));
        assertThat(db.queryValue(boolean.class, "SELECT a < b FROM (SELECT $1 AS a, $2 AS b) t", nine, BigDecimal.TEN))
                .isTrue();
        assertThat(db.queryValue(int.class, "SELECT max(v) FROM unnest($1) v", List.of(nine, BigDecimal.TEN)))
                .isEqualTo(10);
        assertThat(db.queryValue(int.class, "SELECT $1 + $2", nine, BigDecimal.TEN))
                .isEqualTo(19);

        UUID id = new UUID(1, 2);
        db.execute("CREATE TABLE t AS SELECT $1::text AS id", id);
        assertThat(db.queryValue(
                        int.class,
                        "SELECT greatest($1, $2) FROM t WHERE id = $3 AND id = ANY($4)",
                        nine,
                        BigDecimal.TEN,
                        id,
                        List.of(id)))
                .isEqualTo(10);
    }

    @Test
    void aNameThatWouldBeCutIsRefused() {
        String longest = "n".repeat(63);
        db.ingest(longest, Item.stream(0, 3));
        for (TableName name : List.of(TableName.of(longest + "_copy"), TableName.of("é".repeat(32), "t"))) {
            for (IngestMode mode : IngestMode.values()) {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> db.ingest(name, Item.stream(5, 6), mode))
                        .withMessageContaining("63 bytes");
            }
            assertThatIllegalArgumentException().isThrownBy(() -> db.upsert(name, Item.stream(5, 6), "id"));
        }
        assertThat(items(longest)).isEqualTo(Item.range(0, 3));
    }

    @Test
    void statementsThatCopyDoesNotTakeGiveTheirRows() {
        db.query("SET TIME ZONE 'Asia/Kolkata'").close();
        assertThat(db.queryValue(String.class, "SHOW timezone;")).isEqualTo("Asia/Kolkata");
        assertThat(db.queryValue(String.class, "EXPLAIN (COSTS OFF) SELECT 'it''s'"))
                .isEqualTo("Result");
        assertThat(db.queryValue(String.class, "EXPLAIN (FORMAT JSON) SELECT 1"))
                .contains("\"Node Type\": \"Result\"");
        try (ArrowData all = db.query("SHOW ALL").readAll()) {
            assertThat(all.field().children()).map(ArrowField::name).containsExactly("name", "setting", "description");
            assertThat(all.length()).isGreaterThan(100);
        }
    }

    @Test
    void aTransactionCanStillChooseItsIsolation() {
        try (Transaction transaction = db.begin()) {
            db.execute("SET TRANSACTION ISOLATION LEVEL SERIALIZABLE");
            assertThat(db.queryValue(String.class, "SHOW transaction_isolation"))
                    .isEqualTo("serializable");
            transaction.commit();
        }
    }
}
