package dev.arrowsmith.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.column.BatchBuilder;
import dev.arrowsmith.column.ColumnBuilder;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Makes batches of a cursor's rows, and closes it at their end, at a failure, or with the stream. */
final class ResultBatches implements Iterator<ArrowData>, AutoCloseable {
    private static final int MAX_ROWS = 8192;
    private static final long MAX_BYTES = 4 << 20;

    /** The class of SQL states that blame a value. */
    private static final String DATA_EXCEPTION = "22";

    private final Dialect dialect;
    private final Cursor cursor;
    private final SqlType[] types;
    private final ArrowField schema;

    private long rows;
    private boolean rowIsWaiting;
    private boolean closed;

    private ResultBatches(Dialect dialect, Cursor cursor) throws SQLException {
        this.dialect = dialect;
        this.cursor = cursor;
        ResultSetMetaData columns = cursor.result().getMetaData();
        this.types = new SqlType[columns.getColumnCount()];
        List<ArrowField> fields = new ArrayList<>();
        for (int k = 0; k < types.length; k++) {
            String name = columns.getColumnLabel(k + 1);
            try {
                types[k] = dialect.readableType(cursor.result(), k + 1);
            } catch (Refusal e) {
                throw new ArrowException(e.code, name, -1, e.problem);
            }
            fields.add(types[k].field(name));
        }
        this.schema = ArrowField.struct("", fields);
    }

    /** Takes a cursor over, on failure too. */
    static ArrowStream stream(Dialect dialect, Cursor cursor) throws SQLException {
        ResultBatches batches = Errors.closingOnFailure(cursor, () -> new ResultBatches(dialect, cursor));
        return ArrowStream.of(batches.schema, batches);
    }

    @Override
    public boolean hasNext() {
        if (!closed && !reading(this::advance)) {
            close();
        }
        return !closed;
    }

    @Override
    public ArrowData next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return reading(this::batch);
    }

    private <T> T reading(SqlWork<T> work) {
        try {
            return Errors.closingOnFailure(this, work);
        } catch (SQLException e) {
            throw Errors.ofDriver("Reading the result after " + rows + " rows", e);
        }
    }

    private boolean advance() throws SQLException {
        rowIsWaiting = rowIsWaiting || cursor.next();
        return rowIsWaiting;
    }

    /** A builder belongs to one thread and a stream to none, so each batch has its own. */
    private ArrowData batch() throws SQLException {
        try (BatchBuilder batch = BatchBuilder.of(schema, rows)) {
            ColumnBuilder[] columns = new ColumnBuilder[types.length];
            Arrays.setAll(columns, batch::column);
            long bytes = 0;
            for (int count = 1; ; count++) {
                bytes += copyRow(columns, batch.next());
                boolean full = count == MAX_ROWS || bytes >= MAX_BYTES;
                if (full || (rows == count && Integer.bitCount(count) == 1)) {
                    pace(bytes / count);
                }
                if (full) {
                    return batch.export();
                }
                if (!advance()) {
                    close();
                    return batch.export();
                }
            }
        }
    }

    /** Fetches grow with the rows that were seen, up to about a batch. */
    private void pace(long rowBytes) throws SQLException {
        long affordable = Math.min(MAX_BYTES / Math.max(rowBytes, 1), Cursor.FIRST_FETCH * rows);
        cursor.fetchAtOnce(Integer.highestOneBit(Math.clamp(affordable, 1, MAX_ROWS)));
    }

    private long copyRow(ColumnBuilder[] columns, int i) {
        ResultSet result = cursor.result();
        long bytes = 0;
        for (int k = 0; k < columns.length; k++) {
            Object value = get(result, k, columns[k], i);
            columns[k].set(i, value);
            bytes += Values.weight(value, types[k]);
        }
        rowIsWaiting = false;
        rows++;
        return bytes;
    }

    private @Nullable Object get(ResultSet result, int k, ColumnBuilder column, int i) {
        try {
            return dialect.get(result, k + 1, types[k]);
        } catch (Refusal e) {
            throw column.error(e.code, i, e.problem);
        } catch (SQLException | DateTimeException | IllegalArgumentException e) {
            boolean blamesValue = !(e instanceof SQLException failure)
                    || requireNonNullElse(failure.getSQLState(), "").startsWith(DATA_EXCEPTION);
            ArrowException error = column.error(
                    blamesValue ? Code.VALUE : Code.STREAM,
                    i,
                    "the driver cannot read this " + types[k].name() + ": " + e.getMessage());
            error.initCause(e);
            throw error;
        }
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            try {
                cursor.close();
            } catch (SQLException e) {
                throw Errors.ofDriver("Closing the result", e);
            }
        }
    }
}
