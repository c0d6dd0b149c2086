package dev.arrowsmith.adbc.internal.engine;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.adbc.internal.batch.Row;
import dev.arrowsmith.adbc.internal.driver.Call;
import dev.arrowsmith.adbc.internal.driver.Cancellation;
import dev.arrowsmith.adbc.internal.driver.Database;
import dev.arrowsmith.adbc.internal.driver.Driver;
import dev.arrowsmith.adbc.internal.driver.Handle;
import dev.arrowsmith.adbc.internal.driver.Statement;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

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

    private final Database database;
    private final Handle handle;
    private final Dialect dialect;
    private final Cancellation cancellation = new Cancellation();
    private State state = State.AUTOCOMMIT;
    private long schemaVersion;

    private Connection(Database database, Function<Connection, Dialect> dialects) {
        this.database = database;
        this.handle = new Handle(database.driver());
        this.dialect = dialects.apply(this);
    }

    public static Connection open(Database database, Function<Connection, Dialect> dialects) {
        Connection connection = new Connection(database, dialects);
        connection.handle.call(Call.CONNECTION_NEW);
        database.retain();
        try {
            connection.handle.call(Call.CONNECTION_INIT, database.struct());
            return connection;
        } catch (Throwable e) {
            connection.close();
            throw e;
        }
    }

    public Driver driver() {
        return database.driver();
    }

    public Dialect dialect() {
        return dialect;
    }

    public Cancellation cancellation() {
        return cancellation;
    }

    public Statement statement() {
        return new Statement(database.driver(), handle, cancellation);
    }

    /** Runs a statement of our own. */
    public void execute(String sql) {
        try (Statement statement = statement()) {
            statement.setSql(sql);
            statement.execute();
        }
    }

    /** Returns the rows of a query of our own. */
    public List<Row> rows(String sql) {
        return Runner.once(this).query(sql, null).rows(row -> true, Integer.MAX_VALUE);
    }

    /** Returns the first row of a query of our own that passes a test. */
    public Optional<Row> find(String sql, Predicate<Row> test) {
        return Runner.once(this).query(sql, null).rows(test, 1).stream().findFirst();
    }

    /** Returns a number that changes whenever this connection may have changed a table's columns. */
    public long schemaVersion() {
        return schemaVersion;
    }

    /** Outdates what is known of tables by their names. */
    public void forgetTables() {
        schemaVersion++;
        dialect.forgetTables();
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
        state = State.IN_DOUBT;
        try {
            handle.call(Call.CONNECTION_SET_OPTION, AUTOCOMMIT, OFF);
            state = State.TRANSACTION;
        } catch (ArrowException refused) {
            state = State.AUTOCOMMIT;
            throw refused;
        }
    }

    /** The caller rolls back if this fails. */
    public void commit() {
        cancellation.unwatch();
        dialect.beforeCommit();
        handle.call(Call.CONNECTION_COMMIT);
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
                dialect.close();
            } finally {
                handle.attempt(Call.CONNECTION_RELEASE);
                database.close();
            }
        }
    }
}
