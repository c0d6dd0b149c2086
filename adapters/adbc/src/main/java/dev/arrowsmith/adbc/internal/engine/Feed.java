package dev.arrowsmith.adbc.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.adbc.internal.batch.Rewrite;
import dev.arrowsmith.adbc.internal.driver.Cancellation;
import dev.arrowsmith.adbc.internal.driver.Statement;
import dev.arrowsmith.internal.abi.BatchSource;
import dev.arrowsmith.internal.abi.Struct;
import dev.arrowsmith.internal.data.NativeData;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.node.Reexport;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Opaque;
import dev.arrowsmith.internal.stream.NativeStream;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * An ingest's batches, in the form that its driver reads correctly. As a Java source it also makes the runtime keep a
 * native producer's error.
 */
public final class Feed implements AutoCloseable {
    /** The opaque type of a column whose values the driver has damaged, so that nothing may read or store them. */
    public static final String TIME_WITHOUT_ITS_OFFSET = "time_tz, without its offset: cast it to VARCHAR";

    private final ArrowStream source;
    private final Field sourceField;
    private final Rewrite rewrite;
    private final Cancellation cancellation;
    private final Deque<ImportedArray> ahead = new ArrayDeque<>(2);
    private long rows;
    private boolean started;
    private boolean ended;

    public Feed(ArrowStream source, Field sourceField, Connection connection) {
        this.source = source;
        this.sourceField = sourceField;
        this.rewrite = new Rewrite(sourceField, connection.dialect()::writing);
        this.cancellation = connection.cancellation();
    }

    /** Runs work and closes its stream. With a full heap both can throw one error, which must not suppress itself. */
    public static long takingOver(ArrowStream rows, LongSupplier work) {
        requireNonNull(rows, "rows");
        long result;
        try {
            result = work.getAsLong();
        } catch (Throwable e) {
            Failures.closeAfter(e, rows);
            throw e;
        }
        rows.close();
        return result;
    }

    public static Field batchField(ArrowStream rows, String consumer) {
        Field field = (Field) rows.field();
        if (field.type().family() != Family.STRUCT || field.fields().isEmpty()) {
            throw new ArrowException(
                    Code.TYPE,
                    consumer + " needs record batches with at least one column, but the stream holds " + field
                            + "; ArrowData.batch gives columns their names");
        }
        requireNothingLost(field, "");
        return field;
    }

    private static void requireNothingLost(Field field, String path) {
        if (TIME_WITHOUT_ITS_OFFSET.equals(Opaque.typeName(field))) {
            throw new ArrowException(Code.TYPE, path, Failures.NO_ROW, "it is DuckDB's " + TIME_WITHOUT_ITS_OFFSET);
        }
        field.fields().forEach(child -> requireNothingLost(child, Failures.join(path, child.name())));
    }

    public static void requireNoNullRow(ArrayNode batch) {
        if (batch.nullCount() > 0) {
            long row = LongStream.range(0, batch.length())
                    .filter(batch::isNull)
                    .findFirst()
                    .orElse(0);
            throw batch.error(Code.NULL, row, "found a null row, which no table can hold");
        }
    }

    /** Returns the schema of the batches as the driver gets them. */
    public Field field() {
        return rewrite.field();
    }

    /** Returns the stream's row under other names, if it has exactly one. The row stays in this feed too. */
    public @Nullable ArrowData onlyRow(Field names) {
        if (!pull() || rows != 1 || pull()) {
            return null;
        }
        try (BufferSet buffers = new BufferSet()) {
            buffers.borrow(ahead.getFirst());
            return NativeData.export(names, Reexport.of(ahead.getFirst().open()), buffers);
        }
    }

    /** Has a statement ingest the batches, under a field that differs from {@link #field()} in its names alone. */
    public long writeTo(Statement statement, Field names) {
        ArrowStream batches = NativeStream.export(new Batches(names));
        try {
            statement.bind(batches);
            statement.execute();
        } finally {
            statement.close();
            // Throws the source's failure, which DuckDB swallows and other drivers turn into text.
            batches.close();
        }
        if (!ended || !ahead.isEmpty()) {
            throw new ArrowException(Code.STREAM, "The driver stopped reading after " + rows + " rows");
        }
        return rows;
    }

    /** Adds the source's next batch to those ahead, or returns false. */
    private boolean pull() {
        if (ended) {
            return false;
        }
        cancellation.check();
        ArrowData slice = source.next();
        if (slice == null) {
            // A source that fails as it closes must do so before the commit.
            source.close();
            ended = true;
            if (started) {
                return false;
            }
            // PostgreSQL's driver fails on a stream that has no batch at all.
            slice = ArrowStream.of(sourceField, Collections.emptyIterator()).readAll();
        }
        started = true;
        // Drivers ignore a batch's own offset and nulls. This copies only a batch that has an offset.
        try (ImportedArray batch = NativeData.takeOver(ArrowStream.of(slice).readAll(), sourceField);
                ImportedArray rewritten = new ImportedArray(field())) {
            requireNoNullRow(batch.open(Memory.ALL, sourceField, rows));
            rows += rewrite.move(batch, rows, rewritten.address());
            ahead.add(rewritten);
            rewritten.retain();
        }
        return true;
    }

    @Override
    public void close() {
        while (!ahead.isEmpty()) {
            ahead.remove().close();
        }
    }

    private final class Batches implements BatchSource {
        private final Field names;

        Batches(Field names) {
            this.names = names;
        }

        @Override
        public Field field() {
            return names;
        }

        @Override
        public boolean next(long array) {
            if (ahead.isEmpty() && !pull()) {
                return false;
            }
            try (ImportedArray batch = ahead.remove()) {
                Struct.ARRAY.move(batch.address(), array);
                return true;
            }
        }

        @Override
        public void close() {
            Feed.this.close();
        }
    }
}
