package dev.arrowsmith.spark;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.internal.schema.Field;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Turns Spark's rows into records, a batch at a time. No native memory is held between batches. */
final class RecordBatches<T> {
    private final ArrowCodec<T> codec;
    private final Field field;
    private final Iterator<InternalRow> rows;
    private final String origin;
    private long firstRow;

    private RecordBatches(ArrowCodec<T> codec, StructType schema, Iterator<InternalRow> rows, String origin) {
        this.codec = codec;
        this.field = ArrowFields.of(schema, "");
        this.rows = rows;
        this.origin = origin;
    }

    /** Returns the records, lazily. Errors name the rows' {@code origin}. */
    static <T> Iterator<T> read(ArrowCodec<T> codec, StructType schema, Iterator<InternalRow> rows, String origin) {
        RecordBatches<T> batches = new RecordBatches<>(codec, schema, rows, origin);
        return new ChunkIterator<>(SparkInternals.<@Nullable Iterator<T>>withinTask(batches::next));
    }

    private @Nullable Iterator<T> next() {
        if (!rows.hasNext()) {
            return null;
        }
        try (RowBatch batch = new RowBatch(field, firstRow)) {
            do {
                add(batch, rows.next());
            } while (!batch.isFull() && rows.hasNext());
            List<T> records = toRecords(batch);
            firstRow += records.size();
            return records.iterator();
        }
    }

    private void add(RowBatch batch, InternalRow row) {
        try {
            batch.add(row);
        } catch (ArrowException e) {
            throw located(e, "in ");
        }
    }

    private List<T> toRecords(RowBatch batch) {
        try {
            return batch.toRecords(codec);
        } catch (ArrowException e) {
            throw located(e, "counting from row " + firstRow + " of ");
        }
    }

    private ArrowException located(ArrowException e, String where) {
        return new ArrowException(e.code(), e.getMessage() + " (" + where + origin + ")", e);
    }
}
