package dev.arrowsmith.adbc;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.adbc.internal.engine.Connection;
import dev.arrowsmith.adbc.internal.engine.Parameters;
import dev.arrowsmith.adbc.internal.engine.Result;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.stream.NativeStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The rules of a connection: who may use it, and what becomes of open results and of a transaction that failed. Its
 * monitor guards its results and prepared statements too.
 */
final class Session {
    private final Connection connection;
    private final Set<Result> results = new HashSet<>();
    private final Set<Command> prepared = new HashSet<>();

    /** The only result that can still depend on the connection. */
    private @Nullable Result latest;

    private @Nullable Transaction transaction;

    /** Why the transaction must not commit. Engines disagree on what a failure leaves behind, so none is trusted. */
    private @Nullable Throwable failure;

    /** Whether a call is reading a user's stream, which it does outside the monitor. */
    private volatile boolean loading;

    Session(Connection connection) {
        this.connection = connection;
    }

    Connection connection() {
        return connection;
    }

    Command command(String sql, Command.Use use) {
        return new Command(connection, sql, use);
    }

    synchronized Command prepare(String sql) {
        Command command = command(sql, Command.Use.REPEATED);
        claim();
        prepared.add(command);
        try {
            command.prepare();
            return command;
        } catch (Throwable e) {
            prepared.remove(command);
            throw failedStatement(e);
        }
    }

    synchronized ArrowStream query(Command command, @Nullable Object[] parameters) {
        Result result = run(command, parameters, command::query);
        try {
            if (connection.cancellation().isShutDown()) {
                // PostgreSQL's driver keeps the error of a cancel for the first batch, which nobody will read now.
                connection.cancellation().check();
            }
            results.add(result);
            latest = result;
            return NativeStream.export(new Query(this, result));
        } catch (Throwable e) {
            failed(e);
            close(result);
            throw e;
        }
    }

    synchronized long update(Command command, @Nullable Object[] parameters) {
        return run(command, parameters, command::update);
    }

    private <T> T run(Command command, @Nullable Object[] parameters, Function<List<@Nullable Object>, T> execution) {
        List<@Nullable Object> values = Parameters.of(parameters);
        claim(command);
        try {
            return execution.apply(values);
        } catch (Throwable e) {
            throw failedStatement(e);
        } finally {
            if (command.use() == Command.Use.ONCE) {
                command.close();
            }
        }
    }

    long updateAll(Command command, ArrowStream rows) {
        synchronized (this) {
            claim(command);
            loading = true;
        }
        return finishLoading(() -> new ParameterRows(connection, command).runAll(rows));
    }

    /** Runs outside the monitor, so that a source which calls back from another thread is refused and not blocked. */
    long load(LongSupplier work) {
        synchronized (this) {
            claim();
            loading = true;
        }
        return finishLoading(work);
    }

    private long finishLoading(LongSupplier work) {
        try {
            return work.getAsLong();
        } catch (Throwable e) {
            failed(e);
            throw e;
        } finally {
            synchronized (this) {
                loading = false;
                if (connection.cancellation().isShutDown()) {
                    disconnect();
                }
            }
        }
    }

    synchronized @Nullable ImportedArray next(Result result) {
        if (!result.isRunning()) {
            return result.next();
        }
        try {
            return result.next();
        } catch (Throwable e) {
            failed(e);
            throw e;
        }
    }

    synchronized Transaction begin() {
        claim();
        if (transaction != null) {
            throw new ArrowException(Code.STATE, "A transaction is open already; commit or close it first");
        }
        Transaction begun = new Transaction(this);
        connection.begin();
        transaction = begun;
        return begun;
    }

    synchronized void commit(Transaction ending) {
        requireNoLoad();
        if (transaction != ending) {
            throw new ArrowException(Code.STATE, "The transaction has ended");
        }
        try {
            claim();
            connection.commit();
            transaction = null;
        } finally {
            rollback(ending);
        }
    }

    synchronized void rollback(Transaction ending) {
        if (transaction != ending) {
            return;
        }
        requireNoLoad();
        transaction = null;
        failure = null;
        try {
            if (latest != null && latest.isRunning()) {
                abandon(latest, "its transaction was rolled back");
            }
        } finally {
            connection.rollback();
        }
    }

    synchronized void close(Result result) {
        try {
            result.close();
        } finally {
            results.remove(result);
        }
    }

    synchronized void close(Command command) {
        if (prepared.contains(command)) {
            requireNoLoad();
            prepared.remove(command);
            command.close();
        }
    }

    void close() {
        requireNoLoad();
        connection.cancellation().shutDown();
        synchronized (this) {
            // A load that began meanwhile is cancelled, and disconnects as it ends.
            if (!loading) {
                disconnect();
            }
        }
    }

    /** If the heap is too full for this, the transaction is still undone, and the next close does the rest. */
    private void disconnect() {
        transaction = null;
        try {
            results.forEach(result -> abandon(result, "its connection was closed"));
            results.clear();
            prepared.forEach(Command::close);
            prepared.clear();
        } catch (Throwable e) {
            connection.rollback();
            throw e;
        }
        connection.close();
    }

    private static void abandon(Result result, String reason) {
        try {
            result.abandon(new ArrowException(Code.STATE, "The query cannot be read to its end: " + reason));
        } catch (OutOfMemoryError e) {
            result.abandon(e);
        }
    }

    /** A parameter that was refused has not reached the database, and leaves the transaction as it was. */
    private RuntimeException failedStatement(Throwable cause) {
        ArrowException arrow = cause instanceof ArrowException e ? e : null;
        if (!(cause instanceof IllegalArgumentException) && (arrow == null || arrow.code() != Code.VALUE)) {
            failed(cause);
        }
        return arrow == null ? Failures.unchecked(cause) : connection.dialect().explain(arrow);
    }

    private synchronized void failed(Throwable cause) {
        if (transaction != null && failure == null) {
            failure = cause;
        }
    }

    private void claim(Command command) {
        claim();
        if (command.use() == Command.Use.REPEATED && !prepared.contains(command)) {
            throw new ArrowException(Code.STATE, "The prepared statement is closed");
        }
        if (command.mayChangeNames()) {
            connection.forgetTables();
        }
    }

    /** Frees the connection for a statement, which would cut short, or change, a result that is still streaming. */
    private void claim() {
        requireNoLoad();
        connection.requireUsable();
        connection.cancellation().watch();
        if (latest != null && latest.isRunning() && failure == null) {
            latest.fetchAll();
            Throwable late = latest.failure();
            if (late != null) {
                failed(late);
            }
        }
        if (failure != null) {
            throw new ArrowException(Code.STATE, "The transaction failed and can only roll back: " + failure, failure);
        }
    }

    private void requireNoLoad() {
        if (loading) {
            throw new ArrowException(
                    Code.STATE,
                    "The connection is busy with an ingest; its source and other threads need their own connection");
        }
    }
}
