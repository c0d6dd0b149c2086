package dev.arrowsmith.adbc.internal.session;

import static java.util.regex.Pattern.CASE_INSENSITIVE;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.adbc.internal.driver.Statement;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import dev.arrowsmith.internal.error.Failures;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A user's SQL and the statement that runs it. A database's subclass may keep what it learns between runs. */
public class Command implements AutoCloseable {
    /** A transaction that the session does not know of would be committed by the next ingest. */
    private static final Pattern TRANSACTION_CONTROL = Pattern.compile(
            "(BEGIN|(START|PREPARE)\\s++TRANSACTION|COMMIT|END|ABORT|ROLLBACK(?!.*\\bTO\\b))\\b[\\w\\s,']*+",
            CASE_INSENSITIVE | Pattern.DOTALL);

    protected final Connection connection;
    protected final SqlText text;
    protected final Statement statement;
    protected final boolean single;

    /** Checks the SQL, and does not touch the connection. */
    public Command(Connection connection, SqlText text) {
        List<String> statements = text.statements();
        if (statements.isEmpty()) {
            throw new IllegalArgumentException("The SQL has no statement");
        }
        for (String code : statements) {
            if (TRANSACTION_CONTROL.matcher(code).matches()) {
                throw new IllegalArgumentException("Use Adbc.begin() and its Transaction in place of " + code);
            }
        }
        this.connection = connection;
        this.text = text;
        this.statement = connection.statement();
        this.single = statements.size() == 1;
    }

    protected Result query(List<@Nullable Object> parameters) {
        return settled(() -> start(text.sql(), export(parameters)));
    }

    /** Runs the statement to its end, and returns the driver's count of rows. */
    protected long execute(List<@Nullable Object> parameters) {
        return statement.execute(text.sql(), export(parameters));
    }

    /** Runs the statement to its end, and returns the number of rows that it changed, or -1. */
    public final long update(List<@Nullable Object> parameters) {
        long rows = execute(parameters);
        // For other statements, drivers repeat an earlier count or give the size of the result.
        return single && text.changesRows() ? rows : -1;
    }

    /** Returns whether a parameter meets text, and not a column that was made from a {@code char}. */
    protected boolean meetsText(int parameter) {
        return true;
    }

    protected final Result start(String sql, @Nullable ArrowData parameters) {
        return Result.of(connection, statement, sql, parameters);
    }

    protected final @Nullable ArrowData export(List<@Nullable Object> parameters) {
        return Parameters.export(parameters, connection.dialect().values(), /* microInstants= */ false);
    }

    /** A change can fail after its last row, as on a deferred constraint, so no row is handed on before its commit. */
    protected final Result settled(Supplier<Result> query) {
        return text.mayChangeRows() ? fetchedAtomically(query, result -> {}) : query.get();
    }

    /** Runs a query to its end and then something else, all or nothing. */
    protected final Result fetchedAtomically(Supplier<Result> query, Consumer<Result> then) {
        Result[] made = new Result[1];
        try {
            return connection.atomically(() -> {
                made[0] = query.get();
                made[0].fetchAll();
                Throwable failure = made[0].failure();
                if (failure != null) {
                    throw Failures.unchecked(failure);
                }
                then.accept(made[0]);
                return made[0];
            });
        } catch (Throwable e) {
            Failures.closeAfter(e, made[0]);
            throw e;
        }
    }

    @Override
    public final void close() {
        statement.close();
    }
}
