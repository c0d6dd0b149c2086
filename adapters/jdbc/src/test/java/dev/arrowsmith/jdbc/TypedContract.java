package dev.arrowsmith.jdbc;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What also holds on every database whose columns have types. */
abstract class TypedContract extends Contract {
    @Test
    void carriesNumbersOfEachWidth() throws SQLException {
        carriesAndFinds("SMALLINT", "-32768", "s", Short.MIN_VALUE);
        carriesAndFinds("INTEGER", "2147483647", "i", Integer.MAX_VALUE);
        String wide = "1234567890".repeat(5) + ".0123456789";
        carriesAndFinds("DECIMAL(60, 10)", wide, "d:60,10,256", new BigDecimal(wide));
    }

    @Test
    void noTimeDependsOnTheJvmsZoneOrCalendar() throws SQLException {
        carriesAndFinds("DATE", "'1582-10-10'", "tdD", REFORM);
        carriesAndFinds("DATE", "'0001-01-01'", "tdD", LocalDate.of(1, 1, 1));
        carriesAndFinds("TIME(6)", "'23:59:59.999999'", "ttu", LocalTime.parse("23:59:59.999999"));
        carriesAndFinds("TIME(6)", "'00:00:00'", "ttu", LocalTime.MIDNIGHT);
        carriesAndFinds(timestampType(), "'2024-03-31 02:30:00.123456'", "tsu:", SKIPPED);
        carriesAndFinds(timestampType(), "'1582-10-10 01:02:03.5'", "tsu:", REFORM.atTime(1, 2, 3, 500_000_000));
        carriesAndFinds(timestampType(), "'1893-04-01 00:03:00'", "tsu:", LocalDateTime.parse("1893-04-01T00:03"));
        carriesAndFinds(timestampType(), "'9999-12-31 23:59:59'", "tsu:", LocalDateTime.parse("9999-12-31T23:59:59"));
    }

    @Test
    void carriesUuidsAndFixedText() throws SQLException {
        carriesAndFinds("UUID", "'" + KEY + "'", "w:16", KEY);
        carriesAndFinds("CHAR(3)", "'EUR'", "u", "EUR");
    }

    @Test
    void aValueThatTheColumnWouldChangeIsRefused() throws SQLException {
        refusesToStore("SMALLINT", 32768);
        refusesToStore("INTEGER", 1.5);
        refusesToStore("DECIMAL(10, 2)", new BigDecimal("1.005"));
        refusesToStore("DECIMAL(4, 2)", new BigDecimal("100"));
        refusesToStore("DECIMAL(4, 2)", "1e-999999999");
        refusesToStore("FLOAT(24)", 0.1);
        refusesToStore("DOUBLE PRECISION", (1L << 53) + 1);
        refusesToStore("VARCHAR(3)", "abc ");
        refusesToStore("CHAR(3)", "a ");
        refusesToStore("DATE", SKIPPED);
        refusesToStore("TIME(0)", LocalTime.parse("12:00:00.5"));
        refusesToStore(timestampType().replace('6', '3'), SKIPPED);
        refusesToStore(timestampType(), SKIPPED.plusNanos(1));
    }

    @Test
    void aValueConvertsAsOnImport() throws SQLException {
        recreate("DATE");
        Jdbc.append(db, "t", valueAndNull("1582-10-10"));
        assertThat(select("SELECT v FROM t")).containsExactly(REFORM, null);

        recreate(timestampType());
        assertFails(Code.TYPE, () -> Jdbc.append(db, "t", valueAndNull(REPEATED)), "Column 'v'");

        recreate("SMALLINT");
        ArrowStream texts = column(
                ArrowField.of("v", String.class), IntStream.range(0, 2000).mapToObj(n -> n == 1500 ? "n/a" : "1"));
        assertFails(Code.VALUE, () -> Jdbc.append(db, "t", texts), "Column 'v', row 1500");
    }
}
