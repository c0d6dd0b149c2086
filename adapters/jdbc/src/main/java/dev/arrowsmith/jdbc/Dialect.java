package dev.arrowsmith.jdbc;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.jdbc.SqlType.Kind;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One call's view of a connection, by JDBC's standard. A subclass has what a database or its driver does otherwise. */
class Dialect {
    private final @Nullable Connection connection;
    private final String quote;

    Dialect(Connection connection) throws SQLException {
        this.connection = connection;
        this.quote = connection.getMetaData().getIdentifierQuoteString().strip();
    }

    /** Reads a result that has no statement, as one from {@code DatabaseMetaData} may. */
    private Dialect() {
        this.connection = null;
        this.quote = "\"";
    }

    static Dialect of(Connection connection) throws SQLException {
        return switch (connection.getMetaData().getDatabaseProductName()) {
            case "H2" -> new H2(connection);
            case "SQLite" -> new Sqlite(connection);
            case "PostgreSQL" -> new Postgres(connection);
            case "MariaDB", "MySQL" -> new MariaDb(connection);
            default -> new Dialect(connection);
        };
    }

    static Dialect of(ResultSet result) throws SQLException {
        Statement statement = result.getStatement();
        return statement == null ? new Dialect() : of(statement.getConnection());
    }

    final Connection connection() {
        return requireNonNull(connection);
    }

    /** Returns the type of a result's column. */
    SqlType typeOf(ResultSetMetaData columns, int column) throws SQLException {
        String name = columns.getColumnTypeName(column);
        int size = columns.getPrecision(column);
        int scale = columns.getScale(column);
        Kind integer = columns.isSigned(column) ? Kind.SIGNED : Kind.UNSIGNED;
        return switch (columns.getColumnType(column)) {
            case Types.NULL -> new SqlType(Kind.NULL, name);
            case Types.BOOLEAN -> new SqlType(Kind.BOOLEAN, name);
            case Types.BIT -> new SqlType(size == 1 ? Kind.BOOLEAN : Kind.UNKNOWN, name);
            case Types.TINYINT -> new SqlType(integer, name, Byte.SIZE, 0);
            case Types.SMALLINT -> new SqlType(integer, name, Short.SIZE, 0);
            case Types.INTEGER -> new SqlType(integer, name, Integer.SIZE, 0);
            case Types.BIGINT -> new SqlType(integer, name, Long.SIZE, 0);
            case Types.REAL -> new SqlType(Kind.FLOAT, name);
            case Types.FLOAT, Types.DOUBLE ->
                new SqlType(
                        Float.class.getName().equals(columns.getColumnClassName(column)) ? Kind.FLOAT : Kind.DOUBLE,
                        name);
            case Types.NUMERIC, Types.DECIMAL ->
                size > 0 && scale >= 0 ? new SqlType(Kind.DECIMAL, name, size, scale) : new SqlType(Kind.NUMBER, name);
            case Types.CHAR, Types.NCHAR -> new SqlType(Kind.PADDED_TEXT, name, size, 0);
            case Types.VARCHAR, Types.NVARCHAR, Types.LONGVARCHAR, Types.LONGNVARCHAR, Types.CLOB, Types.NCLOB ->
                new SqlType(Kind.TEXT, name, size, 0);
            case Types.BINARY -> new SqlType(Kind.PADDED_BYTES, name, size, 0);
            case Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> new SqlType(Kind.BYTES, name, size, 0);
            case Types.DATE -> new SqlType(Kind.DATE, name);
            case Types.TIME -> new SqlType(Kind.TIME, name, 0, scale);
            case Types.TIME_WITH_TIMEZONE -> new SqlType(Kind.OFFSET_TIME, name, 0, scale);
            case Types.TIMESTAMP -> new SqlType(Kind.TIMESTAMP, name, 0, scale);
            case Types.TIMESTAMP_WITH_TIMEZONE -> new SqlType(Kind.OFFSET_TIMESTAMP, name, 0, scale);
            default -> new SqlType(Kind.UNKNOWN, name);
        };
    }

    /** Returns the type of a result's column, or refuses one whose values cannot be read exactly. */
    SqlType readableType(ResultSet result, int column) throws SQLException {
        ResultSetMetaData columns = result.getMetaData();
        SqlType type = typeOf(columns, column);
        if (type.kind() == Kind.UNKNOWN) {
            String cast = cast(quote(columns.getColumnLabel(column)), type);
            throw new Refusal(
                    Code.TYPE, "it has the type " + type.name() + ", which has no Arrow form. Select " + cast);
        }
        return type;
    }

    /** Returns SQL that gives a column of an unknown type a known one. */
    String cast(String column, SqlType type) {
        return "CAST(" + column + " AS VARCHAR(4000))";
    }

    /** Returns whether each value has its column's type, so that a typed getter converts nothing. */
    boolean hasTypedColumns() {
        return true;
    }

    /** Returns a value of the current row, as its field's builder takes it. */
    @Nullable
    Object get(ResultSet row, int column, SqlType type) throws SQLException {
        return Getters.get(this, row, column, type);
    }

    /** Runs a query so that its driver streams the result. */
    Cursor query(String sql, List<@Nullable Object> parameters) throws SQLException {
        PreparedStatement statement = prepare(sql, parameters);
        return Errors.closingOnFailure(statement, () -> {
            statement.setFetchSize(firstFetchSize());
            return Cursor.executing(statement);
        });
    }

    int firstFetchSize() throws SQLException {
        return Cursor.FIRST_FETCH;
    }

    final PreparedStatement prepare(String sql, List<@Nullable Object> parameters) throws SQLException {
        PreparedStatement statement = connection().prepareStatement(sql);
        return Errors.closingOnFailure(statement, () -> {
            requireParameters(statement, parameters.size());
            for (int k = 1; k <= parameters.size(); k++) {
                try {
                    bind(statement, k, Values.ofParameter(parameters.get(k - 1)), SqlType.ANY);
                } catch (Refusal e) {
                    throw new ArrowException(e.code, "Parameter " + k + ": " + e.problem);
                }
            }
            return statement;
        });
    }

    /** Some drivers take a missing value for null, or drop one too many. */
    void requireParameters(PreparedStatement statement, int given) throws SQLException {
        int count = statement.getParameterMetaData().getParameterCount();
        if (count != given) {
            throw new ArrowException(
                    Code.SHAPE, "The statement has " + count + " parameters, but " + given + " values are given");
        }
    }

    /** Returns a table's columns, or refuses a table that an append cannot serve. */
    List<TableColumn> columnsOf(TableName table) throws SQLException {
        try (Statement statement = connection().createStatement();
                ResultSet none = statement.executeQuery("SELECT * FROM " + table.sql() + " WHERE 1 = 0")) {
            ResultSetMetaData columns = none.getMetaData();
            List<TableColumn> all = new ArrayList<>();
            for (int k = 1; k <= columns.getColumnCount(); k++) {
                boolean nullable =
                        columns.isNullable(k) != ResultSetMetaData.columnNoNulls || columns.isAutoIncrement(k);
                all.add(new TableColumn(columns.getColumnName(k), typeOf(columns, k), nullable));
            }
            return all;
        }
    }

    /** Returns what to bind so that a column stores a value unchanged, or refuses it. */
    Object fit(Object value, SqlType type) {
        return ColumnLimits.fit(value, type);
    }

    /** Sets a parameter, given the type of the column that it fills. The classes of {@code java.sql} would use the JVM's zone. */
    void bind(PreparedStatement statement, int index, @Nullable Object value, SqlType type) throws SQLException {
        switch (value) {
            case null -> statement.setNull(index, Types.NULL);
            case Long number -> statement.setLong(index, number);
            case Double number -> statement.setDouble(index, number);
            case String text -> statement.setString(index, text);
            default -> statement.setObject(index, Values.standard(value));
        }
    }

    /** Refuses an insert whose rows a running query of this connection would see. */
    void requireUnseen(String insert) throws SQLException {}

    /** Runs an append with any setting off that makes the database change values. */
    <T> T strictly(SqlWork<T> append) throws SQLException {
        return append.run();
    }

    /** Returns whether a transaction may be open that the driver does not know of, as after a {@code BEGIN} in SQL. */
    boolean needsSavepointInSql() throws SQLException {
        return false;
    }

    String quote(String name) {
        if (quote.isEmpty() && !TableName.isPlain(name)) {
            throw new ArrowException(Code.VALUE, "The name '" + name + "' needs quotes, which this database lacks");
        }
        return quote + name.replace(quote, quote + quote) + quote;
    }

    /** Has the database read its own spelling of an enum's values, such as {@code 'a', 'it''s'}. */
    final SqlType enumOf(String name, String literals) throws SQLException {
        try (Statement statement = connection().createStatement();
                ResultSet row = statement.executeQuery("SELECT " + literals)) {
            row.next();
            Set<String> labels = new HashSet<>();
            for (int k = row.getMetaData().getColumnCount(); k > 0; k--) {
                labels.add(row.getString(k));
            }
            return new SqlType(Kind.ENUM, name, 0, 0, null, labels);
        }
    }

    final void execute(String sql) throws SQLException {
        try (Statement statement = connection().createStatement()) {
            statement.execute(sql);
        }
    }

    /** Returns the first value of a query as text, which is empty if there is none. */
    final String ask(String sql, String... parameters) throws SQLException {
        try (PreparedStatement statement = connection().prepareStatement(sql)) {
            for (int k = 0; k < parameters.length; k++) {
                statement.setString(k + 1, parameters[k]);
            }
            try (ResultSet result = statement.executeQuery()) {
                return result.next() ? requireNonNullElse(result.getString(1), "") : "";
            }
        }
    }
}
