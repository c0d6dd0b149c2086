package dev.arrowsmith.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.jdbc.SqlType.Kind;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SQLite, where each value has a type of its own, and a column's is only a hint. */
final class Sqlite extends Dialect {
    private static final char REPLACEMENT = '\uFFFD';

    Sqlite(Connection connection) throws SQLException {
        super(connection);
    }

    /** For a computed column, the driver gives the type of the first row's value. Text holds any number exactly. */
    @Override
    SqlType typeOf(ResultSetMetaData columns, int column) throws SQLException {
        String name = columns.getColumnTypeName(column);
        return switch (Affinity.of(name)) {
            case INTEGER -> new SqlType(Kind.SIGNED, name, Long.SIZE, 0);
            case REAL -> new SqlType(Kind.DOUBLE, name);
            case TEXT -> new SqlType(Kind.TEXT, name);
            case BLOB -> new SqlType(Kind.BYTES, name);
            case NUMERIC -> {
                if ((name.equals("DECIMAL") || name.equals("NUMERIC")) && columns.getPrecision(column) > 0) {
                    yield new SqlType(Kind.DECIMAL, name, columns.getPrecision(column), columns.getScale(column));
                }
                yield new SqlType(name.startsWith("BOOL") ? Kind.BOOLEAN : Kind.TEXT, name);
            }
        };
    }

    @Override
    boolean hasTypedColumns() {
        return false;
    }

    /** The typed getters convert whatever they find, so that {@code 'n/a'} would be 0. */
    @Override
    @Nullable
    Object get(ResultSet row, int column, SqlType type) throws SQLException {
        Object value = row.getObject(column);
        if (value == null) {
            return null;
        }
        if (value instanceof String text
                && text.indexOf(REPLACEMENT) >= 0
                && !Arrays.equals(text.getBytes(UTF_8), row.getBytes(column))) {
            throw Refusal.of(text, "its bytes are not UTF-8. Cast it to BLOB");
        }
        Object typed = switch (type.isWideDecimal() ? Kind.TEXT : type.kind()) {
            case TEXT -> value instanceof byte[] ? null : value.toString();
            case BYTES -> value instanceof byte[] ? value : null;
            case BOOLEAN -> value instanceof Integer n && (n == 0 || n == 1) ? (Object) (n == 1) : null;
            default -> value instanceof Number ? value : null;
        };
        if (typed == null) {
            throw Refusal.of(
                    value,
                    "the column is " + type.name() + ". Cast it to " + (value instanceof byte[] ? "BLOB" : "TEXT"));
        }
        return typed;
    }

    /** A result's metadata shows a column with no type as {@code NUMERIC}. The type's name here is that of its affinity. */
    @Override
    List<TableColumn> columnsOf(TableName table) throws SQLException {
        String pragma = "PRAGMA " + (table.schema() == null ? "" : quote(table.schema()) + ".");
        List<TableColumn> all = new ArrayList<>();
        try (Statement statement = connection().createStatement()) {
            // The pragma is silent about a table that is missing.
            statement.execute("SELECT 1 FROM " + table.sql() + " WHERE 0");
            try (ResultSet columns = statement.executeQuery(pragma + "table_xinfo(" + quote(table.table()) + ")")) {
                while (columns.next()) {
                    String type = columns.getString("type");
                    Affinity affinity =
                            type.equalsIgnoreCase("ANY") && isStrict(table) ? Affinity.BLOB : Affinity.of(type);
                    boolean nullable = !columns.getBoolean("notnull")
                            || (columns.getBoolean("pk") && type.equalsIgnoreCase("INTEGER"));
                    all.add(new TableColumn(
                            columns.getString("name"), new SqlType(Kind.ANY, affinity.name()), nullable));
                }
            }
        }
        return all;
    }

    private boolean isStrict(TableName table) throws SQLException {
        String sql = "SELECT min(strict) FROM pragma_table_list(?) WHERE ? COLLATE NOCASE IN ('', schema)";
        return ask(sql, table.table(), requireNonNullElse(table.schema(), "")).equals("1");
    }

    @Override
    void bind(PreparedStatement statement, int index, @Nullable Object value, SqlType type) throws SQLException {
        Affinity affinity = type.equals(SqlType.ANY) ? Affinity.BLOB : Affinity.valueOf(type.name());
        super.bind(statement, index, value == null ? null : affinity.stored(value), type);
    }

    @Override
    Cursor query(String sql, List<@Nullable Object> parameters) throws SQLException {
        return SqliteQueries.track(connection(), sql, super.query(sql, parameters));
    }

    @Override
    void requireUnseen(String insert) throws SQLException {
        SqliteQueries.requireUnseen(connection(), insert);
    }

    /** A savepoint begins a transaction where none is open, so it serves whatever the driver believes. */
    @Override
    boolean needsSavepointInSql() {
        return true;
    }
}
