package dev.arrowsmith.adbc;

import static dev.arrowsmith.adbc.IngestMode.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException.Code;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An append to columns of other types, on the databases that would round to fit them. */
abstract class ExactAppendContract extends Contract {
    record Sale(
            long id, double weight, @ArrowColumn(scale = 3) BigDecimal price, LocalDateTime sold) {}

    record Counts(@ArrowColumn int small, long large) {}

    private final Sale round = new Sale(1, 2, new BigDecimal("1.500"), LocalDateTime.of(2024, 2, 29, 0, 0));
    private final Sale fine =
            new Sale((1L << 53) + 1, 2.5, new BigDecimal("1.505"), round.sold().plusHours(1));

    ExactAppendContract(Peer peer) {
        super(peer);
    }

    @Test
    void valuesThatFitAreConverted() {
        db.execute("CREATE TABLE sales (id REAL, weight INT, price DECIMAL(4, 1), sold DATE)");
        db.ingest("sales", ExactAppendContract_SaleArrow.exportStream(List.of(round)), APPEND);
        assertThat(text("SELECT concat_ws(' ', weight, price, sold) AS value FROM sales"))
                .isEqualTo("2 1.5 2024-02-29");
    }

    @Test
    void aColumnThatTheTableLacksIsNamed() {
        db.execute("CREATE TABLE items (id BIGINT)");
        assertFails(Code.STREAM, () -> db.ingest("items", Item.stream(0, 1), APPEND), "\"name\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            small | small REAL, large NUMERIC(19)
            large | small INT,  large REAL
            large | small INT,  large FLOAT8
            """)
    void aValueThatRoundsOutOfItsOwnRangeIsRefused(String column, String declaration) {
        db.execute("CREATE TABLE counts (" + declaration + ")");
        // The least values are powers of two, so they are exact.
        List<Counts> rows =
                List.of(new Counts(Integer.MIN_VALUE, Long.MIN_VALUE), new Counts(Integer.MAX_VALUE, Long.MAX_VALUE));
        assertFails(
                Code.VALUE,
                () -> db.ingest("counts", ExactAppendContract_CountsArrow.exportStream(rows), APPEND),
                "Column '" + column + "', row 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id     | id FLOAT8, weight FLOAT8, price DECIMAL(9, 3), sold TIMESTAMP
            weight | id BIGINT, weight INT,    price DECIMAL(9, 3), sold TIMESTAMP
            price  | id BIGINT, weight FLOAT8, price DECIMAL(9, 2), sold TIMESTAMP
            sold   | id BIGINT, weight FLOAT8, price DECIMAL(9, 3), sold DATE
            """)
    void aValueThatWouldBeRoundedIsRefused(String column, String declaration) {
        db.execute("CREATE TABLE sales (" + declaration + ")");
        assertFails(
                Code.VALUE,
                () -> db.ingest("sales", ExactAppendContract_SaleArrow.exportStream(List.of(round, fine)), APPEND),
                "Column '" + column + "', row 1");
        assertThat(text("SELECT CAST(count(*) AS TEXT) AS value FROM sales")).isEqualTo("0");
    }
}
