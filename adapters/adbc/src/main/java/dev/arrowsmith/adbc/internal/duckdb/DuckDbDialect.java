package dev.arrowsmith.adbc.internal.duckdb;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.adbc.internal.driver.DriverError;
import dev.arrowsmith.adbc.internal.session.Command;
import dev.arrowsmith.adbc.internal.session.Connection;
import dev.arrowsmith.adbc.internal.session.Dialect;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import org.jspecify.annotations.Nullable;

/** DuckDB's statements, and the settings that they need for a while. */
public final class DuckDbDialect extends Dialect {
    private @Nullable Boolean hasInvalidationPolicy;
    private boolean exportsLosslessly;

    public DuckDbDialect() {
        super(SqlText.Syntax.POSTGRESQL, new DuckDbValues());
    }

    @Override
    public Command command(Connection connection, SqlText text) {
        return new DuckDbCommand(connection, text, this);
    }

    @Override
    public boolean reusesUnfinishedStatements() {
        return true;
    }

    @Override
    public ArrowException explain(ArrowException failure) {
        return DuckDbCommand.concernsNanoseconds(failure)
                ? DriverError.reworded(
                        failure,
                        failure.getMessage()
                                + "\nTIMESTAMPTZ_NS holds an Instant in its default unit, and DuckDB has few"
                                + " functions on it. Declare the component @ArrowColumn(unit = MICROS), or cast the"
                                + " column to TIMESTAMPTZ")
                : failure;
    }

    @Override
    public void beforeCommit(Connection connection) {
        connection.execute("SELECT 1");
    }

    /** Chooses whether results name the types that Arrow lacks. That changes others too, such as booleans. */
    void exportLosslessly(Connection connection, boolean lossless) {
        if (exportsLosslessly != lossless) {
            connection.execute(
                    lossless
                            ? "SET SESSION arrow_lossless_conversion = true"
                            : "RESET SESSION arrow_lossless_conversion");
            exportsLosslessly = lossless;
        }
    }

    /** Lets the open transaction, if any, survive a statement of ours that does not bind. */
    void tolerateBinderErrors(Connection connection) {
        if (!connection.inTransaction()) {
            return;
        }
        String setting = "current_transaction_invalidation_policy";
        if (hasInvalidationPolicy == null) {
            hasInvalidationPolicy = !connection
                    .rows("SELECT 1 FROM duckdb_settings() WHERE name = '" + setting + "'")
                    .isEmpty();
        }
        if (hasInvalidationPolicy) {
            connection.execute("SET " + setting + " = 'SYNTACTIC_ERRORS_DO_NOT_INVALIDATE'");
        }
    }
}
