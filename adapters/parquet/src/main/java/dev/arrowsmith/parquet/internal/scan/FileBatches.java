package dev.arrowsmith.parquet.internal.scan;

import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.parquet.internal.array.ByteBudget;
import dev.arrowsmith.parquet.internal.array.Recast;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Exports the passing rows of one file in a consumer's schema. */
final class FileBatches implements AutoCloseable {
    private final FileRows rows;
    private final Field schema;

    /** Where each of the schema's columns stands in a decoded batch, or -1 if the file lacks it. */
    private final int[] places;

    /** A batch that is exported in part, as the rest would not have fitted. */
    private FileRows.@Nullable Decoded batch;

    private int exported;
    private long decodedBytes;

    /** Takes the position in the file of each of the schema's columns, or -1. */
    FileBatches(OpenFile file, Field schema, int[] positions, ScanRequest request) {
        this.rows = new FileRows(
                file, Arrays.stream(positions).filter(position -> position >= 0).toArray(), request);
        this.schema = schema;
        this.places = Arrays.stream(positions)
                .map(position -> position < 0 ? -1 : rows.placeOf(position))
                .toArray();
    }

    Field schema() {
        return schema;
    }

    /** Returns the bytes of the batches that had a passing row. */
    long decodedBytes() {
        return decodedBytes;
    }

    /** Exports a batch that has rows, or returns false at the end. */
    boolean next(long array) {
        while (batch == null || exported == batch.passing().count()) {
            close();
            batch = rows.next();
            if (batch == null) {
                return false;
            }
            decodedBytes += batch.passing().count() == 0 ? 0 : batch.bytes();
        }
        FileRows.Decoded source = batch;
        exported += ByteBudget.fit(source.passing().count() - exported, (count, budget) -> {
            try (BufferSet buffers = new BufferSet()) {
                buffers.borrow(source.array());
                new Recast(buffers, budget)
                        .struct(source.passing().slice(exported, count), schema, places)
                        .exportTo(array, buffers);
                return count;
            }
        });
        return true;
    }

    @Override
    public void close() {
        FileRows.Decoded finished = batch;
        batch = null;
        exported = 0;
        if (finished != null) {
            finished.array().close();
        }
    }
}
