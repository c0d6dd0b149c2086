package dev.arrowsmith.adbc.internal.session;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.adbc.internal.batch.ValueRules;
import dev.arrowsmith.adbc.internal.sql.SqlText;

/** How one database runs statements and transactions. This class serves any driver, by the ADBC specification alone. */
public class Dialect {
    private final SqlText.Syntax syntax;
    private final ValueRules values;

    public Dialect(SqlText.Syntax syntax, ValueRules values) {
        this.syntax = syntax;
        this.values = values;
    }

    public final SqlText.Syntax syntax() {
        return syntax;
    }

    public final ValueRules values() {
        return values;
    }

    public Command command(Connection connection, SqlText text) {
        return new Command(connection, text);
    }

    /** Whether a statement that failed, or whose result was closed early, holds no lock and can run again. */
    public boolean reusesUnfinishedStatements() {
        return false;
    }

    /** Returns a driver's failure, with its cure if one is known. */
    public ArrowException explain(ArrowException failure) {
        return failure;
    }

    public void afterConnect(Connection connection) {}

    /** Has the driver begin a transaction, and fails unless the database is in one then. */
    public void begin(Connection connection, Runnable driversBegin) {
        driversBegin.run();
    }

    /** Fails if the engine has aborted a transaction whose commit would report success. */
    public void beforeCommit(Connection connection) {}
}
