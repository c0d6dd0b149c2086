package dev.arrowsmith.adbc.internal.engine;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.adbc.internal.driver.Statement;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs SQL with a row of parameters, and keeps the driver's statement for as long as it can serve again. */
public final class Runner implements AutoCloseable {
    private final Connection connection;
    private boolean closeAfterUse;
    private boolean streaming;

    private @Nullable Statement statement;
    private String statementSql = "";

    /** Drivers cannot unbind parameters. */
    private boolean bound;

    public Runner(Connection connection) {
        this.connection = connection;
    }

    /** Returns a runner that closes itself at the end of its first statement or result. */
    public static Runner once(Connection connection) {
        Runner runner = new Runner(connection);
        runner.closeAfterUse = true;
        return runner;
    }

    /** Returns the statement for some SQL, which DuckDB prepares at once. */
    public Statement statementFor(String sql) {
        if (statement != null && statementSql.equals(sql)) {
            return statement;
        }
        discard();
        Statement created = connection.statement();
        try {
            created.setSql(sql);
        } catch (Throwable e) {
            created.close();
            throw e;
        }
        statement = created;
        statementSql = sql;
        return created;
    }

    /** Takes the parameters over, and returns the driver's count of rows. */
    public long execute(String sql, @Nullable ArrowData parameters) {
        long rows = run(sql, parameters, Statement::execute);
        finish(/* reusable= */ true);
        return rows;
    }

    /** Takes the parameters over. The result must be closed before the next run. */
    public Result query(String sql, @Nullable ArrowData parameters) {
        Result result = run(sql, parameters, running -> {
            long rows = running.executeQuery();
            return new Result(connection, this, running, rows);
        });
        streaming = true;
        return result;
    }

    /** Ends a run. */
    public void finish(boolean reusable) {
        streaming = false;
        if (closeAfterUse || !reusable) {
            discard();
        } else if (statement != null) {
            statement.closeResult();
        }
    }

    /** Releases the statement, once its result has ended. */
    @Override
    public void close() {
        closeAfterUse = true;
        if (!streaming) {
            discard();
        }
    }

    private <T> T run(String sql, @Nullable ArrowData parameters, Function<Statement, T> execution) {
        try (parameters) {
            if (bound && parameters == null) {
                discard();
            }
            Statement running = statementFor(sql);
            if (parameters != null) {
                if (!bound) {
                    running.prepare();
                }
                bound = true;
                running.bind(parameters);
            }
            return execution.apply(running);
        } catch (ArrowException e) {
            if (statement != null && !closeAfterUse && connection.dialect().reusesUnfinishedStatements()) {
                statement.closeResult();
                throw e;
            }
            ArrowException failure = statement == null ? e : statement.closeAfter(e);
            discard();
            throw failure;
        } catch (Throwable e) {
            discard();
            throw e;
        }
    }

    /** Releases the statement, which must not be running. The next run makes another. */
    public void discard() {
        Statement discarded = statement;
        statement = null;
        bound = false;
        if (discarded != null) {
            discarded.close();
        }
    }
}
