package dev.arrowsmith.jdbc;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowRow;
import dev.arrowsmith.ArrowStream;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A test's own empty schema, in a JVM whose zone has daylight saving and whose locale has another calendar and digits. */
abstract class Database {
    private static final TimeZone ZONE = TimeZone.getDefault();
    private static final Locale LOCALE = Locale.getDefault();

    final String schema = "test_" + UUID.randomUUID().toString().replace("-", "");
    Connection db;

    /** Opens one more connection to the test's schema. */
    abstract Connection connect() throws SQLException;

    void createSchema() throws SQLException {}

    void dropSchema() throws SQLException {}

    @BeforeEach
    final void open() throws SQLException {
        TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
        Locale.setDefault(Locale.forLanguageTag("th-TH-u-ca-buddhist-nu-thai"));
        db = connect();
        createSchema();
    }

    @AfterEach
    final void close() throws SQLException {
        TimeZone.setDefault(ZONE);
        Locale.setDefault(LOCALE);
        if (db != null) {
            try (Connection closing = db) {
                if (!closing.getAutoCommit()) {
                    closing.rollback();
                    closing.setAutoCommit(true);
                }
                dropSchema();
            }
        }
    }

    static String property(String name) {
        String value = System.getProperty(name, "");
        assumeTrue(!value.isEmpty(), "Set " + name + " to what the server's script in .ci prints");
        return value;
    }

    final void execute(String... statements) throws SQLException {
        try (Statement statement = db.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    /** Asks the driver alone. */
    static long count(Connection connection, String from) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT count(*) FROM " + from)) {
            result.next();
            return result.getLong(1);
        }
    }

    /** Returns how many rows another connection sees. */
    final long committed(String from) throws SQLException {
        try (Connection other = connect()) {
            return count(other, from);
        }
    }

    static List<Object> firstColumn(ArrowStream stream) {
        try (Stream<ArrowRow> rows = ArrowRow.stream(stream)) {
            return rows.map(row -> row.get(0)).toList();
        }
    }

    final List<Object> select(String sql, Object... parameters) {
        return firstColumn(Jdbc.query(db, sql, parameters));
    }

    static ArrowStream column(ArrowField field, Stream<?> values) {
        ArrowField batch = ArrowField.struct("", field);
        return ArrowRow.codec(batch).exportStream(values.map(value -> ArrowRow.of(batch, new Object[] {value})), 1000);
    }

    /** Returns a column {@code v} of a value, and a null. */
    static ArrowStream valueAndNull(Object value) {
        return column(fieldOf("v", value), Stream.of(value, null));
    }

    static ArrowStream numbers(long count) {
        return column(ArrowField.of("v", long.class), LongStream.range(0, count).boxed());
    }

    private static ArrowField fieldOf(String name, Object value) {
        return switch (value) {
            case BigDecimal number -> ArrowField.decimal(name, 76, number.scale());
            case List<?> list -> ArrowField.list(name, fieldOf("item", list.getFirst()));
            case LocalDateTime time
            when time.get(ChronoField.NANO_OF_SECOND) % 1000 == 0 -> ArrowField.of(name, "tsu:", true);
            case Instant time
            when time.get(ChronoField.NANO_OF_SECOND) % 1000 == 0 -> ArrowField.of(name, "tsu:UTC", true);
            default -> ArrowField.of(name, value.getClass());
        };
    }

    final void recreate(String type) throws SQLException {
        execute("DROP TABLE IF EXISTS t", "CREATE TABLE t (v " + type + ")");
    }

    /**
     * Checks a type both ways against SQL's own literal: it reads as the value, and the appended value reads as it does. Drivers
     * change to a binary protocol for a statement that is repeated.
     */
    final void carries(String type, String literal, String format, Object value) throws SQLException {
        recreate(type);
        execute("INSERT INTO t VALUES (" + literal + ")", "INSERT INTO t VALUES (NULL)");
        assertThat(Jdbc.append(db, "t", valueAndNull(value))).isEqualTo(2);
        String sql = "SELECT v FROM t /* " + UUID.randomUUID() + " */";
        for (int run = 0; run < 8; run++) {
            db.setAutoCommit(run == 0);
            ArrowStream result = Jdbc.query(db, sql);
            String found = result.field().children().getFirst().format();
            assertThat(firstColumn(result)).as("%s, run %s", type, run).containsExactly(value, null, value, null);
            assertThat(found).as(type).isEqualTo(format);
        }
        db.setAutoCommit(true);
    }

    /** Also checks that a parameter of the value finds its rows. */
    final void carriesAndFinds(String type, String literal, String format, Object value) throws SQLException {
        carries(type, literal, format, value);
        assertThat(select("SELECT v FROM t WHERE v = ?", value)).as(type).hasSize(2);
    }

    final void refusesToStore(String type, Object value) throws SQLException {
        recreate(type);
        assertFails(Code.VALUE, () -> Jdbc.append(db, "t", valueAndNull(value)), "row 0")
                .message()
                .containsIgnoringCase("Column 'v");
        assertThat(count(db, "t")).isZero();
    }

    final void refusesToRead(String type, String literal) throws SQLException {
        recreate(type);
        execute("INSERT INTO t VALUES (NULL)", "INSERT INTO t VALUES (" + literal + ")");
        assertFails(Code.VALUE, () -> select("SELECT v FROM t"), "row 1")
                .message()
                .containsIgnoringCase("Column 'v");
    }

    /** Checks that a type is refused with a cast, and returns what that gives. */
    final Object readsOnlyByCast(String type, String literal) throws SQLException {
        recreate(type);
        execute("INSERT INTO t VALUES (" + literal + ")");
        String message = assertFails(Code.TYPE, () -> select("SELECT v FROM t"), "Column '")
                .actual()
                .getMessage();
        String cast = message.replaceAll(".*Select |, or .*", "");
        return select("SELECT " + cast + " FROM t").getFirst();
    }
}
