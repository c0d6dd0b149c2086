package dev.arrowsmith.jdbc;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("peers")
class MariaDbTest extends TypedContract {
    String options() {
        return "";
    }

    @Override
    Connection connect() throws SQLException {
        String url = property("arrowsmith.mariadb").replace("/?", "/" + schema + "?createDatabaseIfNotExist=true&");
        return DriverManager.getConnection(url + options());
    }

    @Override
    void dropSchema() throws SQLException {
        execute("DROP DATABASE " + schema);
    }

    @Override
    String timestampType() {
        return "DATETIME(6)";
    }

    @Override
    String bytesType() {
        return "LONGBLOB";
    }

    @Override
    String longTextType() {
        return "LONGTEXT";
    }

    @Test
    void carriesItsOwnTypes() throws SQLException {
        carriesAndFinds("TINYINT", "-128", "c", Byte.MIN_VALUE);
        carriesAndFinds("TINYINT UNSIGNED", "255", "C", (short) 255);
        carriesAndFinds("SMALLINT UNSIGNED", "65535", "S", 65535);
        carriesAndFinds("MEDIUMINT", "-8388608", "i", -8388608);
        carriesAndFinds("INT UNSIGNED", "4294967295", "I", 4294967295L);
        carriesAndFinds("BIGINT UNSIGNED", "18446744073709551615", "L", new BigInteger("18446744073709551615"));
        carriesAndFinds("DECIMAL(5, 2) UNSIGNED", "1.5", "d:5,2", new BigDecimal("1.50"));
        carriesAndFinds("BIT", "1", "b", true);
        carriesAndFinds("YEAR", "2024", "s", (short) 2024);
        carriesAndFinds("BINARY(2)", "X'00FF'", "z", new byte[] {0, -1});
        carriesAndFinds("VARCHAR(5) COLLATE utf8mb4_bin", "'é'", "u", "é");
        carriesAndFinds("ENUM('a', 'l''é')", "'l''é'", "u", "l'é");
        carries("JSON", "'{\"a\":  1}'", "u", "{\"a\":  1}");
    }

    @Test
    void aTimestampIsAnInstantWhateverTheSessionsZone() throws SQLException {
        execute("SET time_zone = '+02:00'");
        carriesAndFinds("TIMESTAMP(6) NULL", "'2024-10-27 02:30:00.123456'", "tsu:UTC", REPEATED);
        execute("SET time_zone = '-05:30'");
        assertThat(select("SELECT v FROM t")).containsExactly(REPEATED, null, REPEATED, null);
    }

    @Test
    void anInstantIsRefusedWhereTheSessionsZoneHidesIt() {
        MariaDbTimes berlin = new MariaDbTimes("Europe/Berlin");
        assertThat(berlin.text(REPEATED.minusSeconds(3600))).isEqualTo("2024-10-27 01:30:00.123456");
        assertThatThrownBy(() -> berlin.text(REPEATED)).hasMessageContaining("SET time_zone");
        assertThatThrownBy(() -> new MariaDbTimes("SYSTEM GMT").text(REPEATED)).hasMessageContaining("SET time_zone");
    }

    @Test
    void refusesWhatIsNoDate() throws SQLException {
        refusesToRead("DATE", "'0000-00-00'");
        refusesToRead("DATE", "'2024-00-00'");
        refusesToRead("DATETIME", "'0000-00-00 00:00:00'");
        refusesToRead("DATETIME", "'2024-02-00 00:00:00'");
        refusesToRead("TIME", "'25:00:00'");
        refusesToRead("TIME", "'-01:00:00'");
        refusesToRead("BOOLEAN", "5");
    }

    @Test
    void aQueryThatAnAppendsSourceRunsKeepsItsMeaning() throws SQLException {
        execute("SET sql_mode = 'PIPES_AS_CONCAT'");
        recreate("VARCHAR(5)");

        Jdbc.append(
                db,
                "t",
                column(
                        ArrowField.of("v", String.class),
                        Stream.of("SELECT '1' || '2'")
                                .map(sql -> String.valueOf(select(sql).getFirst()))));

        assertThat(select("SELECT v FROM t")).containsExactly("12");
    }

    @Test
    void aLaxModeChangesNoValueAndStays() throws SQLException {
        execute("SET sql_mode = 'EMPTY_STRING_IS_NULL,NO_BACKSLASH_ESCAPES'");
        refusesToStore("VARCHAR(3)", "abcd");
        refusesToStore("DECIMAL(4, 2)", new BigDecimal("100"));
        refusesToStore("MEDIUMINT", 8388608);
        refusesToStore("INT UNSIGNED", -1);
        refusesToStore("YEAR", 69);
        refusesToStore("ENUM('a', 'b')", "A");
        refusesToStore("BINARY(3)", new byte[2]);
        refusesToStore("TINYTEXT", "a".repeat(255) + " ");
        refusesToStore("DOUBLE", Double.NaN);
        refusesToStore("DATE", LocalDate.of(10000, 1, 1));

        recreate("VARCHAR(5) CHARACTER SET latin1");
        assertFails(Code.STREAM, () -> Jdbc.append(db, "t", valueAndNull("😀")));
        Jdbc.append(db, "t", column(ArrowField.of("v", String.class), Stream.of("", "\\'")));
        assertThat(select("SELECT v FROM t")).containsExactly("", "\\'");

        recreate("BIGINT AUTO_INCREMENT PRIMARY KEY");
        Jdbc.append(db, "t", valueAndNull(0L));
        assertThat(select("SELECT v FROM t")).containsExactly(0L, 1L);
        assertThat(select("SELECT @@sql_mode")).containsExactly("NO_BACKSLASH_ESCAPES,EMPTY_STRING_IS_NULL");
    }

    @Test
    void aTableThatCannotRollBackIsRefused() throws SQLException {
        execute("CREATE TABLE t (v BIGINT) ENGINE=MyISAM", "CREATE VIEW seen AS SELECT * FROM t");
        assertFails(Code.STATE, () -> Jdbc.append(db, "t", numbers(1)), "MyISAM");
        assertFails(Code.STATE, () -> Jdbc.append(db, "seen", numbers(1)), "view");
        execute("CREATE TEMPORARY TABLE t (v BIGINT) ENGINE=InnoDB");
        assertThat(Jdbc.append(db, "t", numbers(1))).isEqualTo(1);
    }

    @Test
    void aFloatKeepsAllOfItsDigits() throws SQLException {
        assertThat(readsOnlyByCast("FLOAT", "16777216")).isEqualTo(16777216.0);
    }

    @Test
    void anUnknownTypeHasACast() throws SQLException {
        assertThat(readsOnlyByCast("BIT(9)", "257")).hasToString("257");
        assertThat(readsOnlyByCast("POINT", "POINT(0, 0)")).asString().startsWith("0000000001");
        recreate("DOUBLE(5, 2)");
        assertFails(Code.TYPE, () -> Jdbc.append(db, "t", valueAndNull(1.005)), "double(5,2)");
    }

    @Test
    void aQueryThatFailsMidwayIsNoShorterResult() {
        String sql = "SELECT IF(seq < 15000, 1, seq * 9223372036854775807) FROM seq_1_to_20000";
        assertFails(Code.STREAM, () -> select(sql), "Reading the result", "out of range");
    }
}
