package dev.arrowsmith.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.jdbc.SqlType.Kind;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** H2, which describes an array's elements only in the name of its type. */
final class H2 extends Dialect {
    private static final Pattern ARRAY = Pattern.compile("(?s)(.*) ARRAY(?:\\[\\d+])?");
    private static final Pattern ENUM = Pattern.compile("(?s)ENUM\\((.*)\\)");
    private static final int MAX_DIGITS = 100_000;

    /** So it is in the mode that imitates Oracle. */
    private boolean emptyTextIsNull;

    H2(Connection connection) throws SQLException {
        super(connection);
    }

    @Override
    SqlType typeOf(ResultSetMetaData columns, int column) throws SQLException {
        String name = columns.getColumnTypeName(column);
        return ARRAY.matcher(name).matches()
                ? declared(name)
                : named(name, name, columns.getPrecision(column), columns.getScale(column));
    }

    private SqlType declared(String sql) throws SQLException {
        Matcher array = ARRAY.matcher(sql);
        if (array.matches()) {
            return SqlType.arrayOf(declared(array.group(1)), sql);
        }
        DeclaredType type = DeclaredType.parse(sql);
        String words = type.words();
        if (words.startsWith("TIME")) {
            return named(words, sql, 0, type.number(0, words.startsWith("TIMESTAMP") ? SqlType.MICROS : 0));
        }
        int size = switch (words) {
            case "CHARACTER", "BINARY" -> 1;
            case "NUMERIC", "DECIMAL" -> MAX_DIGITS;
            default -> 0;
        };
        return named(words, sql, type.number(0, size), type.number(1, 0));
    }

    private SqlType named(String words, String name, int size, int scale) throws SQLException {
        Matcher labels = ENUM.matcher(name);
        if (labels.matches()) {
            return enumOf(name, labels.group(1));
        }
        return switch (words) {
            case "NULL" -> new SqlType(Kind.NULL, name);
            case "BOOLEAN" -> new SqlType(Kind.BOOLEAN, name);
            case "TINYINT" -> new SqlType(Kind.SIGNED, name, Byte.SIZE, 0);
            case "SMALLINT" -> new SqlType(Kind.SIGNED, name, Short.SIZE, 0);
            case "INTEGER" -> new SqlType(Kind.SIGNED, name, Integer.SIZE, 0);
            case "BIGINT" -> new SqlType(Kind.SIGNED, name, Long.SIZE, 0);
            case "REAL" -> new SqlType(Kind.FLOAT, name);
            case "DOUBLE PRECISION" -> new SqlType(Kind.DOUBLE, name);
            case "NUMERIC", "DECIMAL" -> new SqlType(Kind.DECIMAL, name, size, scale);
            case "DECFLOAT" -> new SqlType(Kind.NUMBER, name, size, 0);
            case "CHARACTER" -> new SqlType(Kind.PADDED_TEXT, name, size, 0);
            case "CHARACTER VARYING", "VARCHAR_IGNORECASE", "CHARACTER LARGE OBJECT" ->
                new SqlType(Kind.TEXT, name, size, 0);
            case "JSON" -> new SqlType(Kind.JSON, name);
            case "BINARY" -> new SqlType(Kind.PADDED_BYTES, name, size, 0);
            case "BINARY VARYING", "BINARY LARGE OBJECT" -> new SqlType(Kind.BYTES, name, size, 0);
            case "UUID" -> new SqlType(Kind.GUID, name);
            case "DATE" -> new SqlType(Kind.DATE, name);
            case "TIME" -> new SqlType(Kind.TIME, name, 0, scale);
            case "TIME WITH TIME ZONE" -> new SqlType(Kind.OFFSET_TIME, name, 0, scale);
            case "TIMESTAMP" -> new SqlType(Kind.TIMESTAMP, name, 0, scale);
            case "TIMESTAMP WITH TIME ZONE" -> new SqlType(Kind.OFFSET_TIMESTAMP, name, 0, scale);
            default -> new SqlType(Kind.UNKNOWN, name);
        };
    }

    @Override
    String cast(String column, SqlType type) {
        return "CAST(" + column + " AS " + (type.name().equals("JAVA_OBJECT") ? "VARBINARY" : "VARCHAR") + ")";
    }

    @Override
    List<TableColumn> columnsOf(TableName table) throws SQLException {
        emptyTextIsNull = ask("SELECT COALESCE('', 'null')").equals("null");
        return super.columnsOf(table);
    }

    @Override
    Object fit(Object value, SqlType type) {
        if (emptyTextIsNull && value.equals("")) {
            throw Refusal.of(value, "H2 would store null in this mode");
        }
        // It parses bytes as JSON, but would store text as one JSON string.
        return type.kind() == Kind.JSON ? ((String) value).getBytes(UTF_8) : super.fit(value, type);
    }
}
