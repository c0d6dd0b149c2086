package dev.arrowsmith.adbc.internal.postgres;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.adbc.internal.driver.DriverError;
import dev.arrowsmith.adbc.internal.session.Command;
import dev.arrowsmith.adbc.internal.session.Connection;
import dev.arrowsmith.adbc.internal.session.Dialect;
import dev.arrowsmith.adbc.internal.session.Parameters;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's statements and transactions, on any version of its driver. */
public final class PostgresDialect extends Dialect {
    private @Nullable Boolean oldDriver;

    public PostgresDialect() {
        super(SqlText.Syntax.POSTGRESQL, new PostgresValues());
    }

    /** This form is text under any setting of the server. */
    static String literal(String text) {
        return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    @Override
    public Command command(Connection connection, SqlText text) {
        return new PostgresCommand(connection, text, this);
    }

    /** The driver passes text on as it is, whatever encoding the server takes it for. */
    @Override
    public void afterConnect(Connection connection) {
        connection.execute("SET client_encoding = 'UTF8'");
    }

    /** A driver may take the end of an earlier result for an open transaction, and so begin none. */
    @Override
    public void begin(Connection connection, Runnable driversBegin) {
        hasOldDriver(connection);
        connection.execute("SELECT 1");
        driversBegin.run();
        // The server refuses these outside a transaction. Unlike the queries above, they leave its isolation to be
        // chosen.
        connection.execute("SAVEPOINT arrowsmith");
        connection.execute("RELEASE arrowsmith");
    }

    @Override
    public void beforeCommit(Connection connection) {
        connection.execute("SELECT 1");
    }

    @Override
    public ArrowException explain(ArrowException failure) {
        if (DriverError.says(failure, "Expected PGCOPY signature")) {
            return DriverError.reworded(
                    failure,
                    "The query failed on the server before its first row, and this version of PostgreSQL's driver drops"
                            + " the server's error. Adbc.execute shows it, and so does a current driver");
        }
        return DriverError.says(failure, "has unknown type code")
                ? DriverError.reworded(
                        failure,
                        failure.getMessage() + ". PostgreSQL's driver knows only the types that existed when it"
                                + " connected: connect again, or cast the column to text")
                : failure;
    }

    /** Whether the driver predates 1.2, and so returns no result and no true count for a statement with parameters. */
    boolean hasOldDriver(Connection connection) {
        if (oldDriver == null) {
            try {
                connection
                        .query("SELECT $1", Parameters.export(List.of(1), values(), /* microInstants= */ false))
                        .drain();
                oldDriver = false;
            } catch (ArrowException e) {
                if (!DriverError.says(e, "not implemented")) {
                    throw e;
                }
                oldDriver = true;
            }
        }
        return oldDriver;
    }
}
