package dev.arrowsmith.adbc;

import static java.util.regex.Pattern.CASE_INSENSITIVE;

import dev.arrowsmith.adbc.internal.driver.Driver;
import dev.arrowsmith.adbc.internal.engine.Connection;
import dev.arrowsmith.adbc.internal.engine.Plan;
import dev.arrowsmith.adbc.internal.engine.Result;
import dev.arrowsmith.adbc.internal.engine.Runner;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A user's SQL, checked before the connection is touched, and the statement that runs it. */
final class Command implements AutoCloseable {
    enum Use {
        ONCE,
        REPEATED
    }

    /** A transaction that the session does not know of would be committed by the next ingest. */
    private static final Pattern TRANSACTION_CONTROL = Pattern.compile(
            "(BEGIN|START\\s++TRANSACTION|COMMIT|END|ABORT|ROLLBACK(?!.*\\bTO\\b))\\b[\\w\\s,]*+",
            CASE_INSENSITIVE | Pattern.DOTALL);

    private final SqlText text;
    private final Use use;
    private final boolean single;
    private final Runner runner;
    private final Plan plan;

    Command(Connection connection, String sql, Use use) {
        this.text = new SqlText(
                Driver.checkText(sql, "The SQL"), connection.dialect().syntax());
        List<String> statements = text.statements();
        check(statements, use);
        this.use = use;
        this.single = statements.size() == 1;
        this.runner = new Runner(connection);
        this.plan = connection.dialect().plan(text, single, runner);
    }

    private static void check(List<String> statements, Use use) {
        if (statements.isEmpty()) {
            throw new IllegalArgumentException("The SQL has no statement");
        }
        for (String statement : statements) {
            if (TRANSACTION_CONTROL.matcher(statement).matches()) {
                throw new IllegalArgumentException("Use Adbc.begin() and its Transaction in place of " + statement);
            }
        }
        if (statements.size() > 1 && use == Use.REPEATED) {
            throw new IllegalArgumentException(
                    "The SQL has " + statements.size() + " statements. Prepare each by itself");
        }
    }

    Use use() {
        return use;
    }

    /** Returns whether running this may change what a table's name stands for. */
    boolean mayChangeNames() {
        return !single || !(text.isQuery() || text.changesRows());
    }

    void prepare() {
        runner.statementFor(plan.sql());
    }

    Result query(List<@Nullable Object> parameters) {
        return plan.query(parameters);
    }

    long update(List<@Nullable Object> parameters) {
        long rows = plan.update(parameters);
        // For other statements, drivers repeat an earlier count or give the size of the result.
        return single && text.changesRows() ? rows : -1;
    }

    @Override
    public void close() {
        runner.close();
    }
}
