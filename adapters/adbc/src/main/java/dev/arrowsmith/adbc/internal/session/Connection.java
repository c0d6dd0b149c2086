package dev.arrowsmith.adbc.internal.session;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.adbc.internal.batch.Row;
import dev.arrowsmith.adbc.internal.driver.BlockingCall;
import dev.arrowsmith.adbc.internal.driver.Call;
import dev.arrowsmith.adbc.internal.driver.Cancellation;
import dev.arrowsmith.adbc.internal.driver.DatabaseHandle;
import dev.arrowsmith.adbc.internal.driver.Handle;
import dev.arrowsmith.adbc.internal.driver.Statement;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An {@code AdbcConnection} and its transaction, for one thread at a time. */
public final class Connection implements AutoCloseable {
    private enum State {
        AUTOCOMMIT,
        TRANSACTION,
        /** A rollback is due, and nothing else may happen: the next commit would keep half of some work. */
        IN_DOUBT,
        CLOSED
    }

    // Made in advance, since a rollback must work while the heap is full.
    private static final MemorySegment AUTOCOMMIT = Arena.global().allocateFrom("adbc.connection.autocommit");
    private static final MemorySegment ON = Arena.global().allocateFrom("true");
    private static final MemorySegment OFF = Arena.global().allocateFrom("false");

    private final DatabaseHandle database;
    private final Handle handle;
    private final Dialect dialect;
    private final Cancellation cancellation = new Cancellation();
    private State state = State.AUTOCOMMIT;
    private long schemaVersion;
    private Runnable beforeClose = () -> {};

    private Connection(DatabaseHandle database, Dialect dialect) {
        this.database = database;
        this.handle = new Handle(database.driver());
        this.dialect = dialect;
    }

    public static Connection open(DatabaseHandle database, Dialect dialect) {
        Connection connection = new Connection(database, dialect);
        connection.handle.call(Call.CONNECTION_NEW);
        database.retain();
        try {
            connection.handle.call(Call.CONNECTION_INIT, database.struct());
            dialect.afterConnect(connection);
            return connection;
        } catch (Throwable e) {
            connection.close();
            throw e;
        }
    }

    public DatabaseHandle database() {
        return database;
    }

    public Dialect dialect() {
        return dialect;
    }

    public Cancellation cancellation() {
        return cancellation;
    }

    public Statement statement() {
        return new Statement(database.driver(), handle, cancellation, dialect.reusesUnfinishedStatements());
    }

    /** Runs a statement of our own. */
    public void execute(String sql) {
        try (Statement statement = statement()) {
            statement.execute(sql, null);
        }
    }

    /** Runs a statement of our own that cleans up, even if the call is cancelled. */
    public void executeRegardless(String sql) {
        long mark = cancellation.mark();
        cancellation.unwatch();
        try {
            execute(sql);
        } finally {
            cancellation.resume(mark);
        }
    }

    /** Runs a query of our own, and takes its parameters over. */
    public Result query(String sql, @Nullable ArrowData parameters) {
        try (Statement statement = statement()) {
            return Result.of(this, statement, sql, parameters);
        }
    }

    /** Returns the rows of a query of our own. */
    public List<Row> rows(String sql) {
        return query(sql, null).rows();
    }

    /** Returns the first row of a query of our own that passes a test. */
    public Optional<Row> find(String sql, Predicate<Row> test) {
        return query(sql, null).find(test);
    }

    /** Returns a number that changes whenever this connection may have changed a table's columns. */
    public long schemaVersion() {
        return schemaVersion;
    }

    /** Outdates what is known of tables by their names. */
    public void forgetTables() {
        schemaVersion++;
    }

    /** Sets what releases the statements that were kept for later. */
    public void beforeClose(Runnable action) {
        beforeClose = action;
    }

    public boolean inTransaction() {
        return state == State.TRANSACTION;
    }

    /** Runs the work in the open transaction, or else in one of its own. */
    public <T> T atomically(Supplier<T> work) {
        boolean own = !inTransaction();
        try {
            if (own) {
                begin();
            }
            T result = work.get();
            // DuckDB drops the last rows of a cancelled ingest without an error.
            cancellation.check();
            if (own) {
                commit();
            }
            return result;
        } finally {
            if (own) {
                rollback();
            }
        }
    }

    public void begin() {
        try {
            dialect.begin(this, this::endAutocommit);
            state = State.TRANSACTION;
        } catch (ArrowException e) {
            rollback();
            throw e;
        }
    }

    private void endAutocommit() {
        state = State.IN_DOUBT;
        try {
            handle.call(Call.CONNECTION_SET_OPTION, AUTOCOMMIT, OFF);
        } catch (ArrowException refused) {
            state = State.AUTOCOMMIT;
            throw refused;
        }
    }

    /** The caller rolls back if this fails. */
    public void commit() {
        cancellation.unwatch();
        dialect.beforeCommit(this);
        new BlockingCall().execute(() -> handle.call(Call.CONNECTION_COMMIT));
        handle.call(Call.CONNECTION_SET_OPTION, AUTOCOMMIT, ON);
        state = State.AUTOCOMMIT;
    }

    /**
     * Rolls back, if there is a transaction, and never fails. If the driver refuses, the connection is closed, which
     * has the same effect. If the JVM fails, the rollback stays due.
     */
    public void rollback() {
        if (state == State.AUTOCOMMIT || state == State.CLOSED) {
            return;
        }
        state = State.IN_DOUBT;
        schemaVersion++;
        try {
            cancellation.unwatch();
            if (!handle.attempt(Call.CONNECTION_ROLLBACK)) {
                // The engine may have rolled back by itself, while its driver still expects a transaction.
                execute("BEGIN");
                handle.call(Call.CONNECTION_ROLLBACK);
            }
            handle.call(Call.CONNECTION_SET_OPTION, AUTOCOMMIT, ON);
            state = State.AUTOCOMMIT;
        } catch (Throwable e) {
            if (e instanceof ArrowException) {
                close();
            }
        }
    }

    /** Completes a rollback that is due, or fails. */
    public void requireUsable() {
        if (state == State.IN_DOUBT) {
            rollback();
        }
        if (state == State.IN_DOUBT) {
            throw new ArrowException(Code.STATE, "The connection has not completed a rollback; close it");
        }
        if (state == State.CLOSED || cancellation.isShutDown()) {
            throw new ArrowException(Code.STATE, "The connection is closed");
        }
    }

    @Override
    public void close() {
        if (state != State.CLOSED) {
            state = State.CLOSED;
            try {
                beforeClose.run();
            } finally {
                handle.attempt(Call.CONNECTION_RELEASE);
                database.close();
            }
        }
    }
}
