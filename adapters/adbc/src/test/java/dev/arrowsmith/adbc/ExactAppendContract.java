package dev.arrowsmith.adbc;

import static dev.arrowsmith.adbc.IngestMode.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException.Code;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An append to columns of other types, on the databases that would round to fit them. */
abstract class ExactAppendContract extends Contract {
    record Sale(
            long id, double weight, @ArrowColumn(scale = 3) BigDecimal price, LocalDateTime sold) {}

    record Day(@ArrowColumn LocalDate day) {}

    record Counts(@ArrowColumn int small, long large) {}

    private final Sale round = new Sale(1, 2, new BigDecimal("1.500"), LocalDateTime.of(2024, 2, 29, 0, 0));
    private final Sale fine =
            new Sale((1L << 53) + 1, 2.5, new BigDecimal("1.505"), round.sold().plusHours(1));

    ExactAppendContract(Peer peer) {
        super(peer);
    }

    @Test
    void valuesThatFitAreConverted() {
        db.execute("CREATE TABLE sales (id REAL, weight INT, price DECIMAL(4, 1), sold DATE)");
        db.ingest("sales", ExactAppendContract_SaleArrow.exportStream(List.of(round)), APPEND);
        assertThat(text("SELECT concat_ws(' ', weight, price, sold) AS value FROM sales"))
                .isEqualTo("2 1.5 2024-02-29");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            '12.50'                      | DECIMAL(4, 1) | 12.5
            '007'                        | INT           | 7
            '0.1'                        | FLOAT8        | 0.1
            '2024-01-02T03:04:05.120'    | TIMESTAMP     | 2024-01-02 03:04:05.12
            '2024-01-02 00:00:00'        | DATE          | 2024-01-02
            0.1::DECIMAL(38, 18)         | FLOAT8        | 0.1
            0.30000000000000004::DOUBLE  | DECIMAL(18, 17) | 0.30000000000000004
            ['1', '2']                   | INT[]         | 12
            """)
    void textAndFractionsConvertWhereTheyMeanTheSame(String value, String type, String stored) {
        db.execute("CREATE TABLE t (v " + type + ")");
        append("t", rowsOf("SELECT " + value + " AS v"));
        assertThat(text("SELECT CAST(%s AS TEXT) AS value FROM t"
                        .formatted(type.endsWith("]") ? "v[1] * 10 + v[2]" : "v")))
                .isEqualTo(stored);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            '12.55'                         | DECIMAL(4, 1)
            '1.5'                           | INT
            'many'                          | INT
            300000                          | SMALLINT
            '0.12345678901234567890'        | FLOAT8
            '2024-01-02 03:04'              | DATE
            '2024-01-02 03:04:05.0000001'   | TIMESTAMP
            '2024-01-02 03:04:05+02'        | TIMESTAMP
            '2024-01-02 03:04:05 Asia/Tokyo' | TIMESTAMP
            '2024/01/02 03:04:05'           | TIME
            '1.5 microseconds'              | INTERVAL
            [1.0, 2.5]                      | INT[]
            ['1.25']                        | DECIMAL(4, 1)[]
            2                               | BOOLEAN
            """)
    void textExcusesNothing(String value, String type) {
        db.execute("CREATE TABLE t (v " + type + ")");
        assertFails(Code.VALUE, () -> append("t", rowsOf("SELECT " + value + " AS v")), "Column 'v'");
        assertThat(count("t")).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"'infinity'::DATE", "'-infinity'::DATE", "'infinity'::TIMESTAMP", "'-infinity'::TIMESTAMPTZ"})
    void anInfiniteTimeIsRefusedAtAnyDepth(String value) {
        assertFails(Code.VALUE, () -> db.query("SELECT " + value + " AS v").readAll(), "infinity");
        assertFails(
                Code.VALUE,
                () -> db.query("SELECT ARRAY[NULL, " + value + "] AS v").readAll(),
                "infinity");
    }

    @Test
    void aTimeWhoseOffsetTheDriverDroppedIsNotStored() {
        assertRefused(Code.TYPE, "v", -1, () -> db.ingest("t", rowsOf("SELECT TIMETZ '10:00:00+05' v")));
    }

    @Test
    void aParameterMeetsTimestampsOfAnyYear() {
        db.execute("CREATE TABLE t AS SELECT TIMESTAMP '9999-12-31' AS v");
        assertThat(db.queryValue(boolean.class, "SELECT v > $1 FROM t", round.sold()))
                .isTrue();
    }

    @Test
    void aDayThatWouldBeStoredAsInfinityIsRefused() {
        LocalDate day = LocalDate.ofEpochDay(peer == Peer.DUCKDB ? Integer.MAX_VALUE : Integer.MIN_VALUE + 10_957);
        List<Day> days = List.of(new Day(LocalDate.EPOCH), new Day(day));
        assertRefused(Code.VALUE, "day", 1, () -> db.ingest("t", ExactAppendContract_DayArrow.exportStream(days, 1)));
        assertNoTable("t");
        assertFails(Code.VALUE, () -> db.execute("SELECT $1", day), "infinity");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            small | small REAL, large NUMERIC(19)
            large | small INT,  large REAL
            large | small INT,  large FLOAT8
            """)
    void aValueThatRoundsOutOfItsOwnRangeIsRefused(String column, String declaration) {
        db.execute("CREATE TABLE counts (" + declaration + ")");
        // The least values are powers of two, so they are exact.
        List<Counts> rows =
                List.of(new Counts(Integer.MIN_VALUE, Long.MIN_VALUE), new Counts(Integer.MAX_VALUE, Long.MAX_VALUE));
        assertFails(
                Code.VALUE,
                () -> db.ingest("counts", ExactAppendContract_CountsArrow.exportStream(rows), APPEND),
                "Column '" + column + "', row 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id     | id FLOAT8, weight FLOAT8, price DECIMAL(9, 3), sold TIMESTAMP
            weight | id BIGINT, weight INT,    price DECIMAL(9, 3), sold TIMESTAMP
            price  | id BIGINT, weight FLOAT8, price DECIMAL(9, 2), sold TIMESTAMP
            sold   | id BIGINT, weight FLOAT8, price DECIMAL(9, 3), sold DATE
            """)
    void aValueThatWouldBeRoundedIsRefused(String column, String declaration) {
        db.execute("CREATE TABLE sales (" + declaration + ")");
        assertFails(
                Code.VALUE,
                () -> db.ingest("sales", ExactAppendContract_SaleArrow.exportStream(List.of(round, fine)), APPEND),
                "Column '" + column + "', row 1");
        assertThat(text("SELECT CAST(count(*) AS TEXT) AS value FROM sales")).isEqualTo("0");
    }
}
