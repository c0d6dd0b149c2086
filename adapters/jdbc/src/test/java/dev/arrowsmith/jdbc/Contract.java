package dev.arrowsmith.jdbc;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowRow;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ArrowUnit;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** What holds on every database. */
abstract class Contract extends Database {
    /** The clocks of the JVM's zone skip it. */
    static final LocalDateTime SKIPPED = LocalDateTime.parse("2024-03-31T02:30:00.123456");

    /** The clocks of the JVM's zone show its local time twice. */
    static final Instant REPEATED = Instant.parse("2024-10-27T00:30:00.123456Z");

    /** The JDK's old calendar lacks it. */
    static final LocalDate REFORM = LocalDate.of(1582, 10, 10);

    static final UUID KEY = UUID.fromString("123e4567-e89b-12d3-a456-426614174000");

    /** More than one batch, either way. */
    static final int MANY = 9000;

    enum Side {
        BUY,
        SELL
    }

    @ArrowRecord(unit = ArrowUnit.MICROS)
    record Order(
            long orderId,
            Side side,
            @ArrowColumn(scale = 2) BigDecimal price,
            LocalDate due,
            LocalDateTime placed,
            boolean paid,
            @Nullable String note) {}

    abstract String timestampType();

    abstract String bytesType();

    abstract String longTextType();

    @Test
    void carriesTheCommonTypes() throws SQLException {
        carriesAndFinds("BOOLEAN", "TRUE", "b", true);
        carriesAndFinds("BOOLEAN", "FALSE", "b", false);
        carriesAndFinds("BIGINT", "9223372036854775807", "l", Long.MAX_VALUE);
        carriesAndFinds("DOUBLE PRECISION", "0.30000000000000004", "g", 0.1 + 0.2);
        carriesAndFinds("DECIMAL(10, 2)", "-12345678.90", "d:10,2", new BigDecimal("-12345678.90"));
        carriesAndFinds("VARCHAR(20)", "'é''😀 ? '", "u", "é'😀 ? ");
        carriesAndFinds("VARCHAR(20)", "''", "u", "");
    }

    @Test
    void recordsComeBackEqual() throws SQLException {
        execute("CREATE TABLE orders (note VARCHAR(20), order_id BIGINT, side VARCHAR(4), price DECIMAL(10, 2), due"
                + " DATE, placed " + timestampType() + ", paid BOOLEAN, extra INTEGER DEFAULT 7)");
        List<Order> orders = List.of(
                new Order(1, Side.BUY, new BigDecimal("9.50"), REFORM, SKIPPED, true, "back\\slash"),
                new Order(
                        2,
                        Side.SELL,
                        new BigDecimal("100.00"),
                        LocalDate.of(1, 1, 1),
                        REFORM.atStartOfDay(),
                        false,
                        null));

        assertThat(Jdbc.append(db, "orders", Contract_OrderArrow.exportStream(orders)))
                .isEqualTo(2);

        assertThat(committed("orders WHERE extra = 7")).isEqualTo(2);
        assertThat(Contract_OrderArrow.importStream(Jdbc.query(db, "SELECT * FROM orders ORDER BY price")))
                .containsExactlyElementsOf(orders);
        assertThat(select(
                        "SELECT order_id FROM orders WHERE price < ? AND side = ? AND placed = ?",
                        new BigDecimal("10.00"),
                        Side.BUY,
                        SKIPPED))
                .containsExactly(1L);
    }

    @Test
    void aDecimalWithNoDeclaredScaleIsExact() throws SQLException {
        recreate("DECIMAL(10, 3)");
        execute("INSERT INTO t VALUES (1.125)", "INSERT INTO t VALUES (2.5)");
        try (Stream<ArrowRow> rows = ArrowRow.stream(Jdbc.query(db, "SELECT sum(v) AS s FROM t"))) {
            assertThat(rows.toList().getFirst().get("s", BigDecimal.class)).isEqualByComparingTo("3.625");
        }
    }

    @Test
    void largeValuesComeInSmallBatches() throws SQLException {
        execute("CREATE TABLE t (a " + longTextType() + ", b " + bytesType() + ")");
        ArrowField schema = ArrowField.struct("", ArrowField.of("a", String.class), ArrowField.of("b", byte[].class));
        byte[] bytes = new byte[1 << 19];
        Arrays.fill(bytes, (byte) 0xFE);
        ArrowRow row = ArrowRow.of(schema, "xé".repeat(1 << 18), bytes);
        Jdbc.append(db, "t", ArrowRow.codec(schema).exportStream(Collections.nCopies(6, row)));

        try (ArrowStream result = Jdbc.query(db, "SELECT * FROM t");
                ArrowData first = result.next()) {
            assertThat(first.length()).isLessThan(6);
        }
        assertThat(ArrowRow.codec(schema)
                        .importStream(Jdbc.query(db, "SELECT * FROM t"))
                        .filter(row::equals)
                        .count())
                .isEqualTo(6);
    }

    @Test
    void anOuterJoinAndAnEmptyResultHaveTheirSchema() throws SQLException {
        recreate("BIGINT NOT NULL");
        assertThat(Jdbc.append(db, "t", numbers(0))).isZero();
        try (ArrowStream none = Jdbc.query(db, "SELECT v FROM t")) {
            assertThat(none.field().children().getFirst().format()).isEqualTo("l");
            assertThat(none.next()).isNull();
        }
        Jdbc.append(db, "t", numbers(2));
        assertThat(select("SELECT b.v FROM t a LEFT JOIN t b ON b.v = a.v + 1 ORDER BY a.v"))
                .containsExactly(1L, null);
    }

    @Test
    void aFailureMidwayLeavesNoRows() throws SQLException {
        recreate("BIGINT NOT NULL PRIMARY KEY");
        execute("ALTER TABLE t ADD w BIGINT");
        RuntimeException broken = new IllegalStateException("broken");
        Stream<Long> failing = LongStream.range(0, MANY + 1).boxed().map(n -> {
            if (n == MANY) {
                throw broken;
            }
            return n;
        });
        ArrowField field = ArrowField.of("v", Long.class);

        assertThatThrownBy(() -> Jdbc.append(db, "t", column(field, failing))).isSameAs(broken);
        assertFails(Code.STREAM, () -> Jdbc.append(db, "t", column(field, manyThen(5L))), "rows 8192 to 9000")
                .hasCauseInstanceOf(SQLException.class);
        assertFails(Code.NULL, () -> Jdbc.append(db, "t", column(field, manyThen(null))), "Column 'v', row 9000");

        assertThat(db.getAutoCommit()).isTrue();
        assertThat(count(db, "t")).isZero();
        Jdbc.append(db, "t", numbers(1));
        assertThat(committed("t")).isEqualTo(1);
    }

    private static Stream<Long> manyThen(Long last) {
        return Stream.concat(LongStream.range(0, MANY).boxed(), Stream.of(last));
    }

    @Test
    void aSourceThatFailsAsItClosesLeavesNoRows() throws SQLException {
        recreate("BIGINT");
        Stream<Long> source = Stream.of(1L).onClose(() -> {
            throw new IllegalStateException("broken");
        });
        assertThatThrownBy(() -> Jdbc.append(db, "t", column(ArrowField.of("v", long.class), source)))
                .hasMessageContaining("broken");
        assertThat(count(db, "t")).isZero();
    }

    @Test
    void theCallersTransactionStaysTheirs() throws SQLException {
        recreate("BIGINT PRIMARY KEY");
        db.setAutoCommit(false);
        workWithinATransaction();
        assertThat(db.getAutoCommit()).isFalse();
        db.rollback();
        assertThat(count(db, "t")).isZero();
    }

    @Test
    void soDoesOneThatBeganInSql() throws SQLException {
        recreate("BIGINT PRIMARY KEY");
        execute("BEGIN");
        workWithinATransaction();
        execute("ROLLBACK");
        assertThat(count(db, "t")).isZero();
    }

    private void workWithinATransaction() throws SQLException {
        execute("INSERT INTO t VALUES (-1)");
        Jdbc.append(db, "t", numbers(3));
        assertFails(Code.STREAM, () -> Jdbc.append(db, "t", column(ArrowField.of("v", long.class), Stream.of(7L, 2L))));
        assertThat(select("SELECT v FROM t ORDER BY v")).containsExactly(-1L, 0L, 1L, 2L);
        assertThat(committed("t")).isZero();
    }

    @Test
    void aStreamThatIsOpenOrClosedEarlyLeavesTheConnectionAsItWas() throws SQLException {
        recreate("BIGINT");
        execute("CREATE TABLE other (v BIGINT)");
        Jdbc.append(db, "t", numbers(MANY));
        try (ArrowStream open = Jdbc.query(db, "SELECT v FROM t");
                ArrowData first = open.next()) {
            assertThat(first.length()).isLessThan(MANY);
            assertThat(db.getAutoCommit()).isTrue();
            execute("INSERT INTO other VALUES (1)");
            assertThat(committed("other")).isEqualTo(1);
        }
        Jdbc.query(db, "SELECT v FROM t").close();
        execute("DROP TABLE t");
    }

    @Test
    void aQueryFeedsAnAppendOnTheSameConnection() throws SQLException {
        recreate("BIGINT");
        execute("CREATE TABLE other (v BIGINT)");
        Jdbc.append(db, "t", numbers(MANY));

        assertThat(Jdbc.append(db, "other", Jdbc.query(db, "SELECT v FROM t WHERE v > ?", 9)))
                .isEqualTo(MANY - 10);

        assertThat(committed("other")).isEqualTo(MANY - 10);
        assertThat(select("SELECT v FROM other ORDER BY v"))
                .isEqualTo(LongStream.range(10, MANY).boxed().toList());
    }

    @Test
    void anyThreadMayTakeTheNextBatch() throws SQLException {
        recreate("BIGINT");
        Jdbc.append(db, "t", numbers(MANY));
        ArrowStream result = Jdbc.query(db, "SELECT v FROM t");
        try (ArrowData first = result.next()) {
            List<Object> rest =
                    CompletableFuture.supplyAsync(() -> firstColumn(result)).join();
            assertThat(first.length() + rest.size()).isEqualTo(MANY);
        }
    }

    @Test
    void readsTheRestOfAResultAndClosesIt() throws SQLException {
        recreate("BIGINT");
        Jdbc.append(db, "t", numbers(3));
        try (Statement statement = db.createStatement()) {
            ResultSet result = statement.executeQuery("SELECT v FROM t ORDER BY v");
            result.next();
            assertThat(firstColumn(Jdbc.read(result))).containsExactly(1L, 2L);
            assertThat(result.isClosed()).isTrue();
            assertThat(statement.isClosed()).isFalse();
        }
    }

    @Test
    void writesEachRowAsParameters() throws SQLException {
        recreate("BIGINT PRIMARY KEY");
        try (PreparedStatement insert = db.prepareStatement("INSERT INTO t VALUES (? + 10)")) {
            assertThat(Jdbc.write(insert, numbers(2))).isEqualTo(2);
            assertFails(
                    Code.STREAM, () -> Jdbc.write(insert, column(ArrowField.of("v", long.class), Stream.of(5L, 1L))));
            assertFails(Code.TYPE, () -> Jdbc.write(insert, valueAndNull(Duration.ZERO)), "Column 'v', row 0");
            assertThat(Jdbc.write(insert, column(ArrowField.of("v", int.class), Stream.of(9))))
                    .isEqualTo(1);
        }
        assertThat(select("SELECT v FROM t ORDER BY v")).containsExactly(10L, 11L, 19L);
        assertThat(committed("t")).isEqualTo(3);
    }

    @Test
    void parametersAreCountedAndChecked() throws SQLException {
        recreate("BIGINT");
        String sql = "SELECT v FROM t WHERE v = ?";
        assertThatThrownBy(() -> select(sql)).isInstanceOf(ArrowException.class);
        assertThatThrownBy(() -> select(sql, 1, 2)).isInstanceOf(ArrowException.class);
        assertFails(Code.TYPE, () -> select(sql, new Timestamp(0)), "Parameter 1", "Timestamp");
        assertFails(Code.VALUE, () -> select(sql, "\uD800"), "Parameter 1");
        assertThat(select(sql, (Object) null)).isEmpty();
        try (PreparedStatement two = db.prepareStatement("INSERT INTO t VALUES (coalesce(? + 0, ? + 0))")) {
            two.setLong(2, 1);
            assertThatThrownBy(() -> Jdbc.write(two, numbers(1))).isInstanceOf(ArrowException.class);
        }
        assertThat(count(db, "t")).isZero();
    }

    @Test
    void aDriversErrorIsTheCause() {
        assertFails(Code.STREAM, () -> select("SELECT * FROM absent")).hasCauseInstanceOf(SQLException.class);
        assertFails(Code.STREAM, () -> Jdbc.append(db, "absent", numbers(1)), "absent")
                .hasCauseInstanceOf(SQLException.class);
    }

    @Test
    void namesStayText() throws SQLException {
        String quote = db.getMetaData().getIdentifierQuoteString();
        String name = "a\"b`c' ?; --";
        String quoted = quote + name.replace(quote, quote + quote) + quote;
        execute(
                "CREATE TABLE " + quoted + " (" + quoted + " BIGINT)",
                "CREATE TABLE " + quote + "Order" + quote + " (v BIGINT)");

        Jdbc.append(db, name, column(ArrowField.of(name, long.class), Stream.of(1L)));
        Jdbc.append(db, schemaName(), "Order", numbers(2));

        assertThat(count(db, quoted + " WHERE " + quoted + " = 1")).isEqualTo(1);
        assertThat(count(db, quote + "Order" + quote)).isEqualTo(2);
    }

    String schemaName() {
        return schema;
    }

    @Test
    void aColumnThatIsMissingOrMatchedTwiceIsRefused() throws SQLException {
        recreate("BIGINT");
        assertFails(
                Code.TYPE, () -> Jdbc.append(db, "t", column(ArrowField.of("w", long.class), Stream.of(1L))), "'w'");
        ArrowField twice = ArrowField.struct("", ArrowField.of("v", long.class), ArrowField.of("V", long.class));
        assertFails(Code.TYPE, () -> Jdbc.append(db, "t", ArrowRow.codec(twice).exportStream(List.of())), "both match");
    }

    @Test
    void computedColumnsMayShareANameOrBeNull() {
        try (Stream<ArrowRow> rows = ArrowRow.stream(Jdbc.query(db, "SELECT 'x' AS a, 'y' AS a, NULL AS b"))) {
            ArrowRow row = rows.toList().getFirst();
            assertThat(Arrays.asList(row.get(0), row.get(1), row.get(2))).containsExactly("x", "y", null);
        }
    }

    @Test
    void aConnectionThatClosesUnderAStreamGivesNoShorterResult() throws SQLException {
        recreate("BIGINT");
        Jdbc.append(db, "t", numbers(2 * MANY));
        ArrowStream result;
        try (Connection other = connect()) {
            result = Jdbc.query(other, "SELECT v FROM t");
            result.next().close();
        }
        assertFails(Code.STREAM, () -> firstColumn(result));
    }

    @Test
    void aCommitUnderAStreamGivesNoShorterResult() throws SQLException {
        recreate("BIGINT");
        Jdbc.append(db, "t", numbers(2 * MANY));
        db.setAutoCommit(false);
        ArrowStream result = Jdbc.query(db, "SELECT v FROM t");
        try (ArrowData first = result.next()) {
            db.commit();
            assertThat(first.length() + firstColumn(result).size()).isEqualTo(2 * MANY);
        } catch (ArrowException e) {
            assertThat(e).hasCauseInstanceOf(SQLException.class);
        }
    }
}
