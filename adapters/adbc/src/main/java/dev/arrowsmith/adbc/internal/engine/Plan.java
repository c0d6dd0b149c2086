package dev.arrowsmith.adbc.internal.engine;

import dev.arrowsmith.adbc.internal.sql.SqlText;
import java.util.List;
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
        return runner.query(sql(), Parameters.export(parameters, dialect));
    }

    /** Runs the statement to its end, and returns the number of rows that it changed, or -1. */
    public long update(List<@Nullable Object> parameters) {
        return runner.execute(sql(), Parameters.export(parameters, dialect));
    }
}
