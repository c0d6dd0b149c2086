package dev.arrowsmith.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.jdbc.SqlType.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL, whose driver's JDBC types say too little: {@code money} is a double there, and {@code timestamptz} has no zone. */
final class Postgres extends Dialect {
    private static final Pattern CURSOR_QUERY =
            Pattern.compile("(?is)(?:[\\s(]++|--[^\\n]*+|/\\*.*?\\*/)*+(?:select|with|values|table)\\b");

    /** The states by which a held cursor refuses a query that locks or changes rows. */
    private static final Set<String> NO_CURSOR = Set.of("0A000", "42601", "42P11");

    private static final int MAX_NAME_BYTES = 63;
    private static final int MAX_SCALE = 1000;

    /** A negative scale comes as its lowest 11 bits. */
    private static final int SCALE_MODULUS = 1 << 11;

    Postgres(Connection connection) throws SQLException {
        super(connection);
    }

    @Override
    SqlType typeOf(ResultSetMetaData columns, int column) throws SQLException {
        String name = columns.getColumnTypeName(column);
        int code = columns.getColumnType(column);
        int size = columns.getPrecision(column);
        int scale = columns.getScale(column);
        return code == Types.ARRAY
                ? SqlType.arrayOf(named(name.substring(1), false, size, scale), name)
                : named(name, code == Types.VARCHAR, size, scale);
    }

    private static SqlType named(String name, boolean isText, int size, int scale) {
        int length = size == Integer.MAX_VALUE ? 0 : size;
        return switch (name) {
            case "bool" -> new SqlType(Kind.BOOLEAN, name);
            case "int2", "smallserial" -> new SqlType(Kind.SIGNED, name, Short.SIZE, 0);
            case "int4", "serial" -> new SqlType(Kind.SIGNED, name, Integer.SIZE, 0);
            case "int8", "bigserial" -> new SqlType(Kind.SIGNED, name, Long.SIZE, 0);
            case "oid" -> new SqlType(Kind.UNSIGNED, name, Integer.SIZE, 0);
            case "float4" -> new SqlType(Kind.FLOAT, name);
            case "float8" -> new SqlType(Kind.DOUBLE, name);
            case "numeric" ->
                size == 0
                        ? new SqlType(Kind.NUMBER, name)
                        : new SqlType(Kind.DECIMAL, name, size, scale > MAX_SCALE ? scale - SCALE_MODULUS : scale);
            case "bpchar", "char" -> new SqlType(Kind.PADDED_TEXT, name, length, 0);
            case "varchar" -> new SqlType(Kind.TEXT, name, length, 0);
            case "text", "name", "citext", "xml" -> new SqlType(Kind.TEXT, name);
            case "json", "jsonb" -> new SqlType(Kind.JSON, name);
            case "bytea" -> new SqlType(Kind.BYTES, name);
            case "uuid" -> new SqlType(Kind.GUID, name);
            case "date" -> new SqlType(Kind.DATE, name);
            case "time" -> new SqlType(Kind.TIME, name, 0, scale);
            case "timetz" -> new SqlType(Kind.OFFSET_TIME, name, 0, scale);
            case "timestamp" -> new SqlType(Kind.TIMESTAMP, name, 0, scale);
            case "timestamptz" -> new SqlType(Kind.INSTANT, name, 0, scale);
            default -> new SqlType(isText ? Kind.TEXT : Kind.UNKNOWN, name);
        };
    }

    @Override
    String cast(String column, SqlType type) {
        return column + (type.name().equals("money") ? "::numeric" : "::text");
    }

    @Override
    @Nullable
    Object get(ResultSet row, int column, SqlType type) throws SQLException {
        String text = type.kind() == Kind.ARRAY ? row.getString(column) : null;
        if (text != null && (text.startsWith("{{") || text.startsWith("["))) {
            throw Refusal.of(text, "a list has one dimension, which starts at 1. Cast it to text");
        }
        // The driver prints a number that came in binary with an exponent, which the server never does.
        return type.isWideDecimal() && row.getObject(column) instanceof BigDecimal number
                ? number.toPlainString()
                : super.get(row, column, type);
    }

    @Override
    Cursor query(String sql, List<@Nullable Object> parameters) throws SQLException {
        if (connection().getAutoCommit() && CURSOR_QUERY.matcher(sql).lookingAt()) {
            boolean inTransaction = needsSavepointInSql();
            try {
                SqlWork<Cursor> open = () -> HeldCursor.open(this, sql, parameters);
                return inTransaction ? Transaction.run(this, open) : open.run();
            } catch (SQLException e) {
                if (!NO_CURSOR.contains(requireNonNullElse(e.getSQLState(), ""))) {
                    throw e;
                }
            }
        }
        return super.query(sql, parameters);
    }

    /** Once earlier values are gone, the driver refuses too many or too few, with no trip to the server to count them. */
    @Override
    void requireParameters(PreparedStatement statement, int given) throws SQLException {
        statement.clearParameters();
    }

    /** Two of the catalog's types cut text by its bytes. */
    @Override
    Object fit(Object value, SqlType type) {
        int maxBytes = type.name().equals("name") ? MAX_NAME_BYTES : type.name().equals("char") ? 1 : 0;
        if (maxBytes > 0 && ((String) value).getBytes(UTF_8).length > maxBytes) {
            throw Refusal.of(value, "the column, of type " + type.name() + ", would cut it");
        }
        Object checked = super.fit(value, type);
        // The server casts a bigint to an oid, but no numeric.
        return checked instanceof BigInteger oid ? (Object) oid.longValue() : checked;
    }

    /** Text with no type takes its column's, which is how an enum, JSON or an array gets its value. */
    @Override
    void bind(PreparedStatement statement, int index, @Nullable Object value, SqlType type) throws SQLException {
        if (value == null) {
            statement.setNull(index, Types.NULL);
        } else if (value instanceof List<?> || (value instanceof String && type.kind() != Kind.ANY)) {
            statement.setObject(index, PostgresValues.text(value), Types.OTHER);
        } else if (value instanceof Float number) {
            statement.setFloat(index, number);
        } else if (value instanceof LocalDateTime time && PostgresValues.isSkippedByDefaultZone(time)) {
            statement.setObject(index, PostgresValues.text(time), Types.OTHER);
        } else {
            PostgresValues.requireExact(value);
            super.bind(statement, index, value, type);
        }
    }

    /** The time at which a transaction began is the same for two statements only within one. */
    @Override
    boolean needsSavepointInSql() throws SQLException {
        String began = "SELECT transaction_timestamp()::text";
        return connection().getAutoCommit() && ask(began).equals(ask(began));
    }

    /** The server would cut a longer name, and so find another table. */
    @Override
    String quote(String name) {
        if (name.getBytes(UTF_8).length > MAX_NAME_BYTES) {
            throw new ArrowException(
                    Code.VALUE, "The name '" + name + "' is longer than PostgreSQL's " + MAX_NAME_BYTES + " bytes");
        }
        return super.quote(name);
    }
}
