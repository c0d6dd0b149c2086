package dev.arrowsmith.jdbc;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.jdbc.Executions.Parameter;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a query's result into a stream, and a stream into a table's rows. A value arrives exactly or is refused, and none
 * depends on the JVM's default zone, locale or calendar.
 *
 * <p>Inside the caller's transaction no method commits or ends it. A driver's error is an {@link ArrowException} with the code
 * {@code STREAM}, whose cause is the {@link SQLException}. As a connection does, these calls serve one thread at a time.
 */
public final class Jdbc {
    private Jdbc() {}

    /**
     * Runs a query, and streams its rows in bounded memory. The connection's settings stay as they are. Close the stream
     * unless it is read to its end or handed on.
     *
     * @param parameters one for each {@code ?}: null, a boolean, number, string, enum, {@code byte[]}, {@code UUID},
     *     a date or time of {@code java.time}, or a list of these
     * @throws ArrowException {@code TYPE} if a column has no Arrow form. The message gives a cast that has
     */
    @SuppressWarnings("exports")
    public static ArrowStream query(Connection connection, String sql, @Nullable Object... parameters) {
        requireNonNull(sql, "sql");
        requireNonNull(parameters, "parameters: write (Object) null for one that is null");
        try {
            Dialect dialect = Dialect.of(connection);
            return ResultBatches.stream(dialect, dialect.query(sql, Arrays.asList(parameters)));
        } catch (SQLException e) {
            throw Errors.ofDriver("The query", e);
        }
    }

    /**
     * Streams the rows after a result's current one, as its statement fetches them. It takes the result over, on failure too,
     * and leaves the statement open.
     *
     * @throws ArrowException {@code TYPE} if a column has no Arrow form. The message gives a cast that has
     */
    public static ArrowStream read(ResultSet result) {
        requireNonNull(result, "result");
        try {
            Dialect dialect = Errors.closingOnFailure(result, () -> Dialect.of(result));
            return ResultBatches.stream(dialect, Cursor.over(result));
        } catch (SQLException e) {
            throw Errors.ofDriver("Reading the result", e);
        }
    }

    /**
     * Adds a stream's rows to a table, all or none, and returns their number. Columns match by name and convert by value, as on
     * import. Those that the stream lacks get their defaults.
     *
     * @param table one name, which is never SQL. If no table has exactly this one, it means what it would without quotes
     * @throws ArrowException {@code VALUE} if a column would change a value, {@code NULL} if it admits no null, {@code TYPE} if
     *     it is missing or has another type, or {@code STATE} if the table cannot roll back, or on SQLite if a
     *     running query of this connection would see the new rows
     */
    public static long append(Connection connection, String table, ArrowStream rows) {
        return appendTo(connection, null, table, rows);
    }

    /** Appends to a table in a schema, or on MariaDB in a database, on the terms of {@link #append(Connection, String, ArrowStream)}. */
    public static long append(Connection connection, String schema, String table, ArrowStream rows) {
        try (rows) {
            return appendTo(connection, requireNonNull(schema, "schema"), table, rows);
        }
    }

    /**
     * Runs a statement for each of a stream's rows, all or none, and returns their number. A row's columns are the
     * parameters, in order. The statement stays open.
     *
     * @throws ArrowException {@code SHAPE} or {@code STREAM} if the statement has more or fewer parameters
     */
    public static long write(PreparedStatement statement, ArrowStream rows) {
        try (rows) {
            Dialect dialect = Dialect.of(statement.getConnection());
            int columns = rows.field().children().size();
            dialect.requireParameters(statement, columns);
            List<Parameter> parameters = Collections.nCopies(columns, Parameter.ANY);
            return Transaction.run(dialect, () -> new Executions(dialect, statement, parameters, () -> {}).run(rows));
        } catch (SQLException e) {
            throw Errors.ofDriver("The statement", e);
        }
    }

    private static long appendTo(Connection connection, @Nullable String schema, String table, ArrowStream rows) {
        try (rows) {
            requireNonNull(table, "table");
            Dialect dialect = Dialect.of(connection);
            return dialect.strictly(() ->
                    Transaction.run(dialect, () -> Insert.run(dialect, TableName.find(dialect, schema, table), rows)));
        } catch (SQLException e) {
            throw Errors.ofDriver("Appending to '" + table + "'", e);
        }
    }
}
