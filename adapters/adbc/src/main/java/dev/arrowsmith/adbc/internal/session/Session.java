package dev.arrowsmith.adbc.internal.session;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.adbc.internal.driver.Driver;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.stream.NativeStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The rules of a connection: who may use it, and what becomes of open results and of a transaction that failed. Its
 * monitor guards its running result and its prepared statements too.
 */
public final class Session {
    /** Stands for one transaction, which holds the work of its own thread alone. */
    public static final class Ticket {
        private final Thread owner = Thread.currentThread();
    }

    private final Connection connection;
    private final Set<Result> results = ConcurrentHashMap.newKeySet();
    private final Set<Command> commands = new HashSet<>();

    /** The only result that can still depend on the connection. */
    private @Nullable Result latest;

    private @Nullable Ticket transaction;

    /** Why the transaction must not commit. Engines disagree on what a failure leaves behind, so none is trusted. */
    private @Nullable Throwable failure;

    /** Whether a call is reading a user's stream, which it does outside the monitor. */
    private volatile boolean loading;

    public Session(Connection connection) {
        this.connection = connection;
    }

    public Connection connection() {
        return connection;
    }

    private Command command(String sql) {
        Dialect dialect = connection.dialect();
        return dialect.command(connection, new SqlText(Driver.checkText(sql, "The SQL"), dialect.syntax()));
    }

    private synchronized <T> T once(String sql, Function<Command, T> use) {
        Command command = command(sql);
        commands.add(command);
        try {
            return use.apply(command);
        } finally {
            commands.remove(command);
            command.close();
        }
    }

    public synchronized Command prepare(String sql) {
        Command command = command(sql);
        if (!command.single) {
            throw new IllegalArgumentException(
                    "The SQL has " + command.text.statements().size() + " statements. Prepare each by itself");
        }
        claim();
        commands.add(command);
        try {
            command.statement.prepare(command.text.sql());
            return command;
        } catch (Throwable e) {
            close(command);
            throw failedStatement(e);
        }
    }

    public ArrowStream query(String sql, @Nullable Object[] parameters) {
        return once(sql, command -> query(command, parameters));
    }

    public long update(String sql, @Nullable Object[] parameters) {
        return once(sql, command -> update(command, parameters));
    }

    public synchronized ArrowStream query(Command command, @Nullable Object[] parameters) {
        Result result = run(command, parameters, command::query);
        try {
            if (connection.cancellation().isShutDown()) {
                // PostgreSQL's driver keeps the error of a cancel for the first batch, which nobody will read now.
                connection.cancellation().check();
            }
            results.add(result);
            latest = result;
            return NativeStream.export(new ResultStream(this, result));
        } catch (Throwable e) {
            failed(e);
            close(result);
            throw e;
        }
    }

    public synchronized long update(Command command, @Nullable Object[] parameters) {
        return run(command, parameters, command::update);
    }

    private <T> T run(Command command, @Nullable Object[] parameters, Function<List<@Nullable Object>, T> execution) {
        List<@Nullable Object> values = Parameters.of(parameters);
        claim(command);
        try {
            return execution.apply(Parameters.withCharacters(values, command::meetsText));
        } catch (Throwable e) {
            throw failedStatement(e);
        }
    }

    /**
     * Runs work that reads a user's stream, with a command if it has one. It runs outside the monitor, so that a source
     * which calls back from another thread is refused and not blocked.
     */
    public long load(@Nullable Command command, LongSupplier work) {
        synchronized (this) {
            if (command == null) {
                claim();
            } else {
                claim(command);
            }
            loading = true;
        }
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

    public synchronized Ticket begin() {
        claim();
        if (transaction != null) {
            throw new ArrowException(Code.STATE, "A transaction is open already; commit or close it first");
        }
        Ticket begun = new Ticket();
        connection.begin();
        transaction = begun;
        return begun;
    }

    public synchronized void commit(Ticket ending) {
        requireNoLoad();
        if (transaction != ending) {
            throw new ArrowException(Code.STATE, "The transaction has ended");
        }
        try {
            free();
            connection.commit();
            transaction = null;
        } finally {
            rollback(ending);
        }
    }

    public synchronized void rollback(Ticket ending) {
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

    /** Any thread may release a result, and waits for a statement only if the result still needs the connection. */
    void close(Result result) {
        result.skipTheRest();
        try {
            synchronized (result.isRunning() ? this : result) {
                result.close();
            }
        } finally {
            results.remove(result);
        }
    }

    public synchronized void close(Command command) {
        if (commands.contains(command)) {
            requireNoLoad();
            commands.remove(command);
            command.close();
        }
    }

    public void close() {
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
            commands.forEach(Command::close);
            commands.clear();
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
        if (!commands.contains(command)) {
            throw new ArrowException(Code.STATE, "The prepared statement is closed");
        }
        if (transaction == null && command.text.verb().equals("SAVEPOINT")) {
            // SQLite would begin a transaction.
            throw new IllegalArgumentException("Use Adbc.begin() and its Transaction around a SAVEPOINT");
        }
        if (!command.single || !(command.text.isQuery() || command.text.changesRows())) {
            connection.forgetTables();
        }
    }

    private void claim() {
        requireNoLoad();
        if (transaction != null && !transaction.owner.equals(Thread.currentThread())) {
            throw new ArrowException(
                    Code.STATE,
                    "A transaction is open already, on " + transaction.owner + ", and its rollback would undo this"
                            + " thread's work too. Give each thread its own connection");
        }
        free();
    }

    /** Frees the connection for a statement, which would cut short, or change, a result that is still streaming. */
    private void free() {
        requireNoLoad();
        connection.requireUsable();
        connection.cancellation().watch();
        if (latest != null && latest.isRunning() && failure == null && latest.fetchAll()) {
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
