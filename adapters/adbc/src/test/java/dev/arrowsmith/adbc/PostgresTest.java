package dev.arrowsmith.adbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.UUID;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("peers")
class PostgresTest {
    @ArrowRecord
    record Price(
            long id,
            @ArrowColumn(scale = 2) @Nullable BigDecimal amount,

            @ArrowColumn(precision = 50, scale = 5) @Nullable
            BigDecimal wide) {}

    record Ordinary(
            UUID id,
            String doc,
            String raw,
            DayOfWeek day,
            List<DayOfWeek> days,
            @ArrowColumn(scale = 2) BigDecimal amount,
            String code) {}

    @Nested
    class Ingests extends IngestContract {
        Ingests() {
            super(Peer.POSTGRESQL);
        }

        @Test
        void decimalsKeepTheirValuesInEveryMode() {
            String wide = "1" + "0".repeat(43) + "1.00001";
            List<Price> prices = List.of(
                    new Price(1, new BigDecimal("1.50"), new BigDecimal(wide)),
                    new Price(2, new BigDecimal("-1000000.01"), null),
                    new Price(3, null, BigDecimal.ZERO));
            String expected = "1.50 " + wide + "|-1000000.01|0.00000";
            String sql = "SELECT string_agg(concat_ws(' ', amount, wide), '|' ORDER BY id) AS value FROM prices";

            db.ingest("prices", PostgresTest_PriceArrow.exportStream(prices, 2));
            assertThat(text(sql)).isEqualTo(expected);
            db.ingest("prices", PostgresTest_PriceArrow.exportStream(List.of()), IngestMode.REPLACE);
            db.ingest("prices", PostgresTest_PriceArrow.exportStream(prices), IngestMode.APPEND);
            assertThat(text(sql)).isEqualTo(expected);
            assertThat(text("SELECT sum(amount)::text AS value FROM prices")).isEqualTo("-999998.51");
        }
    }

    @Nested
    class ExactAppends extends ExactAppendContract {
        ExactAppends() {
            super(Peer.POSTGRESQL);
        }

        @Test
        void theTypesOfAnOrdinaryTableTakeRecordsAndParameters() {
            db.execute("CREATE TYPE weekday AS ENUM ('MONDAY', 'FRIDAY')");
            db.execute("CREATE TABLE t (id uuid PRIMARY KEY, doc jsonb, raw json, day weekday, days weekday[],"
                    + " amount numeric, code varchar(3))");
            List<Ordinary> rows = List.of(new Ordinary(
                    new UUID(1, 2),
                    "{\"é\": 1}",
                    "[ 1 ]",
                    DayOfWeek.FRIDAY,
                    List.of(DayOfWeek.MONDAY),
                    new BigDecimal("1.50"),
                    "abc"));
            Ordinary row = rows.getFirst();
            append("t", PostgresTest_OrdinaryArrow.exportStream(rows));
            db.upsert(TableName.of("t"), PostgresTest_OrdinaryArrow.exportStream(rows), "id");
            try (Prepared insert = db.prepare("INSERT INTO t VALUES ($1, $2, $3, $4, $5, $6, $7)")) {
                db.execute("DELETE FROM t WHERE id = $1 AND doc = $2 AND day = $3", row.id(), row.doc(), row.day());
                insert.updateAll(PostgresTest_OrdinaryArrow.exportStream(rows));
            }
            // The driver learns types as it connects, so the new enum is unknown to it.
            String sql = "SELECT id, doc, raw, day::text, days::text[], amount, code FROM t WHERE amount < $1";
            assertThat(PostgresTest_OrdinaryArrow.importStream(db.query(sql, BigDecimal.TWO)))
                    .isEqualTo(rows);
            assertThat(db.queryValue(String.class, "SELECT id FROM t"))
                    .isEqualTo(row.id().toString());
            assertRefused(Code.VALUE, "code", 0, () -> append("t", rowsOf("SELECT uuid() id, 'abcd' code")));
            assertRefused(Code.VALUE, "day", -1, () -> append("t", rowsOf("SELECT uuid() id, 'SUNDAY' \"day\"")));
        }

        @Test
        void whatTheDriverWouldCutIsRefused() {
            assertRefused(Code.VALUE, "v", 0, () -> db.ingest("t", rowsOf("SELECT make_timestamp_ns(1) v")));
            assertFails(Code.TYPE, () -> db.ingest("t", rowsOf("SELECT 1 AS " + "n".repeat(64))), "63 bytes");
            db.execute("CREATE TABLE t AS SELECT timestamptz 'epoch' AS v");
            Instant later = Instant.EPOCH.plusNanos(1);
            assertThat(db.queryValue(long.class, "SELECT count(*) FROM t WHERE v < $1", later))
                    .isOne();
            assertFails(Code.VALUE, () -> db.execute("INSERT INTO t VALUES ($1)", later), "Truncate");
        }

        @ParameterizedTest
        @CsvSource(delimiter = '|', textBlock = """
            interval year  | 400 days                           | 2 years
            interval day   | 1 day 5 hours                      | 400 days
            interval hour  | 05:30:00                           | 05:00:00
            interval(0)    | PT1.5S                             | PT2S
            date           | 20240101T103000                    | Jan 5 2024
            timestamp(0)   | 20240101T103000.5                  | 20240101T103000
            tsrange        | [2024-01-01 00:00:00+05,)          | [2024-01-01,2024-01-02 10:00:05)
            """)
        void textThatANarrowTimeWouldCutIsRefused(String type, String cut, String kept) {
            db.execute("CREATE TABLE t (v " + type + ")");

            assertRefused(Code.VALUE, "v", 0, () -> append("t", rowsOf("SELECT '" + cut + "' v")));
            append("t", rowsOf("SELECT '" + kept + "' v"));
            assertThat(count("t")).isOne();
        }

        @Test
        void noCastOfOursCutsAValue() {
            db.execute("CREATE DOMAIN code AS varchar(3)");
            db.execute("CREATE TABLE t (one code, many code[], bits bit(3), spans interval[])");

            assertFails(Code.STREAM, () -> db.execute("INSERT INTO t (one) VALUES ($1)", "abcd"), "too long");
            assertFails(Code.STREAM, () -> db.execute("INSERT INTO t (many) VALUES ($1)", List.of("abcd")), "too long");
            assertFails(Code.STREAM, () -> db.execute("INSERT INTO t (bits) VALUES ($1)", "1011"), "length");
            assertFails(
                    Code.VALUE,
                    () -> db.execute("INSERT INTO t (spans) VALUES ($1)", List.of(Duration.ofNanos(1500))),
                    "Truncate");
            assertRefused(Code.VALUE, "many", 0, () -> append("t", rowsOf("SELECT ['abcd'] many")));

            append("t", rowsOf("SELECT ['abc'] many, '101' bits"));
            assertThat(db.queryValue(String.class, "SELECT many::text FROM t WHERE bits = $1", "101"))
                    .isEqualTo("{abc}");
        }

        @Test
        void aDomainIsCheckedByTheTypeBeneathIt() {
            db.execute("CREATE DOMAIN cents AS numeric(10, 2)");
            db.execute("CREATE TABLE t (v cents)");
            assertFails(
                    Code.VALUE, () -> db.ingest("t", db.query("SELECT 1.239::float8 AS v"), IngestMode.APPEND), "1.24");
        }
    }

    @Nested
    class Queries extends QueryContract {
        Queries() {
            super(Peer.POSTGRESQL);
        }

        @Test
        void errorsHaveTheirSqlState() {
            assertSqlState("42P01", () -> db.query("SELECT * FROM nonesuch"));
            assertSqlState("42P07", () -> db.execute("CREATE TABLE items (id int)"));
            assertSqlState("22003", () -> read(db.query(FAILS_LATE)));
        }

        @Test
        void aQueryThatFailsBeforeItsFirstRowSaysSo() {
            assertThatThrownBy(() -> db.query("SELECT 1/(i-1) FROM generate_series(1,3) i")
                            .readAll())
                    .hasMessageFindingMatch("division by zero|query failed on the server");
            assertThat(items("items")).hasSize(600);
        }

        @Test
        void aQueryWithParametersWorksOrNamesTheDriverThatCan() {
            Throwable failure = catchThrowable(
                    () -> db.query("SELECT $1 AS a, $2 AS a", 1, 2).readAll().close());
            if (peer.countsChanges(db)) {
                assertThat(failure).isNull();
            } else {
                assertThat(failure).hasMessageContaining("Version 1.2");
            }
        }

        @Test
        void parametersKeepTheirValuesInAnyTimeZone() {
            db.execute("SET TIME ZONE 'Asia/Kolkata'");
            db.execute(
                    "CREATE TABLE bound AS SELECT $1 a, $2 b, $3 c, $4 d, $5::numeric e, $6::timestamptz f, $7::int g",
                    true,
                    new byte[] {0, -1},
                    LocalDate.of(2024, 2, 29),
                    LocalDateTime.of(2024, 2, 29, 1, 2),
                    new BigDecimal("1.10"),
                    Instant.EPOCH,
                    null);
            assertThat(text("SELECT concat_ws('|', a, b, c, d, e, f, g IS NULL) AS value FROM bound"))
                    .isEqualTo("t|\\x00ff|2024-02-29|2024-02-29 01:02:00|1.10|1970-01-01 05:30:00+05:30|t");
        }

        private static void assertSqlState(String state, ThrowingCallable call) {
            assertThatThrownBy(call)
                    .cause()
                    .isInstanceOfSatisfying(
                            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo(state));
        }
    }

    @Nested
    class Statements extends StatementContract {
        Statements() {
            super(Peer.POSTGRESQL);
        }
    }

    @Nested
    class Upserts extends UpsertContract {
        Upserts() {
            super(Peer.POSTGRESQL);
        }
    }

    @Nested
    class Cancels extends CancelContract {
        Cancels() {
            super(Peer.POSTGRESQL);
        }
    }

    @Nested
    class Crashes extends CrashContract {
        Crashes() {
            super(Peer.POSTGRESQL);
        }
    }

    @Nested
    class Types extends TypeTableContract {
        Types() {
            super(Peer.POSTGRESQL);
        }
    }

    @Nested
    class Transactions extends TransactionContract {
        Transactions() {
            super(Peer.POSTGRESQL);
        }

        @Test
        void aFailureThatNobodyReadStillFailsTheCommit() {
            try (Transaction transaction = db.begin()) {
                db.execute("DELETE FROM items");
                db.query(FAILS_LATE).close();
                assertFails(Code.STREAM, transaction::commit, "aborted");
            }
            assertThat(items("items")).hasSize(3);
        }
    }
}
