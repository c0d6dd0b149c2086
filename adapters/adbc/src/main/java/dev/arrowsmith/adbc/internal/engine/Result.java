package dev.arrowsmith.adbc.internal.engine;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.adbc.internal.batch.Row;
import dev.arrowsmith.adbc.internal.driver.Cancellation;
import dev.arrowsmith.adbc.internal.driver.Statement;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A statement's batches, as the driver gives them. Those that were fetched ahead need no connection. */
public final class Result implements AutoCloseable {
    private final Connection connection;
    private final Runner runner;
    private final Statement statement;
    private final long driverCount;
    private final Deque<ImportedArray> fetched = new ArrayDeque<>();
    private Field field;
    private long mark;
    private boolean running = true;

    /** Thrown once the fetched batches are used up. */
    private @Nullable Throwable failure;

    public Result(Connection connection, Runner runner, Statement statement, long driverCount) {
        this.connection = connection;
        this.runner = runner;
        this.statement = statement;
        this.driverCount = driverCount;
        this.mark = connection.cancellation().mark();
        this.field = statement.resultSchema();
    }

    public Field field() {
        return field;
    }

    /** Describes the batches more exactly than the driver did, by a field of the same layout. */
    public void relabel(Field exact) {
        field = exact;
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
    public @Nullable ImportedArray next() {
        if (fetched.isEmpty() && running) {
            fetch();
        }
        if (fetched.isEmpty() && failure != null) {
            throw Failures.unchecked(failure);
        }
        return fetched.poll();
    }

    /** Fetches the rest into memory. A failure is kept for the reader. */
    public void fetchAll() {
        while (running) {
            fetch();
        }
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

    /** Returns the first rows that pass a test, and closes this result. */
    public List<Row> rows(Predicate<Row> test, int limit) {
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
    public void abandon(Throwable reason) {
        if (running || !fetched.isEmpty()) {
            failure = reason;
        }
        close();
    }

    @Override
    public void close() {
        try {
            stop(connection.dialect().reusesUnfinishedStatements());
        } finally {
            while (!fetched.isEmpty()) {
                fetched.remove().close();
            }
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
                stop(/* reusable= */ true);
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
            stop(/* reusable= */ false);
            if (e instanceof ArrowException driverFailure) {
                failure = connection.dialect().explain(driverFailure);
            }
        } finally {
            cancellation.resume(outer);
        }
    }

    private void stop(boolean reusable) {
        if (running) {
            running = false;
            runner.finish(reusable);
        }
    }
}
