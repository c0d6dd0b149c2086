package dev.arrowsmith.jdbc;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowException.Code;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteTest extends Contract {
    @TempDir
    Path folder;

    @Override
    Connection connect() throws SQLException {
        return DriverManager.getConnection(
                "jdbc:sqlite:" + folder.resolve("test.db") + "?journal_mode=WAL&synchronous=OFF");
    }

    @Override
    String schemaName() {
        return "main";
    }

    @Override
    String timestampType() {
        return "DATETIME";
    }

    @Override
    String bytesType() {
        return "BLOB";
    }

    @Override
    String longTextType() {
        return "TEXT";
    }

    @Test
    void carriesItsOwnTypes() throws SQLException {
        carriesAndFinds("TINYINT", "5000000000", "l", 5_000_000_000L);
        carriesAndFinds("BLOB", "X'00FF'", "z", new byte[] {0, -1});
        carries("BLOB", "X''", "z", new byte[0]);
        carries("REAL", "9e999", "g", Double.POSITIVE_INFINITY);
        carries("NUMERIC", "0.30000000000000004", "u", "0.30000000000000004");
        carries("NUMERIC", "9007199254740993", "u", "9007199254740993");
        carries("", "'007'", "u", "007");
    }

    @Test
    void timesAndUuidsAreText() throws SQLException {
        recreate("TEXT");
        for (Object value :
                List.of(REFORM, SKIPPED, REPEATED, LocalTime.NOON, KEY, 0.1 + 0.2, new BigDecimal("1.50"))) {
            Jdbc.append(db, "t", valueAndNull(value));
        }
        assertThat(select("SELECT v FROM t WHERE v NOT NULL"))
                .containsExactly(
                        "1582-10-10",
                        "2024-03-31T02:30:00.123456000",
                        "2024-10-27T00:30:00.123456000Z",
                        "12:00:00.000000000",
                        KEY.toString(),
                        "0.30000000000000004",
                        "1.50");
    }

    @Test
    void refusesWhatAnAffinityWouldChange() throws SQLException {
        refusesToStore("INTEGER", "007");
        refusesToStore("STRING", "1e3");
        refusesToStore("ANY", " 7");
        refusesToStore("REAL", "7");
        refusesToStore("REAL", (1L << 53) + 1);
        refusesToStore("REAL", Double.NaN);
        refusesToStore("DECIMAL(30, 2)", new BigDecimal("12345678901234567.89"));
        refusesToStore("INTEGER", BigInteger.TWO.pow(63).add(BigInteger.ONE));
    }

    @Test
    void aStrictTablesAnyKeepsText() throws SQLException {
        execute("CREATE TABLE t (v ANY) STRICT");
        Jdbc.append(db, "t", valueAndNull("007"));
        assertThat(select("SELECT v FROM t")).containsExactly("007", null);
    }

    @Test
    void aValueOfAnotherTypeThanItsColumnsIsExactOrRefused() throws SQLException {
        refusesToRead("REAL", "'n/a'");
        refusesToRead("INTEGER", "0.5");
        refusesToRead("DECIMAL(10, 2)", "1.005");
        refusesToRead("BOOLEAN", "2");
        refusesToRead("TEXT", "X'FF'");
        refusesToRead("TEXT", "CAST(X'FF' AS TEXT)");
        assertFails(Code.VALUE, () -> select("SELECT 0.5 UNION ALL SELECT 9007199254740993"), "row 1");
        assertThat(select("SELECT NULL UNION ALL SELECT 0.5 UNION ALL SELECT 'n/a'"))
                .containsExactly(null, "0.5", "n/a");
    }

    @Test
    void aQueryNeverSeesTheRowsThatItFeeds() throws SQLException {
        recreate("BIGINT");
        execute(
                "CREATE INDEX by_v ON t (v)",
                "CREATE VIEW shown AS SELECT v FROM t",
                "CREATE TABLE inbox (v BIGINT)",
                "CREATE TRIGGER forward AFTER INSERT ON inbox BEGIN INSERT INTO t VALUES (new.v); END");
        Jdbc.append(db, "t", numbers(MANY));
        // The limit ends a query that would feed itself for good.
        String sql = "SELECT v + 10000 AS v FROM shown WHERE v >= ? LIMIT 30000";
        for (String table : List.of("t", "inbox")) {
            assertFails(Code.STATE, () -> Jdbc.append(db, table, Jdbc.query(db, sql, 0)), "still running");
        }
        assertThat(count(db, "t")).isEqualTo(MANY);
        assertThat(Jdbc.append(db, "t", Jdbc.query(db, sql, MANY - 10))).isEqualTo(10);
        assertThat(committed("t")).isEqualTo(MANY + 10);
    }

    @Test
    void norDoesOneOfAVirtualTable() throws SQLException {
        execute("CREATE VIRTUAL TABLE t USING fts5(v)", "CREATE VIRTUAL TABLE other USING fts5(v)");
        Jdbc.append(db, "t", numbers(MANY));
        String sql = "SELECT v FROM t LIMIT 30000";
        assertFails(Code.STATE, () -> Jdbc.append(db, "t", Jdbc.query(db, sql)), "still running");
        assertThat(Jdbc.append(db, "other", Jdbc.query(db, sql))).isEqualTo(MANY);
    }

    @Test
    void aNullKeyIsGenerated() throws SQLException {
        recreate("INTEGER NOT NULL PRIMARY KEY");
        Jdbc.append(db, "t", valueAndNull(5L));
        assertThat(select("SELECT v FROM t")).containsExactly(5L, 6L);
    }
}
