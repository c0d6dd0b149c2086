package dev.arrowsmith.spark;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.stream.NativeStream;
import java.lang.foreign.Arena;
import java.util.Iterator;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * Lends Spark one exported batch at a time. Some operators read on a thread of their own while the task's thread
 * closes the reader, so each batch is seen through a shared arena: a late read throws, and never touches freed memory.
 */
final class ColumnarBatches implements PartitionReader<ColumnarBatch> {
    private final StructType schema;
    private final Vectors vectors;
    private final NativeStream batches;
    private long nextRow;
    private @Nullable Loan loan;

    private record Loan(ImportedArray batch, Arena access) {}

    ColumnarBatches(ArrowField field, int partition, Supplier<ArrowStream> source) {
        // The driver has refused what its session cannot take.
        this.schema = new SparkTypes(/* hasTimeType= */ true).struct((Field) field, "");
        this.vectors = new Vectors(partition);
        this.batches = NativeStream.takeOver(source.get());
    }

    /** Returns records as rows, each valid until the iterator is next used. The end of the task releases them. */
    static <T> Iterator<InternalRow> rows(ArrowCodec<T> codec, int partition, Iterator<T> records) {
        Iterable<T> once = () -> records;
        ColumnarBatches reader = new ColumnarBatches(codec.field(), partition, () -> codec.exportStream(once));
        TaskCompletionListener release = task -> reader.close();
        TaskContext.get().addTaskCompletionListener(release);
        return new ChunkIterator<>(() -> reader.next() ? reader.get().rowIterator() : null);
    }

    @Override
    @SuppressWarnings("MustBeClosedChecker") // endLoan() closes the arena.
    public synchronized boolean next() {
        endLoan();
        ImportedArray batch = batches.nextArray();
        if (batch == null) {
            return false;
        }
        loan = new Loan(batch, Arena.ofShared());
        nextRow += batch.open().length();
        return true;
    }

    @Override
    public synchronized ColumnarBatch get() {
        Loan current = requireNonNull(loan, "there is no current batch");
        ImportedArray batch = current.batch();
        long firstRow = nextRow - batch.length();
        ArrayNode root = batch.open(Memory.ALL.reinterpret(current.access(), null), batch.field(), firstRow);
        return new ColumnarBatch(vectors.members(schema, root), (int) root.length());
    }

    @Override
    public synchronized void close() {
        try (batches) {
            endLoan();
        }
    }

    private void endLoan() {
        Loan ended = loan;
        if (ended != null) {
            loan = null;
            ended.access().close();
            ended.batch().close();
        }
    }
}
