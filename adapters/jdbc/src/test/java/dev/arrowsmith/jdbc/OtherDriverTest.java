package dev.arrowsmith.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.junit.jupiter.api.Test;

/** DuckDB's driver stands for those that have no dialect here. */
class OtherDriverTest extends Database {
    @Override
    Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:duckdb:");
    }

    @Test
    void carriesTheStandardsTypes() throws SQLException {
        carriesAndFinds("BOOLEAN", "TRUE", "b", true);
        carriesAndFinds("INTEGER", "-7", "i", -7);
        carriesAndFinds("FLOAT", "0.5", "f", 0.5f);
        carriesAndFinds("DOUBLE", "0.1", "g", 0.1);
        carriesAndFinds("DECIMAL(10, 2)", "1.5", "d:10,2", new BigDecimal("1.50"));
        carriesAndFinds("VARCHAR", "'é'", "u", "é");
        carriesAndFinds("BLOB", "'a'", "z", new byte[] {'a'});
        carriesAndFinds("DATE", "'2024-03-31'", "tdD", LocalDate.of(2024, 3, 31));
        carriesAndFinds("TIMESTAMP", "'2024-03-31 02:30:00'", "tsu:", LocalDateTime.parse("2024-03-31T02:30"));
    }

    @Test
    void refusesWhatItWouldChangeOrDoesNotKnow() throws SQLException {
        refusesToStore("FLOAT", 0.1);
        refusesToStore("DECIMAL(10, 2)", new BigDecimal("1.005"));
        refusesToStore("TIMESTAMP_S", Contract.SKIPPED);
        assertThat(readsOnlyByCast("INTERVAL", "'1 day'")).isEqualTo("1 day");
    }
}
