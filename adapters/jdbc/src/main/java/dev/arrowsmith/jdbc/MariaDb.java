package dev.arrowsmith.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.jdbc.SqlType.Kind;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** MariaDB, and MySQL as far as it is the same. */
final class MariaDb extends Dialect {
    private static final Pattern ENUM = Pattern.compile("(?s)enum\\((.*)\\)");
    private static final Pattern ENGINE = Pattern.compile("\n\\) ENGINE=(\\w+)");
    /** The modes that decide what a statement means. An append keeps them, since its source may run queries meanwhile. */
    private static final Set<String> SYNTAX_MODES = Set.of(
            "ANSI_QUOTES",
            "HIGH_NOT_PRECEDENCE",
            "IGNORE_SPACE",
            "NO_BACKSLASH_ESCAPES",
            "NO_UNSIGNED_SUBTRACTION",
            "PIPES_AS_CONCAT",
            "REAL_AS_FLOAT");

    private static final int MEDIUM_BITS = 24;

    private @Nullable MariaDbTimes times;

    MariaDb(Connection connection) throws SQLException {
        super(connection);
    }

    @Override
    SqlType typeOf(ResultSetMetaData columns, int column) throws SQLException {
        String name = columns.getColumnTypeName(column);
        return named(name.toUpperCase(Locale.ROOT), name, columns.getPrecision(column), columns.getScale(column));
    }

    private SqlType declared(String sql) throws SQLException {
        Matcher labels = ENUM.matcher(sql);
        if (labels.matches()) {
            return enumOf(sql, labels.group(1));
        }
        DeclaredType type = DeclaredType.parse(sql);
        // A time's only number is its scale.
        int scale = type.number(type.words().contains("TIME") ? 0 : 1, 0);
        SqlType named = named(type.words(), sql, type.number(0, 0), scale);
        boolean rounds = (named.kind() == Kind.FLOAT || named.kind() == Kind.DOUBLE)
                && !type.numbers().isEmpty();
        if (rounds) {
            return new SqlType(Kind.UNKNOWN, sql);
        }
        return sql.equals("tinyint(1)") ? new SqlType(Kind.BOOLEAN, sql) : named;
    }

    private static SqlType named(String words, String name, int size, int scale) {
        Kind integer = words.contains(" UNSIGNED") ? Kind.UNSIGNED : Kind.SIGNED;
        // A computed time can declare more digits than any has.
        int digits = Math.min(scale, SqlType.MICROS);
        return switch (words.split(" ", 2)[0]) {
            case "NULL" -> new SqlType(Kind.NULL, name);
            case "BOOLEAN" -> new SqlType(Kind.BOOLEAN, name);
            case "BIT" -> new SqlType(size == 1 ? Kind.BOOLEAN : Kind.UNKNOWN, name);
            case "TINYINT" -> new SqlType(integer, name, Byte.SIZE, 0);
            case "SMALLINT" -> new SqlType(integer, name, Short.SIZE, 0);
            case "MEDIUMINT" -> new SqlType(integer, name, MEDIUM_BITS, 0);
            case "INT", "INTEGER" -> new SqlType(integer, name, Integer.SIZE, 0);
            case "BIGINT" -> new SqlType(integer, name, Long.SIZE, 0);
            case "YEAR" -> new SqlType(Kind.YEAR, name);
            case "FLOAT" -> new SqlType(Kind.FLOAT, name);
            case "DOUBLE" -> new SqlType(Kind.DOUBLE, name);
            case "DECIMAL" -> new SqlType(Kind.DECIMAL, name, size, scale);
            case "CHAR" -> new SqlType(Kind.TRIMMED_TEXT, name, size, 0);
            case "VARCHAR" -> new SqlType(Kind.TEXT, name, size, 0);
            case "TINYTEXT", "TEXT", "MEDIUMTEXT", "LONGTEXT" -> new SqlType(Kind.TEXT, name);
            case "JSON" -> new SqlType(Kind.JSON, name);
            case "BINARY" -> new SqlType(Kind.PADDED_BYTES, name, size, 0);
            case "VARBINARY" -> new SqlType(Kind.BYTES, name, size, 0);
            case "TINYBLOB", "BLOB", "MEDIUMBLOB", "LONGBLOB" -> new SqlType(Kind.BYTES, name);
            case "UUID" -> new SqlType(Kind.GUID, name);
            case "DATE" -> new SqlType(Kind.DATE, name);
            case "TIME" -> new SqlType(Kind.TIME, name, 0, digits);
            case "DATETIME" -> new SqlType(Kind.TIMESTAMP, name, 0, digits);
            case "TIMESTAMP" -> new SqlType(Kind.INSTANT, name, 0, digits);
            default -> new SqlType(Kind.UNKNOWN, name);
        };
    }

    @Override
    SqlType readableType(ResultSet result, int column) throws SQLException {
        SqlType type = super.readableType(result, column);
        if (type.kind() == Kind.FLOAT && !isBinary(result.getStatement())) {
            throw new Refusal(
                    Code.TYPE,
                    "it is a FLOAT, of which the server prints only six digits. Select CAST("
                            + quote(result.getMetaData().getColumnLabel(column))
                            + " AS DOUBLE), or connect with useServerPrepStmts=true");
        }
        if (type.kind() == Kind.INSTANT) {
            times().requireZone();
        }
        return type;
    }

    /** JDBC has no way to ask which protocol a statement uses, but both drivers name the class so. */
    private static boolean isBinary(Statement statement) throws SQLException {
        return statement.unwrap(Statement.class).getClass().getSimpleName().equals("ServerPreparedStatement");
    }

    @Override
    String cast(String column, SqlType type) {
        return type.name().equals("BIT") ? "CAST(" + column + " AS UNSIGNED)" : "HEX(" + column + ")";
    }

    @Override
    @Nullable
    Object get(ResultSet row, int column, SqlType type) throws SQLException {
        return switch (type.kind()) {
            case BOOLEAN -> truth(row, column);
            case DATE, TIME, TIMESTAMP -> MariaDbTimes.local(row, column, type);
            case INSTANT ->
                MariaDbTimes.local(row, column, type) instanceof LocalDateTime time ? times().instant(time) : null;
            default -> super.get(row, column, type);
        };
    }

    /** A boolean is a {@code TINYINT(1)}, which holds other numbers too. */
    private static @Nullable Boolean truth(ResultSet row, int column) throws SQLException {
        long number = row.getLong(column);
        if (number != 0 && number != 1) {
            throw Refusal.of(number, "a boolean is 0 or 1. Cast it to SIGNED");
        }
        return row.wasNull() ? null : number == 1;
    }

    /** Asking for the zone later would make the driver load the whole result first. */
    @Override
    Cursor query(String sql, List<@Nullable Object> parameters) throws SQLException {
        times();
        return super.query(sql, parameters);
    }

    private MariaDbTimes times() throws SQLException {
        if (times == null) {
            times = new MariaDbTimes(
                    ask("SELECT IF(@@time_zone = 'SYSTEM', CONCAT('SYSTEM ', @@system_time_zone), @@time_zone)"));
        }
        return times;
    }

    /** MySQL's driver streams for this number alone. */
    @Override
    int firstFetchSize() throws SQLException {
        return connection().getMetaData().getDriverName().startsWith("MySQL")
                ? Integer.MIN_VALUE
                : super.firstFetchSize();
    }

    /** A result's metadata hides an enum's values, and that a float is rounded. */
    @Override
    List<TableColumn> columnsOf(TableName table) throws SQLException {
        requireRollback(table);
        try (Statement statement = connection().createStatement();
                ResultSet columns = statement.executeQuery("SHOW COLUMNS FROM " + table.sql())) {
            List<TableColumn> all = new ArrayList<>();
            while (columns.next()) {
                boolean nullable = columns.getString("Null").equals("YES")
                        || columns.getString("Extra").contains("auto_increment");
                all.add(new TableColumn(columns.getString("Field"), declared(columns.getString("Type")), nullable));
            }
            return all;
        }
    }

    private void requireRollback(TableName table) throws SQLException {
        String engine;
        try (Statement statement = connection().createStatement();
                ResultSet definition = statement.executeQuery("SHOW CREATE TABLE " + table.sql())) {
            Matcher found = ENGINE.matcher(definition.next() ? definition.getString(2) : "");
            engine = found.find() ? found.group(1) : "";
        }
        if (!ask("SELECT transactions FROM information_schema.engines WHERE engine = ?", engine)
                .equals("YES")) {
            throw new ArrowException(
                    Code.STATE,
                    table.sql() + (engine.isEmpty() ? " is a view" : " has the engine " + engine)
                            + ", so a failure could leave some rows in it. Append to an InnoDB table");
        }
    }

    /** Other modes cut text, clamp numbers, store an empty string as null, and generate a key in place of 0. */
    @Override
    <T> T strictly(SqlWork<T> append) throws SQLException {
        String mode = ask("SELECT @@sql_mode");
        Stream<String> kept = Stream.of(mode.split(",")).filter(SYNTAX_MODES::contains);
        setMode(Stream.concat(Stream.of("STRICT_ALL_TABLES", "NO_AUTO_VALUE_ON_ZERO"), kept)
                .collect(joining(",")));
        Cleanup restore = () -> setMode(mode);
        try (restore) {
            return append.run();
        }
    }

    private void setMode(String mode) throws SQLException {
        execute("SET SESSION sql_mode = '" + mode + "'");
    }

    /** Even a strict mode cuts spaces off the end of a text that has too many bytes. */
    @Override
    Object fit(Object value, SqlType type) {
        int maxBytes = switch (type.name()) {
            case "tinytext" -> 0xFF;
            case "text" -> 0xFFFF;
            case "mediumtext" -> 0xFFFFFF;
            default -> 0;
        };
        if (maxBytes > 0
                && value instanceof String text
                && text.endsWith(" ")
                && text.getBytes(UTF_8).length > maxBytes) {
            throw Refusal.of(text, "the column, of type " + type.name() + ", would cut it");
        }
        return super.fit(value, type);
    }

    @Override
    void bind(PreparedStatement statement, int index, @Nullable Object value, SqlType type) throws SQLException {
        switch (value) {
            case Float number -> bind(statement, index, (double) number, type);
            case Double number
            when !Double.isFinite(number) -> throw Refusal.of(number, "MariaDB holds finite numbers alone");
            case UUID uuid -> statement.setString(index, uuid.toString());
            case Instant instant -> statement.setString(index, times().text(instant));
            case OffsetDateTime time -> bind(statement, index, time.toInstant(), type);
            case Temporal local -> statement.setString(index, MariaDbTimes.localText(local));
            case List<?> list -> throw Refusal.ofType(list, "MariaDB has no arrays");
            case null, default -> super.bind(statement, index, value, type);
        }
    }

    /** MySQL has no such variable, and skips the comment. */
    @Override
    boolean needsSavepointInSql() throws SQLException {
        return connection().getAutoCommit()
                && ask("SELECT 0 /*M! + @@in_transaction */").equals("1");
    }
}
