package dev.arrowsmith.jdbc;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import java.math.BigDecimal;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("peers")
class PostgresTest extends TypedContract {
    static Connection connect(String uri, String schema) throws SQLException {
        URI server = URI.create(uri);
        String[] login = server.getUserInfo().split(":", 2);
        String url = "jdbc:postgresql://" + server.getHost() + ":" + server.getPort() + server.getPath();
        return DriverManager.getConnection(url + "?currentSchema=" + schema, login[0], login[1]);
    }

    @Override
    Connection connect() throws SQLException {
        return connect(property("arrowsmith.postgres"), schema);
    }

    @Override
    void createSchema() throws SQLException {
        execute("CREATE SCHEMA " + schema);
    }

    @Override
    void dropSchema() throws SQLException {
        long cursors = count(db, "pg_cursors WHERE is_holdable");
        execute("DROP SCHEMA " + schema + " CASCADE");
        assertThat(cursors).as("cursors left open").isZero();
    }

    @Override
    String timestampType() {
        return "TIMESTAMP(6)";
    }

    @Override
    String bytesType() {
        return "bytea";
    }

    @Override
    String longTextType() {
        return "text";
    }

    @Test
    void carriesItsOwnTypes() throws SQLException {
        execute("CREATE TYPE mood AS ENUM ('glad', 'sad')", "CREATE DOMAIN cents AS numeric(6, 2)");
        carriesAndFinds("real", "1.2345678", "f", 1.2345678f);
        carriesAndFinds("float8", "'NaN'", "g", Double.NaN);
        carriesAndFinds("oid", "3000000000", "I", 3_000_000_000L);
        carries("numeric", "0.000000000012300", "u", "0.000000000012300");
        carries("numeric(100)", "1e90", "u", "1" + "0".repeat(90));
        carries("numeric(3, -2)", "12300", "d:5,0", new BigDecimal("12300"));
        carries("numeric(2, 4)", "0.0012", "d:4,4", new BigDecimal("0.0012"));
        carries("cents", "1.5", "d:6,2", new BigDecimal("1.50"));
        carriesAndFinds("bytea", "'\\x00ff'", "z", new byte[] {0, -1});
        carries("mood", "'sad'", "u", "sad");
        carries("json", "'{\"a\":  1}'", "u", "{\"a\":  1}");
        carries("jsonb", "'{\"a\": 1}'", "u", "{\"a\": 1}");
        carries("timetz", "'13:30:00+05:45'", "u", "13:30:00+05:45");
        carriesAndFinds("timestamptz", "'2024-10-27 00:30:00.123456Z'", "tsu:UTC", REPEATED);
        carriesAndFinds(
                "timestamptz",
                "'1582-10-10 00:00:00Z'",
                "tsu:UTC",
                REFORM.atStartOfDay().toInstant(ZoneOffset.UTC));
        carriesAndFinds("date", "'0045-03-15 BC'", "tdD", LocalDate.of(-44, 3, 15));
        carriesAndFinds(
                "timestamp", "'0045-03-15 BC'", "tsu:", LocalDate.of(-44, 3, 15).atStartOfDay());
        carriesAndFinds("date", "'12345-01-01'", "tdD", LocalDate.of(12345, 1, 1));
    }

    @Test
    void carriesArrays() throws SQLException {
        carriesAndFinds("int[]", "'{1,NULL}'", "+l", Arrays.asList(1, null));
        carriesAndFinds(
                "text[]", "ARRAY['NULL', 'a\"\\,{', '', NULL]", "+l", Arrays.asList("NULL", "a\"\\,{", "", null));
        carries("bool[]", "'{t,f}'", "+l", List.of(true, false));
        carries("float8[]", "'{0.1,-Infinity}'", "+l", List.of(0.1, Double.NEGATIVE_INFINITY));
        carries("numeric(4, 2)[]", "'{1.5}'", "+l", List.of(new BigDecimal("1.50")));
        carries("numeric[]", "'{1.5}'", "+l", List.of("1.5"));
        carries("uuid[]", "'{" + KEY + "}'", "+l", List.of(KEY));
        carries("date[]", "'{1582-10-10,0045-03-15 BC}'", "+l", List.of(REFORM, LocalDate.of(-44, 3, 15)));
        carries("timestamp[]", "'{2024-03-31 02:30:00.123456}'", "+l", List.of(SKIPPED));
        carries("timestamptz[]", "'{2024-10-27 00:30:00.123456Z}'", "+l", List.of(REPEATED));
        refusesToStore("varchar(2)[]", List.of("ab "));
        refusesToRead("int[]", "'{{1,2},{3,4}}'");
        refusesToRead("int[]", "'[0:1]={1,2}'");
    }

    @Test
    void anArrayThatCameInBinaryIsCheckedToo() throws SQLException {
        db.setAutoCommit(false);
        for (int run = 0; run < 8; run++) {
            assertFails(Code.VALUE, () -> select("SELECT '{{1,2},{3,4}}'::int[]"), "row 0");
            assertThat(select("SELECT '{}'::int[]")).containsExactly(List.of());
            assertThat((List<?>) select("SELECT ARRAY['\\x00ff'::bytea]").getFirst())
                    .singleElement()
                    .isEqualTo(new byte[] {0, -1});
        }
    }

    @Test
    void refusesWhatNeitherSideHolds() throws SQLException {
        refusesToRead("date", "'infinity'");
        refusesToRead("timestamp", "'-infinity'");
        refusesToRead("timestamptz", "'infinity'");
        refusesToRead("time", "'24:00:00'");
        refusesToRead("timetz", "'24:00:00+01'");
        refusesToRead("numeric(5, 2)", "'NaN'");
        refusesToStore("date", LocalDate.of(-5000, 1, 1));
        refusesToStore("text", "a\0b");
        refusesToStore("name", "é".repeat(32));
        refusesToStore("numeric(3, -2)", 150);
        refusesToStore("numeric", "1e-70000");
        assertFails(Code.VALUE, () -> select("SELECT ?", REPEATED.plusNanos(1)), "Parameter 1");
        assertFails(Code.VALUE, () -> Jdbc.append(db, "t".repeat(64), numbers(1)), "63 bytes");
    }

    @Test
    void anUnknownTypeHasACast() throws SQLException {
        assertThat(readsOnlyByCast("money", "12.34")).isEqualTo("12.34");
        assertThat(readsOnlyByCast("interval", "'1 day'")).isEqualTo("1 day");
        assertThat(readsOnlyByCast("bit(3)", "B'101'")).isEqualTo("101");
        assertThat(readsOnlyByCast("inet[]", "'{127.0.0.1}'")).isEqualTo("{127.0.0.1}");
    }

    @Test
    void aParameterHasItsValuesType() {
        assertThat(select("SELECT greatest(?, ?)", new BigDecimal(9), BigDecimal.TEN))
                .containsExactly("10");
        assertThat(select("SELECT ?", REPEATED)).containsExactly(REPEATED);
        assertThat(select("SELECT 2 = ANY (?)", List.of(1, 2))).containsExactly(true);
    }

    @Test
    void runsWhatNoCursorCan() throws SQLException {
        recreate("BIGINT");
        for (String around : List.of("SELECT 1", "BEGIN")) {
            execute(around);
            assertThat(select("SHOW timezone")).containsExactly("Europe/Berlin");
            assertThat(select("INSERT INTO t VALUES (1) RETURNING v")).containsExactly(1L);
            assertThat(select("SELECT v FROM t FOR UPDATE")).containsExactly(1L);
            assertThat(select("WITH gone AS (DELETE FROM t RETURNING v) SELECT v FROM gone"))
                    .containsExactly(1L);
        }
        execute("ROLLBACK");
    }

    @Test
    void theServerKeepsTheRowsThatAreNotReadYet() throws SQLException {
        try (ArrowStream open = Jdbc.query(db, "/* all */ (SELECT * FROM generate_series(1, 20000)); -- of them");
                ArrowData first = open.next()) {
            assertThat(first.length()).isPositive();
            assertThat(count(db, "pg_cursors WHERE is_holdable")).isEqualTo(1);
        }
    }

    @Test
    void aQueryThatFailsMidwayIsNoShorterResult() throws SQLException {
        String sql = "SELECT 1 / (15000 - n) FROM generate_series(1, 20000) n";
        assertFails(Code.STREAM, () -> select(sql), "division by zero");
        db.setAutoCommit(false);
        assertFails(Code.STREAM, () -> select(sql), "Reading the result", "division by zero");
    }

    @Test
    void aConstraintThatFailsAtTheCommitLeavesNoRows() throws SQLException {
        recreate("BIGINT UNIQUE DEFERRABLE INITIALLY DEFERRED");
        assertFails(Code.STREAM, () -> Jdbc.append(db, "t", column(ArrowField.of("v", long.class), Stream.of(1L, 1L))));
        assertThat(db.getAutoCommit()).isTrue();
        assertThat(count(db, "t")).isZero();
    }

    @Test
    void closingACursorThatIsGoneFailsNoTransaction() throws SQLException {
        execute("BEGIN");
        ArrowStream open = Jdbc.query(db, "SELECT * FROM generate_series(1, 100)");
        execute("ROLLBACK", "BEGIN");
        open.close();
        assertThat(select("SELECT 1")).containsExactly(1);
        execute("ROLLBACK");
    }
}
