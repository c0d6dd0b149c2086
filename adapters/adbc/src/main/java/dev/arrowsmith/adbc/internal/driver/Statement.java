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
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An {@code AdbcStatement} and the result that depends on it. */
public final class Statement implements AutoCloseable {
    private final Driver driver;
    private final Cancellation cancellation;
    private final Handle handle;
    private @Nullable NativeStream result;
    private boolean closed;

    public Statement(Driver driver, Handle connection, Cancellation cancellation) {
        this.driver = driver;
        this.cancellation = cancellation;
        this.handle = new Handle(driver);
        connection.call(Call.STATEMENT_NEW, handle.struct());
    }

    public void setSql(String sql) {
        try (Arena arena = Arena.ofConfined()) {
            cancellably(Call.STATEMENT_SET_SQL_QUERY, arena.allocateFrom(sql), null);
        }
    }

    public void setOption(String key, String value) {
        handle.setOption(Call.STATEMENT_SET_OPTION, key, value);
    }

    public void prepare() {
        handle.call(Call.STATEMENT_PREPARE);
    }

    /** Returns the schema of the result without running the statement, if the driver can tell it. */
    public Optional<Field> expectedSchema() {
        try (ArrowData holder = ArrowData.allocate()) {
            handle.call(Call.STATEMENT_EXECUTE_SCHEMA, holder.schemaStruct());
            return Optional.of((Field) ArrowField.copyOf(holder.schemaAddress()));
        } catch (ArrowException unknown) {
            return Optional.empty();
        }
    }

    /** Lets the driver move the contents out. The caller still closes the argument. */
    public void bind(ArrowData row) {
        handle.call(Call.STATEMENT_BIND, row.arrayStruct(), row.schemaStruct());
    }

    /** Lets the driver move the contents out. The caller still closes the argument. */
    public void bind(ArrowStream batches) {
        handle.call(Call.STATEMENT_BIND_STREAM, batches.struct());
    }

    /** Runs with no result, and returns the driver's count of rows. */
    public long execute() {
        return execute(MemorySegment.NULL);
    }

    /** Runs with a result for {@link #next()}, and returns the driver's count of rows. */
    public long executeQuery() {
        result = new NativeStream();
        return execute(result.struct());
    }

    public Field resultSchema() {
        return requireNonNull(result).field();
    }

    /** Returns the result's next batch, or null at its end. */
    public @Nullable ImportedArray next() {
        NativeStream stream = requireNonNull(result);
        return cancellation.<@Nullable ImportedArray>during(this, () -> {
            try {
                return stream.nextArray();
            } catch (ArrowException e) {
                throw e.code() == Code.STREAM ? driver.explain(e, stream.struct()) : e;
            }
        });
    }

    public void closeResult() {
        if (result != null) {
            result.close();
            result = null;
        }
    }

    /** Asks the driver to stop, from any thread. */
    public void cancel() {
        handle.attemptConcurrently(Call.STATEMENT_CANCEL);
    }

    @Override
    public void close() {
        try {
            closeResult();
        } finally {
            // SQLite repeats the statement's last error, and then may need a second call to free the statement.
            if (!closed && !handle.attempt(Call.STATEMENT_RELEASE) && !handle.isReleased()) {
                handle.attempt(Call.STATEMENT_RELEASE);
            }
            closed = true;
        }
    }

    /** Closes this statement and returns the failure. SQLite has the text of some only as it releases. */
    public ArrowException closeAfter(ArrowException failure) {
        try {
            closeResult();
            if (DriverError.says(failure, "(unknown error)")) {
                handle.call(Call.STATEMENT_RELEASE);
            }
            return failure;
        } catch (ArrowException late) {
            return late;
        } finally {
            closed = handle.isReleased();
            close();
        }
    }

    private long execute(MemorySegment stream) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment rows = arena.allocateFrom(JAVA_LONG, -1);
            cancellably(Call.STATEMENT_EXECUTE_QUERY, stream, rows);
            return rows.get(JAVA_LONG, 0);
        }
    }

    private void cancellably(Call call, MemorySegment first, @Nullable MemorySegment second) {
        cancellation.during(this, () -> {
            handle.call(call, first, second);
            return true;
        });
    }
}
