package dev.arrowsmith.adbc.internal.ingest;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.adbc.internal.batch.BatchRewrite;
import dev.arrowsmith.adbc.internal.batch.BatchSize;
import dev.arrowsmith.adbc.internal.driver.BlockingCall;
import dev.arrowsmith.adbc.internal.driver.Cancellation;
import dev.arrowsmith.adbc.internal.driver.Statement;
import dev.arrowsmith.adbc.internal.session.Connection;
import dev.arrowsmith.internal.abi.ArraySpec;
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
import dev.arrowsmith.internal.stream.Concatenation;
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
public final class SourceBatches implements AutoCloseable {
    /** The opaque type of a column whose values the driver has damaged, so that nothing may read or store them. */
    public static final String TIME_WITHOUT_ITS_OFFSET = "time_tz, without its offset: cast it to VARCHAR";

    // A driver makes room for a whole batch at once, and cannot be cancelled within one.
    private static final long MOST_ROWS = 1 << 20;
    private static final long MOST_NESTED_VALUES = 1 << 26;

    private final ArrowStream source;
    private final Field sourceField;
    private final BatchRewrite rewrite;
    private final Cancellation cancellation;
    private final Deque<ImportedArray> ahead = new ArrayDeque<>(2);
    private long rows;
    private long rowsWritten;
    private boolean started;
    private boolean ended;

    /** The source's batch that is being cut into pieces, and the first row that none has yet. */
    private @Nullable ImportedArray whole;

    private long nextRow;

    SourceBatches(ArrowStream source, Field sourceField, Connection connection) {
        this.source = source;
        this.sourceField = sourceField;
        this.rewrite = new BatchRewrite(sourceField, connection.dialect().values()::writing);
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

    static Field batchField(ArrowStream rows, String consumer) {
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
            throw Failures.at(Code.TYPE, path, "it is DuckDB's " + TIME_WITHOUT_ITS_OFFSET);
        }
        field.fields().forEach(child -> requireNothingLost(child, Failures.join(path, child.name())));
    }

    static void requireNoNullRow(ArrayNode batch) {
        if (batch.nullCount() > 0) {
            long row = LongStream.range(0, batch.length())
                    .filter(batch::isNull)
                    .findFirst()
                    .orElse(0);
            throw batch.error(Code.NULL, row, "found a null row, which no table can hold");
        }
    }

    /** Returns the schema of the batches as the source gives them. */
    Field sourceField() {
        return sourceField;
    }

    /** Returns the schema of the batches as the driver gets them. */
    public Field field() {
        return rewrite.field();
    }

    /** Returns the stream's row under other names, if it has exactly one. The row stays in here too. */
    public @Nullable ArrowData onlyRow(Field names) {
        if (!pull() || rows != 1 || pull()) {
            return null;
        }
        try (BufferSet buffers = new BufferSet()) {
            buffers.borrow(ahead.getFirst());
            return NativeData.export(names, Reexport.of(ahead.getFirst().open()), buffers);
        }
    }

    /** Has a statement ingest batches until it has enough rows. The field differs from {@link #field()} in its names alone. */
    void writeTo(Statement statement, Field names, long enough) {
        Portion portion = new Portion(names, enough);
        ArrowStream batches = NativeStream.export(portion);
        try {
            statement.ingest(batches, portion.call);
        } finally {
            statement.close();
            // Throws the source's failure, which DuckDB swallows and other drivers turn into text.
            batches.close();
        }
        if (!portion.complete) {
            throw new ArrowException(Code.STREAM, "The driver stopped reading after " + rowsWritten + " rows");
        }
    }

    long rowsWritten() {
        return rowsWritten;
    }

    boolean hasNext() {
        return !ahead.isEmpty() || pull();
    }

    /** Adds the source's next rows to the batches ahead, or returns false. */
    private boolean pull() {
        if (ended) {
            return false;
        }
        cancellation.check();
        if (whole == null) {
            ArrowData next = source.next();
            if (next == null) {
                // A source that fails as it closes must do so before the commit.
                source.close();
                ended = true;
                if (started) {
                    return false;
                }
                // PostgreSQL's driver fails on a stream that has no batch at all.
                next = ArrowStream.of(sourceField, Collections.emptyIterator()).readAll();
            }
            started = true;
            whole = NativeData.takeOver(next, sourceField);
            nextRow = 0;
        }
        try (ImportedArray batch = nextPiece(whole);
                ImportedArray rewritten = new ImportedArray(field())) {
            requireNoNullRow(batch.open(Memory.ALL, sourceField, rows));
            rows += rewrite.move(batch, rows, rewritten.address());
            ahead.add(rewritten);
            rewritten.retain();
        }
        return true;
    }

    private ImportedArray nextPiece(ImportedArray batch) {
        ArrayNode node = batch.open(Memory.ALL, sourceField, rows - nextRow);
        long count = Math.min(MOST_ROWS, node.length() - nextRow);
        while (BatchSize.longestArray(node, nextRow, count) > MOST_NESTED_VALUES) {
            if (count == 1) {
                throw node.error(Code.ALLOC, nextRow, "it needs more than " + MOST_NESTED_VALUES + " nested values");
            }
            count /= 2;
        }
        try (BufferSet buffers = new BufferSet()) {
            buffers.borrow(batch);
            // Drivers ignore a batch's own offset and nulls.
            boolean asItIs = count == node.length() && Concatenation.hasNoOffset(node);
            ArraySpec piece = asItIs ? Reexport.of(node) : Concatenation.copyOf(node.slice(nextRow, count), buffers);
            nextRow += count;
            if (nextRow == node.length()) {
                dropWhole();
            }
            return ImportedArray.of(sourceField, piece, buffers);
        }
    }

    private void dropWhole() {
        if (whole != null) {
            whole.close();
            whole = null;
        }
    }

    @Override
    public void close() {
        dropWhole();
        while (!ahead.isEmpty()) {
            ahead.remove().close();
        }
    }

    /** The batches that one statement reads. */
    private final class Portion implements BatchSource {
        private final BlockingCall call = new BlockingCall();
        private final long firstRow = rowsWritten;
        private final Field names;
        private final long enough;
        private boolean complete;

        Portion(Field names, long enough) {
            this.names = names;
            this.enough = enough;
        }

        @Override
        public Field field() {
            return names;
        }

        @Override
        public boolean next(long array) {
            complete = rowsWritten - firstRow >= enough || !call.callBack(SourceBatches.this::hasNext);
            if (!complete) {
                try (ImportedArray batch = ahead.remove()) {
                    rowsWritten += batch.open().length();
                    Struct.ARRAY.move(batch.address(), array);
                }
            }
            return !complete;
        }

        @Override
        public void close() {}
    }
}
