package dev.arrowsmith.adbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowUnit;
import dev.arrowsmith.adbc.internal.driver.Driver;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("peers")
class SqliteTest {
    @ArrowRecord
    record Visit(
            LocalDate day,
            @ArrowColumn(unit = ArrowUnit.MICROS) Instant at) {}

    @Nested
    class Ingests extends IngestContract {
        Ingests() {
            super(Peer.SQLITE);
        }

        @Test
        void whatAColumnsAffinityWouldChangeIsRefused() {
            db.execute("CREATE TABLE t (v DECIMAL(30, 2))");
            append("t", rowsOf("SELECT unnest(['1.50', '2024-01-02', 'many']) v"));
            assertRefused(Code.VALUE, "v", 0, () -> append("t", rowsOf("SELECT 12345678901234567890.12 v")));
            assertRefused(Code.VALUE, "v", 0, () -> append("t", rowsOf("SELECT 'NaN'::DOUBLE v")));
            assertThat(text("SELECT group_concat(v) AS value FROM t")).isEqualTo("1.5,2024-01-02,many");
        }
    }

    @Nested
    class Queries extends QueryContract {
        Queries() {
            super(Peer.SQLITE);
        }

        @Test
        void parametersArriveAsSqlitesTypes() {
            String sql =
                    "SELECT printf('%s %s %s %s %s %s', quote(?), quote(?), quote(?), quote(?), quote(?), quote(?)) AS"
                            + " value";
            assertThat(text(sql, true, 1.5, new byte[] {0, -1}, null, new BigDecimal("1.10"), LocalTime.NOON))
                    .isEqualTo("1 1.5 X'00FF' NULL 1.1 '12:00'");
        }

        @Test
        void aListsElementsMeetAColumnAsSingleParametersDo() {
            db.ingest("t", rowsOf("SELECT '7' v"));
            assertThat(db.queryValue(boolean.class, "SELECT v = $1 AND v = ANY($2) FROM t", 7, List.of(7)))
                    .isTrue();
        }

        @Test
        void numberedPlaceholdersTakeTheirOwnParameters() {
            assertThat(text("SELECT $2 || ' $1 ' || $1 || $2 AS value", "a", "b"))
                    .isEqualTo("b $1 ab");
        }

        @Test
        void aSecondStatementIsRefusedButATriggersBodyIsNot() {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> db.execute("SELECT 1; DELETE FROM items"))
                    .withMessageContaining("2 statements");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> db.query("-- nothing"))
                    .withMessageContaining("no statement");
            db.execute("CREATE TRIGGER keep BEFORE DELETE ON items BEGIN SELECT RAISE(FAIL, 'kept'); END;");
            assertFails(Code.STREAM, () -> db.execute("DELETE FROM items"), "kept");
        }

        @Test
        void aFailingQueryWithParametersGivesItsCause() {
            assertFails(Code.STREAM, () -> db.query("SELECT abs(?)", Long.MIN_VALUE), "integer overflow");
        }

        @ParameterizedTest
        @ValueSource(strings = {"2024-02-29", "0001-01-01", "1900-01-01", "1969-12-31", "2039-01-01", "9999-12-31"})
        void aTimeParameterFindsTheRowThatWasIngested(String day) {
            Visit visit = new Visit(LocalDate.parse(day), Instant.parse(day + "T10:00:00.5Z"));
            db.ingest("visits", SqliteTest_VisitArrow.exportStream(List.of(visit)));
            String sql = "SELECT day || ' ' || at AS value FROM visits WHERE day = ? AND at = ?";
            assertThat(text(sql, visit.day(), visit.at())).isEqualTo(day + " " + day + "T10:00:00.500000000");
        }
    }

    @Nested
    class Statements extends StatementContract {
        Statements() {
            super(Peer.SQLITE);
        }
    }

    @Nested
    class Upserts extends UpsertContract {
        Upserts() {
            super(Peer.SQLITE);
        }
    }

    @Nested
    class Cancels extends CancelContract {
        Cancels() {
            super(Peer.SQLITE);
        }
    }

    @Nested
    class Crashes extends CrashContract {
        Crashes() {
            super(Peer.SQLITE);
        }
    }

    @Nested
    class Types extends TypeTableContract {
        Types() {
            super(Peer.SQLITE);
        }
    }

    @Nested
    class Transactions extends TransactionContract {
        Transactions() {
            super(Peer.SQLITE);
        }

        @Test
        void ingestStaysAtomicAfterTheEngineRolledBackByItself() {
            Transaction transaction = db.begin();
            assertFails(Code.STREAM, () -> db.execute("INSERT OR ROLLBACK INTO items VALUES (1, '')"), "constraint");
            transaction.close();
            assertThatThrownBy(() -> db.ingest("partial", Item.failingWith(new IllegalStateException("broke"))))
                    .hasMessage("broke");
            assertNoTable("partial");
        }
    }

    @Test
    void aWrongLibraryEntryPointOrOptionIsNamed() {
        Path library = Peer.library("sqlite");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Adbc.open(library.resolveSibling("nonesuch.so"), "AdbcDriverInit", Map.of()))
                .withMessageContaining("nonesuch.so");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Adbc.open(library, "Nonesuch", Map.of()))
                .withMessageContaining("has no function Nonesuch");
        Contract.assertFails(
                Code.STREAM, () -> Adbc.open(library, "AdbcDriverInit", Map.of("colour", "red")), "colour");
    }

    @Test
    void theEntryPointFollowsFromTheLibrarysName() {
        assertThat(Stream.of("libadbc_driver_sqlite.so.2.0.0", "adbc-driver-sqlite.dll", "own_driver.dll")
                        .map(Driver::entryPointOf))
                .containsExactly("AdbcDriverSqliteInit", "AdbcDriverSqliteInit", "AdbcOwnDriverInit");
    }
}
