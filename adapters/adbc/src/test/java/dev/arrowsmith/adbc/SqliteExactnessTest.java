package dev.arrowsmith.adbc;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What SQLite or its driver would change without an error. */
@Tag("peers")
class SqliteExactnessTest extends Contract {
    private static final Path RELEASED = Path.of("../../tests/src/frozen/stored/flat.sqlite");
    private static final String ROWS =
            "WITH RECURSIVE n(id) AS (SELECT 0 UNION ALL SELECT id + 1 FROM n WHERE id < 2999) ";

    record Sparse(
            long id,
            @Nullable String text,
            @Nullable DayOfWeek day,
            @Nullable Double real,
            @ArrowColumn(scale = 2) @Nullable BigDecimal price,
            @Nullable Duration span,
            @Nullable UUID uuid) {}

    record Priced(
            long id,
            @ArrowColumn(scale = 2) @Nullable BigDecimal price,
            @Nullable Duration duration) {}

    record Exact(@ArrowColumn BigInteger v) {}

    SqliteExactnessTest() {
        super(Peer.SQLITE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        12345678.91      | 'n/a'            | 12345678.91      | n/a
        'n/a'            | 12345678.91      | n/a              | 12345678.91
        9007199254740993 | 0.5              | 9007199254740993 | 0.5
        0.5              | 9007199254740993 | 0.5              | 9007199254740993
        '1.234568e+07'   | 7                | 1.234568e+07     | 7
        """)
    void aMixedColumnIsExact(String first, String second, String firstText, String secondText) {
        assertThat(texts("SELECT %s AS value UNION ALL SELECT %s".formatted(first, second)))
                .containsExactly(firstText, secondText);
    }

    @Test
    void aLateValueOfAnotherTypeIsExactOrRefused() {
        String late = ROWS + "SELECT iif(id < 2999, %s, %s) AS value FROM n";
        assertThat(Double.parseDouble(
                        texts(late.formatted("'n/a'", "0.1 + 0.2")).getLast()))
                .isEqualTo(0.1 + 0.2);
        assertThat(texts(late.formatted("NULL", "'last'"))).hasSize(3000).endsWith(null, "last");
        assertFails(
                Code.STREAM,
                () -> db.query(late.formatted("0.5", "9007199254740993")).readAll(),
                "mismatch");
        try (ArrowData large = db.query(late.formatted("0.5", "1e300")).readAll()) {
            assertThat(large.field().children().getFirst().format()).isEqualTo("g");
        }
    }

    @Test
    void theValueThatIsCheckedIsTheOneThatIsRead() {
        assertThat(texts(ROWS + "SELECT iif(random() > 0, 'n/a', 1.0 / 3) AS value FROM n"))
                .filteredOn(text -> !text.equals("n/a"))
                .map(Double::parseDouble)
                .containsOnly(1.0 / 3);
        for (String type : List.of("%s", "CAST(%s AS NUMERIC)")) {
            String value = type.formatted("iif(random() > 0, 0.5, 9007199254740993)");
            assertThat(texts(ROWS + "SELECT " + value + " AS value FROM n")).containsOnly("0.5", "9007199254740993");
        }
        db.execute("CREATE TABLE t (value NUMERIC)");
        db.execute("INSERT INTO t VALUES (0.5), (9007199254740993)");
        assertThat(texts(ROWS + "SELECT (SELECT value FROM t WHERE id >= 0 ORDER BY random()) AS value FROM n"))
                .containsOnly("0.5", "9007199254740993");
    }

    @ParameterizedTest
    @ValueSource(longs = {(1L << 53) + 1, -(1L << 53) - 1, Long.MAX_VALUE})
    void aLateDecimalThatNoDoubleHoldsIsRefused(long late) {
        db.execute("CREATE TABLE t (value NUMERIC)");
        db.execute(ROWS + "INSERT INTO t SELECT iif(id < 2999, 0.5, ?) FROM n", late);
        assertFails(Code.STREAM, () -> db.query("SELECT * FROM t").readAll(), "mismatch");
    }

    @Test
    void aChangeWhoseResultWasRoundedIsUndone() {
        db.execute("CREATE TABLE t (v)");
        assertRefused(Code.VALUE, "v", 0, () -> db.query("INSERT INTO t VALUES (12345678.91), ('n/a') RETURNING v"));
        String late = ROWS + "INSERT INTO t SELECT iif(id < 2999, 'n/a', 0.1 + 0.2) FROM n RETURNING v";
        assertRefused(Code.VALUE, "v", 2999, () -> db.query(late));
        assertThat(count("t")).isZero();

        db.execute("CREATE TABLE texts (value TEXT)");
        assertThat(texts(ROWS + "INSERT INTO texts SELECT '1.50' FROM n RETURNING value"))
                .hasSize(3000)
                .containsOnly("1.50");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void ourOwnColumnsAreReadWhateverComesFirst(boolean queryOnly) {
        List<Sparse> rows = LongStream.range(0, 3000)
                .mapToObj(id -> id < 1500
                        ? new Sparse(id, null, null, null, id % 2 == 0 ? null : new BigDecimal("5.00"), null, null)
                        : new Sparse(
                                id,
                                "007",
                                DayOfWeek.MONDAY,
                                0.1,
                                new BigDecimal("9.50"),
                                Duration.ofNanos(id),
                                new UUID(id, 1)))
                .toList();
        db.ingest("t", SqliteExactnessTest_SparseArrow.exportStream(rows.reversed()));
        db.execute("PRAGMA query_only = " + queryOnly);
        assertThat(SqliteExactnessTest_SparseArrow.importStream(
                        db.query("SELECT * FROM t WHERE id >= ? ORDER BY id", 0)))
                .isEqualTo(rows);
        assertThat(db.queryValue(boolean.class, "PRAGMA query_only")).isEqualTo(queryOnly);
    }

    @Test
    void aQueryFollowsAnotherConnectionsChange() {
        String location = peer.create(folder);
        try (Adbc first = peer.open(location);
                Adbc second = peer.open(location)) {
            first.ingest("t", priced(1, "1.50", Duration.ofSeconds(9)));
            assertThat(first.queryValue(Duration.class, "SELECT duration FROM t"))
                    .hasSeconds(9);
            second.ingest("t", rowsOf("SELECT 9 duration"), IngestMode.REPLACE);
            assertThat(first.queryValue(long.class, "SELECT duration FROM t")).isEqualTo(9);
        }
    }

    @Test
    void aNumberThatWouldChangeIsRefusedUnlessItsColumnIsText() {
        String wide = "12345678901234567.89";
        assertRefused(Code.VALUE, "price", 0, () -> db.ingest("t", priced(1, wide, Duration.ZERO)));
        assertRefused(
                Code.VALUE,
                "v",
                0,
                () -> db.ingest(
                        "t", SqliteExactnessTest_ExactArrow.exportStream(List.of(new Exact(BigInteger.TWO.pow(63))))));
        db.ingest("t", priced(1, "1.50", Duration.ZERO));
        assertRefused(Code.VALUE, "price", 0, () -> db.upsert(TableName.of("t"), priced(1, wide, Duration.ZERO), "id"));
        assertFails(Code.VALUE, () -> db.execute("UPDATE t SET price = ?", new BigDecimal(wide)), "15 digits");
        assertFails(Code.VALUE, () -> db.execute("UPDATE t SET duration = ?", Duration.ofDays(200_000)), "292 years");

        db.execute("CREATE TABLE wide (id INTEGER, price TEXT, duration TEXT)");
        append("wide", priced(1, wide, Duration.ZERO));
        assertThat(db.queryValue(BigDecimal.class, "SELECT price FROM wide WHERE price = ?", new BigDecimal(wide)))
                .isEqualByComparingTo(wide);
    }

    @Test
    void aReleasedTableIsReadAppendedToAndUpserted() throws IOException {
        openReleased();
        append("flat", priced(7, "12345678901234567.89", Duration.ofMinutes(7)));
        db.upsert(TableName.of("flat"), priced(1, "2.50", Duration.ofSeconds(1)), "id");
        db.upsert(TableName.of("flat"), priced(20, "9.50", Duration.ofMinutes(10)), "price", "duration");
        db.execute(
                "INSERT INTO flat (id, price, duration) VALUES (?, ?, ?)",
                8,
                new BigDecimal("1.10"),
                Duration.ofHours(3));

        assertThat(texts("SELECT price || ' ' || duration AS value FROM flat WHERE id IN (1, 2, 7, 8, 20) ORDER BY id"))
                .containsExactly("2.50 PT1S", "12345678901234567.89 PT7M", "1.10 PT3H", "9.50 PT10M");
        assertThat(SqliteExactnessTest_PricedArrow.importStream(db.query("SELECT * FROM flat")))
                .hasSize(8)
                .contains(new Priced(
                        5,
                        new BigDecimal("-123456789012345678901234567890.12"),
                        Duration.parse("PT9600H0.000000001S")));
    }

    @Test
    void aParameterNeverComparesWronglyWithAReleasedTablesText() throws IOException {
        openReleased();
        assertThat(ids("price < ?", new BigDecimal("5.00"))).isEqualTo("1,5");
        assertThat(ids("? <= price", 10)).isEqualTo("3,4");
        assertThat(ids("price = ?", 10)).isEqualTo("3");
        assertThat(ids("price = ?", new BigDecimal("1.5"))).isEqualTo("1");
        assertThat(ids("price BETWEEN ? AND ?", BigDecimal.TWO, 10.0)).isEqualTo("2,3");
        assertThat(ids("price = ANY(?)", List.of(BigDecimal.TEN, new BigDecimal("9.5"))))
                .isEqualTo("2,3");
        assertThat(ids("price = ANY(?)", List.of(10, 100))).isEqualTo("3,4");
        assertFails(Code.VALUE, () -> ids("price NOT IN (?, ?)", 10, 100), "as text");
        assertThat(ids("whole = ?", BigInteger.TEN.pow(30))).isEqualTo("5");
        assertThat(ids("duration = ?", Duration.ofMinutes(10))).isEqualTo("2");

        assertFails(Code.VALUE, () -> ids("duration > ?", Duration.ofMinutes(5)), "as text");
        assertFails(Code.VALUE, () -> ids("price IN (?, ?)", BigDecimal.TEN, BigDecimal.TWO), "as text");
        db.execute("UPDATE flat SET price = '1.50000000000000000001' WHERE id = 1");
        assertFails(Code.VALUE, () -> ids("price > ?", new BigDecimal("1.5")), "as text");
    }

    @Test
    void aBoundThatIsComputedFromAParameterNeverMeetsAReleasedTablesText() throws IOException {
        openReleased();
        for (Object five : List.of(5, new BigDecimal("5.00"))) {
            for (String wrong : List.of(
                    "price < ? * 1",
                    "flat.\"price\" <= coalesce(?, 0)",
                    "1 * ? > price",
                    "price BETWEEN 1 AND abs(?)")) {
                assertFails(Code.VALUE, () -> ids(wrong, five), "as text");
            }
            for (String right : List.of("price < CAST(? * 1 AS REAL)", "1 * price < ? + 0", "? * 1 > price + 0")) {
                assertThat(ids(right, five)).as(right).isEqualTo("1,5");
            }
        }
    }

    @Test
    void aStrictTablesColumnOfAnyTypeKeepsText() {
        db.execute("CREATE TABLE t (id INTEGER, value ANY) STRICT");
        append("t", rowsOf("SELECT '1' id, '007' AS value"));
        db.upsert(TableName.of("t"), rowsOf("SELECT 2 id, '007' AS value"), "id");
        db.upsert(TableName.of("t"), rowsOf("SELECT 3 id, '7' AS value"), "value");
        assertThat(texts("SELECT quote(value) AS value FROM t ORDER BY id")).containsExactly("'007'", "'007'", "'7'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CASCADE", "SET NULL", "SET DEFAULT"})
    void replacingATableLeavesThoseThatReferToIt(String action) {
        db.execute("PRAGMA foreign_keys = ON");
        db.execute("CREATE TABLE items (id INTEGER PRIMARY KEY, name TEXT)");
        db.execute("CREATE TABLE parts (item REFERENCES ITEMS ON DELETE " + action + ")");
        append("items", Item.stream(0, 3));
        db.execute("INSERT INTO parts VALUES (1)");

        assertFails(Code.STATE, () -> db.ingest("items", Item.stream(0, 5), IngestMode.REPLACE), "parts");
        assertThat(count("parts WHERE item = 1")).isOne();
    }

    private void openReleased() throws IOException {
        db.close();
        db = peer.open(Files.copy(RELEASED, folder.resolve("released.sqlite")).toString());
    }

    private @Nullable String ids(String condition, Object... parameters) {
        return text("SELECT group_concat(id) AS value FROM flat WHERE " + condition, parameters);
    }

    private List<@Nullable String> texts(String sql) {
        return Contract_TextArrow.importStream(db.query(sql)).map(Text::value).toList();
    }

    private static ArrowStream priced(long id, String price, Duration duration) {
        return SqliteExactnessTest_PricedArrow.exportStream(List.of(new Priced(id, new BigDecimal(price), duration)));
    }
}
