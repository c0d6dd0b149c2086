package dev.arrowsmith.adbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawArrays;
import dev.arrowsmith.testing.RawBuffer;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What DuckDB or its driver would change or lose without an error. */
class DuckDbExactnessTest extends Contract {
    private static final BigInteger LARGEST = BigInteger.TWO.pow(128).subtract(BigInteger.ONE);

    DuckDbExactnessTest() {
        super(Peer.DUCKDB);
    }

    @Test
    void aFileIsNeverOpenThroughJdbcToo() throws SQLException {
        Path file = folder.resolve("shop.duckdb");
        String url = "jdbc:duckdb:" + file;
        try (Adbc first = Adbc.duckdb(file)) {
            first.ingest("items", Item.stream(0, 3));
            assertThatThrownBy(() -> DriverManager.getConnection(url)).isInstanceOf(SQLException.class);
            first.ingest("items", Item.stream(3, 4), IngestMode.APPEND);
        }
        try (java.sql.Connection jdbc = DriverManager.getConnection(url);
                java.sql.Statement statement = jdbc.createStatement()) {
            assertFails(Code.STATE, () -> Adbc.duckdb(file), "JDBC");
            statement.execute("DELETE FROM items WHERE id = 0");
        }
        try (Adbc last = Adbc.duckdb(file)) {
            assertThat(read(last.query("FROM items"))).isEqualTo(Item.range(1, 4));
        }
    }

    @Test
    void aFileThatJdbcHasOpenIsNotAttached() throws SQLException {
        Path file = folder.resolve("held.duckdb");
        try (var jdbc = DriverManager.getConnection("jdbc:duckdb:" + file);
                var statement = jdbc.createStatement()) {
            statement.execute("CREATE TABLE t AS SELECT 1 v");
            assertFails(Code.STATE, () -> db.execute("ATTACH '" + file + "' AS held"), "open through JDBC");
        }
        db.execute("ATTACH '" + file + "' AS held");
        assertThat(db.queryValue(int.class, "SELECT v FROM held.t")).isOne();
    }

    @Test
    void twoDatabasesNeverWriteToOneFile() {
        Path file = folder.resolve("it's.duckdb");
        String attach = "ATTACH '" + file.toString().replace("'", "''") + "' AS shop";
        try (Adbc other = Adbc.duckdb()) {
            other.query(attach).close();
            other.execute("CREATE TABLE shop.t AS SELECT 1 v");
            assertFails(Code.STATE, () -> db.execute("SELECT 1; /* too */ " + attach), "lose its commits");
            assertFails(Code.STATE, () -> Adbc.duckdb(file), "lose its commits");
            other.execute("INSERT INTO shop.t VALUES (2); DETACH shop");
            try (Adbc owner = Adbc.duckdb(file)) {
                assertFails(Code.STATE, () -> other.query(attach), "lose its commits");
                owner.execute("INSERT INTO t VALUES (4)");
            }
            other.execute(attach + " (READ_ONLY)");
            db.execute(attach + " (READ_ONLY); DETACH shop");
        }
        db.execute(attach);
        assertThat(db.queryValue(long.class, "SELECT sum(v) FROM shop.t")).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"rows.parquet", "rows.csv", "rows.json", "a;b.csv"})
    void aFileOfAnotherFormatIsNoDatabase(String name) {
        Path file = folder.resolve(name);
        db.execute("COPY (SELECT 1 id) TO ?", file.toString());
        assertFails(Code.STREAM, () -> Adbc.duckdb(file), name);
    }

    @Test
    void anOddPathWorksOrIsRefusedAtOnce() throws IOException {
        Path odd = Files.createDirectory(folder.resolve("what?"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Adbc.duckdb(odd.resolve("shop.duckdb")))
                .withMessageContaining("'?'");
        for (String name : List.of("what?.duckdb", "a;b.duckdb", "new.csv")) {
            try (Adbc first = Adbc.duckdb(folder.resolve(name))) {
                first.ingest("items", Item.stream(0, 3));
            }
            try (Adbc second = Adbc.duckdb(folder.resolve(name))) {
                assertThat(read(second.query("FROM items"))).isEqualTo(Item.range(0, 3));
            }
        }
    }

    @Test
    void aUnionKeepsItsCasesWhateverTheirIds() {
        for (List<Integer> ids : List.of(List.of(1, 0), List.of(7, 3))) {
            RawArray union = RawArray.of(
                            "+us:" + ids.getFirst() + "," + ids.getLast(),
                            2,
                            RawBuffer.int8(ids.getFirst(), ids.getLast()))
                    .children(
                            RawArrays.numbers("i", 1, 2).name("i"),
                            RawArrays.utf8("a", "b").name("s"));
            db.ingest("t", column(RawArrays.list("+l", union, 0, 2)), IngestMode.REPLACE);
            assertThat(text("SELECT [union_tag(u) || u::TEXT FOR u IN v]::TEXT AS value FROM t"))
                    .isEqualTo("[i1, sb]");
        }
    }

    @Test
    void whatDuckDbCannotHoldIsNamed() {
        RawArray maps = RawArrays.map(RawArrays.utf8("a", "b", "a", "a"), RawArrays.numbers("i", 1, 2, 3, 4), 0, 2, 4);
        assertRefused(Code.VALUE, "v", 1, () -> db.ingest("t", column(maps)));
        RawArray numbers = RawArrays.numbers("i", 1).name("n");
        for (RawArray nested : List.of(RawArrays.struct(numbers), RawArrays.list("+l", numbers.copy(), 0, 1))) {
            assertRefused(Code.TYPE, "v", -1, () -> db.ingest("t", column(RawArrays.runs(nested, 3))));
        }
        long length = 1_000_000_000_000_000L;
        assertRefused(
                Code.ALLOC,
                "",
                1,
                () -> db.ingest("t", column(RawArrays.list("+L", RawArrays.nulls(length), 0, 1, length))));
        assertNoTable("t");
    }

    @Test
    void aColumnThatWasRenamedIsRefused() {
        String twins = "(SELECT 1 a, 2 \"A\")";
        assertRefused(Code.TYPE, "A_1", -1, () -> db.query("FROM " + twins));
        assertThat(db.queryValue(int.class, "SELECT A_1 FROM " + twins)).isEqualTo(2);

        db.execute("CREATE TABLE t AS SELECT 1 id, 'x' AS name, 2 ID_1");
        assertThat(read(db.query("FROM t"))).containsExactly(new Item(1, "x"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE t SET i = 1 RETURNING %s",
                "MERGE INTO t USING (SELECT 1 k) ON i = k WHEN MATCHED THEN UPDATE SET i = 1 RETURNING %s",
                "SELECT 1; SELECT %s FROM t",
                "PREPARE p AS SELECT %s FROM t; EXECUTE p"
            })
    void aResultWithNoDescriptionHidesNoType(String sql) {
        db.execute(
                "CREATE TABLE t AS SELECT 1 i, ~0::UHUGEINT u, TIMETZ '01:00:00+02' z, -1::HUGEINT h, TIME '01:00' l");
        assertThat(db.queryValue(BigInteger.class, sql.formatted("u"))).isEqualTo(LARGEST);
        assertFails(Code.TYPE, () -> db.queryValue(LocalTime.class, sql.formatted("z")), "time_tz");
        assertThat(db.queryValue(long.class, sql.formatted("h"))).isEqualTo(-1);
        assertThat(db.queryValue(LocalTime.class, sql.formatted("l"))).isEqualTo(LocalTime.of(1, 0));
        try (ArrowStream later = db.query("SELECT true")) {
            assertThat(later.field().children().getFirst().format()).isEqualTo("b");
        }
    }

    @ParameterizedTest
    @CsvSource({"FROM t, INT", "FROM t, HUGEINT", "UPDATE t SET v = v RETURNING v, INT"})
    void aPreparedStatementFollowsAnotherConnectionsChange(String sql, String before) {
        String location = peer.create(folder);
        try (Adbc first = peer.open(location);
                Adbc second = peer.open(location)) {
            first.execute("CREATE TABLE t AS SELECT 1::" + before + " v");
            try (Prepared query = first.prepare(sql)) {
                query.query().close();
                second.execute("CREATE OR REPLACE TABLE t AS SELECT ~0::UHUGEINT v");
                assertThat(TypeTableContract_DigitsArrow.importStream(query.query()))
                        .containsExactly(new TypeTableContract.Digits(LARGEST));
            }
        }
    }

    @Test
    void anAppendOfTheTablesOwnColumnsIsNotStaged() {
        int rows = 4_000_000;
        try (Adbc file = peer.open(peer.create(folder))) {
            file.execute("SET threads = 1; SET memory_limit = '48MB'; SET temp_directory = ''");
            file.execute("CREATE TABLE t (id BIGINT, v BIGINT)");
            assertThat(file.ingest("T", db.query("SELECT i id, i v FROM range(?) r(i)", rows), IngestMode.APPEND))
                    .isEqualTo(rows);
            assertThat(file.queryValue(long.class, "SELECT sum(v) FROM t")).isEqualTo(rows * (rows - 1L) / 2);
        }
    }

    @Test
    void aLongAppendIsCheckedToItsLastRow() {
        String rows = "SELECT i id, if(i = 199999, %s, i) v FROM range(200000) r(i)";
        db.execute("CREATE TABLE t (id BIGINT, v BIGINT); CREATE TABLE kept (id BIGINT, v BIGINT NOT NULL)");
        assertRefused(Code.VALUE, "v", 199_999, () -> append("t", db.query(rows.formatted("0.5"))));
        assertFails(Code.STREAM, () -> append("kept", db.query(rows.formatted("NULL"))), "NOT NULL");
        assertThat(count("t") + count("kept")).isZero();

        db.execute("CREATE TABLE swapped (v BIGINT, id BIGINT)");
        append("swapped", db.query(rows.formatted("-1")));
        assertThat(count("swapped WHERE v = -1")).isOne();
    }

    @Test
    void anUpsertStaysWithinDuckDbsLimit() {
        try (Adbc file = peer.open(peer.create(folder))) {
            file.execute("SET threads = 1; SET memory_limit = '64MB'");
            file.execute("CREATE TABLE t AS SELECT i id, 'old' AS name FROM range(1000) r(i)");
            file.upsert(
                    TableName.of("t"),
                    db.query("SELECT i id, repeat('x', 100) AS name FROM range(1000000) r(i)"),
                    "id");
            assertThat(file.queryValue(long.class, "SELECT sum(length(name)) FROM t"))
                    .isEqualTo(100_000_000);
        }
    }

    private static ArrowStream column(RawArray values) {
        return ArrowStream.of(RawArrays.struct(values.name("v")).toData());
    }
}
