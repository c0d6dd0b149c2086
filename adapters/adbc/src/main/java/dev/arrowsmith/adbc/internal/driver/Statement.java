package dev.arrowsmith.adbc.internal.driver;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.stream.NativeStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Runs SQL with a row of parameters, and keeps its {@code AdbcStatement} for as long as that can serve again. */
public final class Statement implements AutoCloseable {
    private final Driver driver;
    private final Handle connection;
    private final Cancellation cancellation;

    /** Whether a statement that failed, or whose result was closed early, holds no lock and can run again. */
    private final boolean reusableUnfinished;

    private @Nullable Handle handle;
    private String preparedSql = "";
    private @Nullable NativeStream result;
    private boolean closed;

    /** Drivers cannot unbind parameters. */
    private boolean bound;

    public Statement(Driver driver, Handle connection, Cancellation cancellation, boolean reusableUnfinished) {
        this.driver = driver;
        this.connection = connection;
        this.cancellation = cancellation;
        this.reusableUnfinished = reusableUnfinished;
    }

    /** Gives the driver the SQL, unless it has it. DuckDB then runs every statement in it but the last. */
    public void prepare(String sql) {
        if (!preparedSql.equals(sql)) {
            discard();
            call(Call.STATEMENT_SET_SQL_QUERY, Arena.ofAuto().allocateFrom(sql), null, new BlockingCall());
            preparedSql = sql;
        }
    }

    public void setOption(String key, String value) {
        handle().setOption(Call.STATEMENT_SET_OPTION, key, value);
    }

    /** Returns the schema of some SQL's result, without running it. */
    public Field expectedSchema(String sql) {

        prepare(sql);
        try (ArrowData holder = ArrowData.allocate()) {
            MemorySegment schema = MemorySegment.ofAddress(holder.schemaAddress());
            call(Call.STATEMENT_EXECUTE_SCHEMA, schema, null, new BlockingCall());
            return (Field) ArrowField.copyOf(holder.schemaAddress());
        }
    }

    /** Takes the parameters over, and returns the driver's count of rows. */
    public long execute(String sql, @Nullable ArrowData parameters) {
        long rows = run(sql, parameters, /* withResult= */ false);
        finish(/* complete= */ true);
        return rows;
    }

    /** Like {@link #execute}, but leaves a result for {@link #next()}. It must be finished before the next run. */
    public long query(String sql, @Nullable ArrowData parameters) {
        return run(sql, parameters, /* withResult= */ true);
    }

    /** Lets the driver move the batches out and write them as the options say. The caller still closes them. */
    public void ingest(ArrowStream batches, BlockingCall call) {
        handle().call(Call.STATEMENT_BIND_STREAM, batches.struct());
        call(Call.STATEMENT_EXECUTE_QUERY, MemorySegment.NULL, handle().rowCount(), call);
    }

    public Field resultSchema() {
        return requireNonNull(result).field();
    }

    /** Returns the result's next batch, or null at its end. */
    public @Nullable ImportedArray next() {
        NativeStream stream = requireNonNull(result);
        return cancellation.<@Nullable ImportedArray>during(this, () -> {
            try {
                return new BlockingCall().<@Nullable ImportedArray>run(stream::nextArray);
            } catch (ArrowException e) {
                throw e.code() == Code.STREAM ? driver.explain(e, stream.struct()) : e;
            }
        });
    }

    /** Ends a run. */
    public void finish(boolean complete) {
        if (closed || !(complete || reusableUnfinished)) {
            discard();
        } else {
            closeResult();
        }
    }

    /** Asks the driver to stop, from any thread. */
    public void cancel() {
        if (handle != null) {
            handle.attemptConcurrently(Call.STATEMENT_CANCEL);
        }
    }

    /** Releases the driver's statement. The next run makes another. */
    public void discard() {
        Handle discarded = handle;
        handle = null;
        preparedSql = "";
        bound = false;
        try {
            closeResult();
        } finally {
            // SQLite repeats the statement's last error, and then may need a second call to free the statement.
            for (int i = 0; i < 2 && discarded != null && !discarded.isReleased(); i++) {
                discarded.attempt(Call.STATEMENT_RELEASE);
            }
        }
    }

    /** Releases the driver's statement, once its result is finished. */
    @Override
    public void close() {
        closed = true;
        if (result == null) {
            discard();
        }
    }

    private long run(String sql, @Nullable ArrowData parameters, boolean withResult) {
        try (parameters) {
            if (bound && parameters == null) {
                discard();
            }
            prepare(sql);
            if (parameters != null) {
                if (!bound) {
                    handle().call(Call.STATEMENT_PREPARE);
                }
                bound = true;
                handle().call(Call.STATEMENT_BIND, parameters.arrayStruct(), parameters.schemaStruct());
            }
            MemorySegment rows = handle().rowCount();
            result = withResult ? new NativeStream() : null;
            MemorySegment stream = result == null ? MemorySegment.NULL : MemorySegment.ofAddress(result.address());
            call(Call.STATEMENT_EXECUTE_QUERY, stream, rows, new BlockingCall());
            if (withResult) {
                resultSchema();
            }
            return rows.get(JAVA_LONG, 0);
        } catch (ArrowException e) {
            try {
                closeResult();
                if (handle != null && DriverError.says(e, "(unknown error)")) {
                    // SQLite has the text of some failures only as it releases, which then throws it.
                    handle.call(Call.STATEMENT_RELEASE);
                }
                throw e;
            } finally {
                finish(/* complete= */ false);
            }
        } catch (Throwable e) {
            discard();
            throw e;
        }
    }

    private Handle handle() {
        if (handle == null) {
            Handle created = new Handle(driver);
            connection.call(Call.STATEMENT_NEW, created.struct());
            handle = created;
        }
        return handle;
    }

    private void closeResult() {
        if (result != null) {
            result.close();
            result = null;
        }
    }

    private void call(Call function, MemorySegment first, @Nullable MemorySegment second, BlockingCall call) {
        Handle self = handle();
        cancellation.during(this, () -> {
            call.execute(() -> self.call(function, first, second));
            return true;
        });
    }
}
