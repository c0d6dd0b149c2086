package dev.arrowsmith.adbc;

import static dev.arrowsmith.testing.RawArrays.dictionary;
import static dev.arrowsmith.testing.RawArrays.fixedList;
import static dev.arrowsmith.testing.RawArrays.numbers;
import static dev.arrowsmith.testing.RawArrays.struct;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.array.Int32Rank1;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DuckDbTest {
    @ArrowRecord
    record Trade(long id, double price, @Nullable Double fee, DayOfWeek session, LocalDate day, Instant at) {}

    record Deep(@ArrowColumn List<Map<Integer, BigInteger>> v) {}

    record Plan(
            List<DayOfWeek> days,
            @ArrowColumn(dictionary = true) List<List<String>> tags) {}

    record Weekend(@ArrowColumn(shape = 2) List<DayOfWeek> days) {}

    @Nested
    class Ingests extends IngestContract {
        Ingests() {
            super(Peer.DUCKDB);
        }

        @Test
        void recordsComeBackEqualFromParquet() {
            List<Trade> trades = IntStream.range(0, 20_000)
                    .mapToObj(i -> new Trade(
                            i,
                            i / 8.0,
                            i % 3 == 0 ? null : i / 4.0,
                            DayOfWeek.of(1 + i % 7),
                            LocalDate.ofEpochDay(i - 100),
                            Instant.ofEpochSecond(i - 100, i * 1000L)))
                    .toList();
            String file = folder.resolve("it's.parquet").toString();
            db.ingest("trades", DuckDbTest_TradeArrow.exportStream(trades));
            db.execute("COPY trades TO ?", file);
            assertThat(DuckDbTest_TradeArrow.importStream(db.query("FROM read_parquet(?)", file)))
                    .isEqualTo(trades);
        }

        @Test
        void listsOfDictionaryValuesMayAllBeEmpty() {
            List<Plan> plans = List.of(
                    new Plan(List.of(), List.of()),
                    new Plan(List.of(DayOfWeek.FRIDAY), List.of(List.of("a"))),
                    new Plan(List.of(), List.of(List.of())));
            db.ingest("plans", DuckDbTest_PlanArrow.exportStream(List.of()));
            db.ingest("plans", DuckDbTest_PlanArrow.exportStream(plans, 1), IngestMode.APPEND);
            assertThat(DuckDbTest_PlanArrow.importStream(db.query("FROM plans")))
                    .isEqualTo(plans);
        }

        @Test
        void enumsInAListOfFixedSizeKeepTheirNames() {
            List<Weekend> rows = List.of(new Weekend(List.of(DayOfWeek.SUNDAY, DayOfWeek.MONDAY)));
            db.ingest("weekends", DuckDbTest_WeekendArrow.exportStream(rows));
            assertThat(text("SELECT days::TEXT AS value FROM weekends")).isEqualTo("[SUNDAY, MONDAY]");
        }

        @Test
        void whatDuckDbWouldChangeIsRefused() {
            ArrowData codes = struct(
                            fixedList(2, dictionary(numbers("l", 7), 0, 0)).name("codes"))
                    .toData();
            assertFails(Code.TYPE, () -> db.ingest("t", ArrowStream.of(codes)), "indices");
            ArrowData twins =
                    ArrowData.batch(List.of("id", "ID"), Int32Rank1.export(new int[1]), Int32Rank1.export(new int[1]));
            assertFails(Code.TYPE, () -> db.ingest("t", ArrowStream.of(twins)), "cannot tell it from 'id'");
        }

        @ParameterizedTest
        @ValueSource(strings = {"ATTACH ':memory:' AS \"o.ther\"", "CREATE SCHEMA \"o.ther\""})
        void everyModeWritesToTheDatabaseOrSchemaInUse(String create) {
            db.ingest("items", Item.stream(0, 1));
            db.execute(create);
            db.execute("USE \"o.ther\"");
            db.ingest("items", Item.stream(1, 2));
            db.ingest("items", Item.stream(2, 3), IngestMode.REPLACE);
            db.ingest("items", Item.stream(3, 4), IngestMode.APPEND);
            assertThat(items("items")).isEqualTo(Item.range(2, 4));
            assertThat(read(db.query("FROM memory.main.items"))).isEqualTo(Item.range(0, 1));
        }

        @Test
        void aNullRowIsRefused() {
            try (ArrowData batch =
                    db.query("SELECT unnest([{'id': 1}, NULL]) AS item").readAll()) {
                assertFails(Code.NULL, () -> db.ingest("items", ArrowStream.of(batch.child("item"))), "null row");
            }
            assertNoTable("items");
        }
    }

    @Nested
    class ExactAppends extends ExactAppendContract {
        ExactAppends() {
            super(Peer.DUCKDB);
        }

        @Test
        void nestedValuesAndDoublesConvertWhereTheyFit() {
            db.execute("CREATE TABLE t (l INT[2], s STRUCT(n BIGINT, t TIMESTAMP), d DECIMAL(38, 18))");
            String row = "SELECT [1, %s]::DOUBLE[] l, {'n': 1, 't': '2024-01-02T03:04'} s, 10532.27::DOUBLE d";
            db.ingest("t", db.query(row.formatted("2")), IngestMode.APPEND);
            assertThat(text("SELECT concat_ws(' ', l::TEXT, s.t, d) AS value FROM t"))
                    .isEqualTo("[1, 2] 2024-01-02 03:04:00 10532.270000000000000000");
            assertFails(Code.VALUE, () -> db.ingest("t", db.query(row.formatted("2.5")), IngestMode.APPEND), "2.5");
        }

        @Test
        void aMemberThatTheTableLacksIsNamed() {
            db.execute("CREATE TABLE t (items STRUCT(name VARCHAR, quantity INT)[])");
            assertRefused(Code.TYPE, "items.qty", -1, () -> append("t", rowsOf("SELECT [{name: 'a', qty: 7}] items")));
            append("t", rowsOf("SELECT [{Quantity: 7, NAME: 'a'}] items"));
            assertThat(text("SELECT items::TEXT AS value FROM t")).isEqualTo("[{'name': a, 'quantity': 7}]");
        }

        @ParameterizedTest
        @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            v.value  | MAP(VARCHAR, INTEGER)          | MAP {'k': x}
            v.key    | MAP(INTEGER, VARCHAR)          | MAP {x: 'k'}
            v.a b    | STRUCT(s TEXT, "a b" INT)[][]  | [[{s: 'k', "a b": x}]]
            v.n      | UNION(s TEXT, n INT)           | union_value(n := x)
            v.n      | STRUCT(n INT)                  | {n: x::TEXT}
            """)
        void aValueIsComparedAtEveryDepth(String path, String type, String value) {
            db.execute("CREATE TABLE t (v " + type + ")");
            String rows = "SELECT " + value + " AS v FROM (VALUES (1.0), (%s)) AS given(x)";
            assertRefused(Code.VALUE, path, 1, () -> append("t", rowsOf(rows.formatted("1.5"))));
            append("t", rowsOf(rows.formatted("2.0")));
            assertThat(count("t")).isEqualTo(2);
        }

        @Test
        void singleRowsFollowTheTableAsItChanges() {
            Path file = folder.resolve("shop.duckdb");
            try (Adbc first = Peer.offline(Adbc.duckdb(file));
                    Adbc second = Adbc.duckdb(file)) {
                LongConsumer append = id -> first.ingest("items", Item.stream(id, id + 1), IngestMode.APPEND);
                first.execute("CREATE TABLE items (name TEXT, id BIGINT CHECK (id <> 9))");
                LongStream.range(0, 5).forEach(append);
                assertFails(Code.STREAM, () -> append.accept(9), "constraint");
                second.execute("ALTER TABLE items RENAME name TO \"na me\"");
                append.accept(5);
                assertThat(read(second.query("FROM items"))).isEqualTo(Item.range(0, 6));

                second.execute("CREATE OR REPLACE TABLE items (id FLOAT, \"na me\" TEXT)");
                assertRefused(Code.VALUE, "id", 0, () -> append.accept((1 << 24) + 1));
                LongStream.range(0, 3).forEach(append);
                assertRefused(Code.VALUE, "id", 0, () -> append.accept((1 << 24) + 1));

                first.execute("CREATE SCHEMA other; USE other; CREATE TABLE items AS FROM main.items LIMIT 0");
                append.accept(3);
                assertThat(read(second.query("FROM main.items"))).isEqualTo(Item.range(0, 3));
            }
        }
    }

    @Nested
    class Queries extends QueryContract {
        Queries() {
            super(Peer.DUCKDB);
        }

        @Test
        void executeRunsAQueryToItsEnd() {
            assertFails(Code.STREAM, () -> db.execute("SELECT error('boom')"), "boom");
            assertFails(Code.STREAM, () -> db.execute("SELECT error('boom'); SELECT 1"), "boom");
        }

        @Test
        void typesThatArrowWouldHideAreExactOrRefused() {
            BigInteger largest = BigInteger.TWO.pow(128).subtract(BigInteger.ONE);
            assertThat(db.queryValue(BigInteger.class, "SELECT ?::UHUGEINT", largest.toString()))
                    .isEqualTo(largest);
            assertThat(DuckDbTest_DeepArrow.importStream(db.query("SELECT [MAP {1: ~0::UHUGEINT}] v;")))
                    .containsExactly(new Deep(List.of(Map.of(1, largest))));
            assertThat(db.queryValue(long.class, "SELECT -1::HUGEINT")).isEqualTo(-1);
            assertFails(Code.TYPE, () -> db.queryValue(LocalTime.class, "SELECT TIMETZ '01:00:00+02'"), "time_tz");
            assertThat(read(db.query("SELECT *, TIMETZ '01:00:00+02' t FROM items")))
                    .hasSize(600);
            assertFails(Code.VALUE, () -> db.queryValue(Duration.class, "SELECT to_hours(9000000)"), "292 years");
        }

        @Test
        void aPreparedQueryLearnsOfAHiddenTypeThatComesLater() {
            db.execute("CREATE TABLE t AS SELECT 1 v");
            try (Prepared query = db.prepare("FROM t")) {
                query.query().close();
                db.execute("CREATE OR REPLACE TABLE t AS SELECT [MAP {1: ~0::UHUGEINT}] v");
                assertThat(DuckDbTest_DeepArrow.importStream(query.query()))
                        .containsExactly(new Deep(
                                List.of(Map.of(1, BigInteger.TWO.pow(128).subtract(BigInteger.ONE)))));
            }
        }

        @ParameterizedTest
        @ValueSource(booleans = {false, true})
        void anInstantMeetsEitherTypeOfColumn(boolean inTransaction) {
            Instant noon = Instant.parse("2024-01-02T12:00:00Z");
            db.execute("CREATE TABLE t AS SELECT $1::TIMESTAMPTZ AS micros, $1::TIMESTAMPTZ_NS AS nanos", noon);
            if (inTransaction) {
                db.begin();
            }
            for (String column : List.of("micros", "nanos")) {
                String sql = "SELECT %1$s < $1 AND %1$s > $2 AND %1$s = $3 AND NOT %1$s >= $1 FROM t".formatted(column);
                assertThat(db.queryValue(boolean.class, sql, noon.plusNanos(1), noon.minusNanos(1), noon))
                        .isTrue();
            }
            assertThat(db.queryValue(boolean.class, "SELECT micros = ? AND nanos = ? FROM t", noon, noon))
                    .isTrue();
            assertThat(db.queryValue(boolean.class, "SELECT nanos < ? FROM t", Instant.parse("2200-01-01T00:00:00Z")))
                    .isTrue();
            assertThat(db.queryValue(long.class, "SELECT year(?)", noon)).isEqualTo(2024);
            assertThat(db.queryValue(boolean.class, "SELECT micros = ? FROM t", noon.plusNanos(1)))
                    .isFalse();
            assertFails(
                    Code.VALUE,
                    () -> db.query("FROM t WHERE micros < ? + INTERVAL 1 DAY", noon.plusNanos(1)),
                    "Truncate");
        }

        @ParameterizedTest
        @ValueSource(strings = {"year(t)", "date_trunc('day', t)", "t < now()", "t + INTERVAL 1 DAY"})
        void aFunctionThatNanosecondsLackNamesTheFix(String expression) {
            db.execute("CREATE TABLE times AS SELECT now()::TIMESTAMPTZ_NS AS t");
            assertFails(Code.STREAM, () -> db.query("SELECT " + expression + " FROM times"), "unit = MICROS");
        }
    }

    @Nested
    class Statements extends StatementContract {
        Statements() {
            super(Peer.DUCKDB);
        }
    }

    @Nested
    class Upserts extends UpsertContract {
        Upserts() {
            super(Peer.DUCKDB);
        }
    }

    @Nested
    class Cancels extends CancelContract {
        Cancels() {
            super(Peer.DUCKDB);
        }
    }

    @Nested
    class Crashes extends CrashContract {
        Crashes() {
            super(Peer.DUCKDB);
        }
    }

    @Nested
    class Types extends TypeTableContract {
        Types() {
            super(Peer.DUCKDB);
        }
    }

    @Nested
    class Transactions extends TransactionContract {
        Transactions() {
            super(Peer.DUCKDB);
        }
    }

    @Nested
    class OnFile extends Contract {
        OnFile() {
            super(Peer.DUCKDB);
        }

        @Test
        void keepsWhatWasCommitted() {
            Path file = folder.resolve("shop.duckdb");
            try (Adbc first = Peer.offline(Adbc.duckdb(file))) {
                first.ingest("items", Item.stream(0, 10));
                first.begin();
                first.execute("DELETE FROM items");
            }
            try (Adbc second = Peer.offline(Adbc.duckdb(file))) {
                assertThat(read(second.query("FROM items"))).isEqualTo(Item.range(0, 10));
            }
        }

        @Test
        void connectionsShareTheDatabaseAndSurviveAFailedCommit() {
            try (Adbc first = Peer.offline(Adbc.duckdb(folder.resolve("shop.duckdb")));
                    Adbc second = Adbc.duckdb(folder.resolve("./shop.duckdb"))) {
                first.execute("CREATE TABLE items (id BIGINT PRIMARY KEY, name TEXT)");
                Transaction loser = second.begin();
                second.ingest("items", Item.stream(0, 9), IngestMode.APPEND);
                first.ingest("items", Item.stream(0, 2), IngestMode.APPEND);
                assertFails(Code.STREAM, loser::commit, "constraint");
                assertThat(read(second.query("FROM items"))).isEqualTo(Item.range(0, 2));
            }
        }

        @Test
        void aFileThatCannotBeOpenedIsNamed() throws IOException {
            Path text = Files.writeString(folder.resolve("notes.duckdb"), "no database");
            assertFails(Code.STREAM, () -> Adbc.duckdb(text), "notes.duckdb");
            assertThatThrownBy(() -> Adbc.duckdb(folder.resolve("missing/shop.duckdb")))
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessageContaining("missing");
        }
    }

    @Test
    void arrowJavaIsNotOnTheClassPath() {
        assertThat(System.getProperty("java.class.path"))
                .contains("duckdb_jdbc")
                .doesNotContain("arrow-vector");
    }
}
