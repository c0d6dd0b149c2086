package dev.arrowsmith.adbc.internal.engine;

import dev.arrowsmith.adbc.internal.sql.SqlText;
import dev.arrowsmith.internal.error.Failures;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How one user's statement runs on a database. A dialect's own plan may keep what it learns between runs. */
public class Plan {
    protected final Dialect dialect;
    protected final SqlText text;
    protected final Runner runner;

    public Plan(Dialect dialect, SqlText text, Runner runner) {
        this.dialect = dialect;
        this.text = text;
        this.runner = runner;
    }

    public final String sql() {
        return text.sql();
    }

    public Result query(List<@Nullable Object> parameters) {
        return settled(() -> runner.query(sql(), Parameters.export(parameters, dialect)));
    }

    /** Runs the statement to its end, and returns the number of rows that it changed, or -1. */
    public long update(List<@Nullable Object> parameters) {
        return runner.execute(sql(), Parameters.export(parameters, dialect));
    }

    /** A change can fail after its last row, as on a deferred constraint, so no row is handed on before its commit. */
    protected final Result settled(Supplier<Result> query) {
        return text.mayChangeRows() ? fetchedAtomically(query, () -> {}) : query.get();
    }

    /** Runs a query to its end and then something else, all or nothing. */
    protected final Result fetchedAtomically(Supplier<Result> query, Runnable then) {
        Result[] made = new Result[1];
        try {
            return dialect.connection.atomically(() -> {
                made[0] = query.get();
                made[0].fetchAll();
                Throwable failure = made[0].failure();
                if (failure != null) {
                    throw Failures.unchecked(failure);
                }
                then.run();
                return made[0];
            });
        } catch (Throwable e) {
            Failures.closeAfter(e, made[0]);
            throw e;
        }
    }
}
