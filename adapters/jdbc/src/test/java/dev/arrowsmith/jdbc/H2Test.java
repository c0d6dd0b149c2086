package dev.arrowsmith.jdbc;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowException.Code;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class H2Test extends TypedContract {
    @Override
    Connection connect() throws SQLException {
        // H2 reads the JVM's zone once, which may have been before this test.
        return DriverManager.getConnection("jdbc:h2:mem:" + schema + ";TIME ZONE=Europe/Berlin");
    }

    @Override
    String schemaName() {
        return "public";
    }

    @Override
    String timestampType() {
        return "TIMESTAMP(6)";
    }

    @Override
    String bytesType() {
        return "BLOB";
    }

    @Override
    String longTextType() {
        return "CLOB";
    }

    @Test
    void carriesItsOwnTypes() throws SQLException {
        carriesAndFinds("TINYINT", "-128", "c", Byte.MIN_VALUE);
        carriesAndFinds("REAL", "1.2345678", "f", 1.2345678f);
        carries("DOUBLE", "'NaN'", "g", Double.NaN);
        carries("DECFLOAT", "1.25e-200", "u", "1.25E-200");
        carries("NUMERIC", "12", "u", "12");
        carriesAndFinds("BINARY(2)", "X'00FF'", "z", new byte[] {0, -1});
        carries("JSON", "JSON '{\"é\":[1]}'", "u", "{\"é\":[1]}");
        carriesAndFinds("ENUM('a', 'l''é')", "'l''é'", "u", "l'é");
        carries("TIME WITH TIME ZONE", "'13:30:00+05:45'", "u", "13:30:00+05:45");
        carriesAndFinds("TIMESTAMP(9)", "'2024-03-31 02:30:00.123456001'", "tsn:", SKIPPED.plusNanos(1));
        carriesAndFinds(
                "TIMESTAMP WITH TIME ZONE",
                "'2024-10-27 09:30:00.123456+09'",
                "+s",
                REPEATED.atOffset(ZoneOffset.ofHours(9)));
    }

    @Test
    void carriesArrays() throws SQLException {
        carriesAndFinds("INTEGER ARRAY", "ARRAY[1, 2]", "+l", List.of(1, 2));
        carries("VARCHAR(3) ARRAY[5]", "ARRAY['a', NULL]", "+l", Arrays.asList("a", null));
        carries(
                "NUMERIC(4, 2) ARRAY ARRAY",
                "ARRAY[ARRAY[1.5], ARRAY[]]",
                "+l",
                List.of(List.of(new BigDecimal("1.50")), List.of()));
        carries("TIMESTAMP ARRAY", "ARRAY[TIMESTAMP '2024-03-31 02:30:00.123456']", "+l", List.of(SKIPPED));
        refusesToStore("NUMERIC(4, 2) ARRAY", List.of(new BigDecimal("1.555")));
        refusesToStore("TIME ARRAY", List.of(LocalTime.ofNanoOfDay(1000)));
    }

    @Test
    void refusesWhatItWouldChange() throws SQLException {
        refusesToStore("NUMERIC", new BigDecimal("1.5"));
        refusesToStore("DECFLOAT(3)", 1234);
        refusesToStore("BINARY(3)", new byte[2]);
        refusesToStore("ENUM('a', 'b')", "A");
        refusesToStore("TIME WITH TIME ZONE", "13:30:00.5Z");
        refusesToRead("TIMESTAMP(9)", "'9999-01-01 00:00:00'");
        refusesToRead("TIMESTAMP WITH TIME ZONE", "'1800-01-01 00:00:00+00:53:28'");
    }

    @Test
    void anUnknownTypeHasACast() throws SQLException {
        assertThat(readsOnlyByCast("INTERVAL DAY", "INTERVAL '2' DAY")).isEqualTo("INTERVAL '2' DAY");
        assertFails(Code.TYPE, () -> Jdbc.append(db, "t", numbers(1)), "INTERVAL DAY", "Jdbc.write");
        assertThat(readsOnlyByCast("ROW(a INT)", "ROW(1)")).isEqualTo("ROW (1)");
    }

    @Test
    void aFailureInALaterBatchNamesItsRow() {
        String sql =
                "SELECT CAST(CASEWHEN(x = 9000, '9999-01-01', '2000-01-01') AS TIMESTAMP(9)) v FROM system_range(0,"
                        + " 9999)";
        assertFails(Code.VALUE, () -> select(sql), "Column 'V', row 9000");
    }

    @Test
    void refusesAnEmptyTextWhereThatIsNull() throws SQLException {
        execute("SET MODE Oracle");
        refusesToStore("VARCHAR(3)", "");
    }

    @Test
    void readsAResultThatHasNoStatement() throws SQLException {
        assertThat(firstColumn(Jdbc.read(db.getMetaData().getSchemas()))).contains("PUBLIC");
    }
}
