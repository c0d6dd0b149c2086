package dev.arrowsmith.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowRow;
import dev.arrowsmith.parquet.Parquet;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The code that {@code docs/jdbc.md} quotes. */
class JdbcPageTest {
    @TempDir
    Path folder;

    @ArrowRecord
    record Sale(long id, @ArrowColumn(scale = 2) BigDecimal amount) {}

    @Test
    void rowsGoFromATableToAFileAndBack() throws SQLException {
        Path path = folder.resolve("sales.parquet");
        try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:");
                Statement setup = connection.createStatement()) {
            setup.execute("CREATE TABLE sales (id BIGINT, amount DECIMAL(10, 2))");
            setup.execute("CREATE TABLE archive (id BIGINT, amount DECIMAL(10, 2))");
            setup.execute("INSERT INTO sales VALUES (1, 9.50), (2, 120)");

            Parquet.write(path, Jdbc.query(connection, "SELECT * FROM sales WHERE amount > ?", 100));
            long added = Jdbc.append(connection, "archive", Parquet.read(path));

            try (PreparedStatement delete = connection.prepareStatement("DELETE FROM sales WHERE id = ?")) {
                Jdbc.write(delete, Parquet.scan(path).select("id").stream());
            }

            assertThat(added).isEqualTo(1);
            assertThat(JdbcPageTest_SaleArrow.importStream(Jdbc.query(connection, "SELECT * FROM archive")))
                    .containsExactly(new Sale(2, new BigDecimal("120.00")));
            assertThat(Database.count(connection, "sales")).isEqualTo(1);
        }
    }

    @Test
    void everyKindOfColumnComesBackFromParquet() throws SQLException {
        String sql = """
            SELECT NULL a, TRUE b, 1.5 c, 1e100 d, CAST(0.1 AS REAL) e, UUID '123e4567-e89b-12d3-a456-426614174000' f,
            JSON '[1]' g, DATE '1582-10-10' h, TIME '01:02:03' i, TIMESTAMP '2024-03-31 02:30:00' j, X'00' k,
            TIMESTAMP WITH TIME ZONE '2024-01-01 00:00:00+09' l, ARRAY['a', NULL] m, CAST(1 AS TINYINT) n\
            """;
        Path path = folder.resolve("kinds.parquet");
        try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:")) {
            Parquet.write(path, Jdbc.query(connection, sql));
            assertThat(ArrowRow.stream(Parquet.read(path)))
                    .containsExactlyElementsOf(
                            ArrowRow.stream(Jdbc.query(connection, sql)).toList());
        }
    }
}
