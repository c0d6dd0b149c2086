package dev.arrowsmith.adbc;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one user's statement runs on a database. A dialect's own plan may keep what it learns between runs. */
class Plan {
    final Dialect dialect;
    final SqlText text;
    final Runner runner;

    Plan(Dialect dialect, SqlText text, Runner runner) {
        this.dialect = dialect;
        this.text = text;
        this.runner = runner;
    }

    final String sql() {
        return text.sql();
    }

    Result query(List<@Nullable Object> parameters) {
        return runner.query(sql(), Parameters.export(parameters, dialect));
    }

    /** Runs the statement to its end, and returns the number of rows that it changed, or -1. */
    long update(List<@Nullable Object> parameters) {
        return runner.execute(sql(), Parameters.export(parameters, dialect));
    }
}
