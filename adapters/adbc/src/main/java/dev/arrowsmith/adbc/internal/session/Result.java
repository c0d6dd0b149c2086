package dev.arrowsmith.adbc.internal.session;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.adbc.internal.batch.BatchSize;
import dev.arrowsmith.adbc.internal.batch.Row;
import dev.arrowsmith.adbc.internal.driver.Cancellation;
import dev.arrowsmith.adbc.internal.driver.Statement;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.Allocator;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.stream.Concatenation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A statement's batches, as the driver gives them. Those that were fetched ahead need no connection. */
public final class Result implements AutoCloseable {
    /** Describes a batch as it is to be handed on. */
    @FunctionalInterface
    public interface Edit {
        ArraySpec apply(ArrayNode batch, long firstRow, BufferSet buffers);
    }

    private final Connection connection;
    private final Statement statement;
    private final long driverCount;
    private final Deque<ImportedArray> fetched = new ArrayDeque<>();
    private Field field;
    private @Nullable Edit edit;
    private boolean skipsRow;
    private long rowsRead;
    private long mark;
    private volatile boolean running = true;
    private volatile boolean unwanted;

    /** What the batches that were fetched ahead count towards the memory limit. */
    private long reserved;

    /** Thrown once the fetched batches are used up. */
    private @Nullable Throwable failure;

    private Result(Connection connection, Statement statement, long driverCount) {
        this.connection = connection;
        this.statement = statement;
        this.driverCount = driverCount;
        this.mark = connection.cancellation().mark();
        this.field = statement.resultSchema();
    }

    /** Runs a query, and takes its parameters over. */
    static Result of(Connection connection, Statement statement, String sql, @Nullable ArrowData parameters) {
        long count = statement.query(sql, parameters);
        try {
            return new Result(connection, statement, count);
        } catch (Throwable e) {
            statement.discard();
            throw e;
        }
    }

    public Field field() {
        return field;
    }

    /** Describes the batches more exactly than the driver did, by a field of the same layout. */
    public void relabel(Field exact) {
        field = exact;
    }

    public void edit(Edit change) {
        edit = change;
    }

    /** Leaves the first row out of the batches that are handed on. */
    public void skipFirstRow() {
        skipsRow = true;
    }

    /** Returns the driver's count of changed rows. */
    public long driverCount() {
        return driverCount;
    }

    public void ignoreCancels() {
        mark = Cancellation.UNWATCHED;
    }

    public boolean isRunning() {
        return running;
    }

    public @Nullable Throwable failure() {
        return failure;
    }

    /** Returns the next batch, or null at the end. */
    synchronized @Nullable ImportedArray next() {
        if (fetched.isEmpty() && running) {
            fetch();
        }
        if (fetched.isEmpty() && failure != null) {
            throw Failures.unchecked(failure);
        }
        if (reserved > 0) {
            unreserve(Math.min(reserved, BatchSize.bytes(fetched.getFirst().open())));
        }
        ImportedArray batch = fetched.poll();
        if (batch != null && skipsRow) {
            skipsRow = false;
            return edited(batch, Result::withoutFirstRow);
        }
        return batch == null || edit == null ? batch : edited(batch, edit);
    }

    private static ArraySpec withoutFirstRow(ArrayNode batch, long firstRow, BufferSet buffers) {
        return Concatenation.copyOf(batch.slice(1, batch.length() - 1), buffers);
    }

    private ImportedArray edited(ImportedArray batch, Edit change) {
        try (batch;
                BufferSet buffers = new BufferSet()) {
            buffers.borrow(batch);
            ArrayNode node = batch.open(Memory.ALL, batch.field(), rowsRead);
            ArraySpec spec = change.apply(node, rowsRead, buffers);
            rowsRead += node.length();
            return ImportedArray.of(field, spec, buffers);
        }
    }

    /** Shows the batches that were fetched ahead, and first fetches one if there is none. */
    public List<ArrayNode> peek() {
        if (fetched.isEmpty() && running) {
            fetch();
        }
        List<ArrayNode> batches = new ArrayList<>();
        long rows = 0;
        for (ImportedArray batch : fetched) {
            batches.add(batch.open(Memory.ALL, batch.field(), rows));
            rows += batches.getLast().length();
        }
        return batches;
    }

    /** Fetches the rest into memory. A failure is kept for the reader. Returns false if the rest did not fit. */
    public synchronized boolean fetchAll() {
        while (running && !unwanted) {
            fetch();
            try {
                long bytes = running ? BatchSize.bytes(fetched.getLast().open()) : 0;
                Allocator.reserve(bytes);
                reserved += bytes;
            } catch (ArrowException e) {
                String problem = "The rest of the result had to be fetched into memory. " + e.getMessage();
                abandon(new ArrowException(e.code(), problem, e));
                return false;
            }
        }
        stop(/* complete= */ false);
        return true;
    }

    /** Tells a thread that is fetching the rest that nobody will read it. */
    void skipTheRest() {
        unwanted = true;
    }

    /** Reads to the end, closes this result and returns its number of rows. */
    public long drain() {
        long rows = 0;
        try {
            for (ImportedArray next = next(); next != null; next = next()) {
                try (ImportedArray batch = next) {
                    rows += batch.open().length();
                }
            }
            return rows;
        } finally {
            close();
        }
    }

    /** Returns the rows, and closes this result. */
    public List<Row> rows() {
        return rows(row -> true, Integer.MAX_VALUE);
    }

    /** Returns the first row that passes a test, and closes this result. */
    public Optional<Row> find(Predicate<Row> test) {
        return rows(test, 1).stream().findFirst();
    }

    private List<Row> rows(Predicate<Row> test, int limit) {
        List<Row> rows = new ArrayList<>();
        try {
            while (rows.size() < limit) {
                try (ImportedArray batch = next()) {
                    if (batch == null) {
                        break;
                    }
                    ArrayNode node = batch.open();
                    LongStream.range(0, node.length())
                            .mapToObj(row -> Row.of(node, row))
                            .filter(test)
                            .limit(limit - rows.size())
                            .forEachOrdered(rows::add);
                }
            }
            return rows;
        } finally {
            close();
        }
    }

    /** Drops what is unread, so that reading on fails and never looks like the end. */
    synchronized void abandon(Throwable reason) {
        if (running || !fetched.isEmpty()) {
            failure = reason;
        }
        close();
    }

    @Override
    public synchronized void close() {
        try {
            stop(/* complete= */ false);
        } finally {
            while (!fetched.isEmpty()) {
                fetched.remove().close();
            }
            unreserve(reserved);
        }
    }

    private void fetch() {
        Cancellation cancellation = connection.cancellation();
        long outer = cancellation.mark();
        cancellation.resume(mark);
        ImportedArray batch = null;
        try {
            batch = statement.next();
            if (batch == null) {
                stop(/* complete= */ true);
            } else {
                fetched.add(batch);
            }
        } catch (Throwable e) {
            // Whatever failed, a batch may be lost, so the rest must never be read.
            failure = e;
            if (batch != null) {
                batch.close();
            }
            if (running && cancellation.isCancelled()) {
                // A server that was waiting for us to read has not heard of it yet.
                statement.cancel();
            }
            stop(/* complete= */ false);
            if (e instanceof ArrowException driverFailure) {
                failure = connection.dialect().explain(driverFailure);
            }
        } finally {
            cancellation.resume(outer);
        }
    }

    private void unreserve(long bytes) {
        Allocator.unreserve(bytes);
        reserved -= bytes;
    }

    private void stop(boolean complete) {
        if (running) {
            running = false;
            statement.finish(complete);
        }
    }
}
