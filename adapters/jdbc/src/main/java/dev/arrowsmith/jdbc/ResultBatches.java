package dev.arrowsmith.jdbc;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.column.BatchBuilder;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;

/** Makes batches of a cursor's rows, and closes it at their end, at a failure, or with the stream. */
final class ResultBatches implements Iterator<ArrowData>, AutoCloseable {
    private static final int MAX_ROWS = 8192;
    private static final long MAX_BYTES = 4 << 20;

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
            ColumnCopy[] columns = new ColumnCopy[types.length];
            Arrays.setAll(columns, k -> new ColumnCopy(dialect, k + 1, types[k], batch.column(k)));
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

    private long copyRow(ColumnCopy[] columns, int i) {
        ResultSet result = cursor.result();
        long bytes = 0;
        for (ColumnCopy column : columns) {
            bytes += column.copy(result, i);
        }
        rowIsWaiting = false;
        rows++;
        return bytes;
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
