package dev.arrowsmith.spark;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.internal.data.NativeData;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.write.OutputColumn;
import dev.arrowsmith.internal.write.Slot;
import dev.arrowsmith.spark.Copiers.Copier;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;

/** Spark's rows, gathered as one Arrow record batch in memory that dies with this object. */
final class RowBatch implements AutoCloseable {
    private static final int MAX_ROWS = 8_192;
    private static final long MAX_BYTES = 64L << 20;

    private final BufferSet buffers = new BufferSet();
    private final Copiers copiers = new Copiers();
    private final Field field;
    private final OutputColumn root;
    private final Copier[] columns;
    private long length;

    /** Starts a batch whose rows the errors of {@link #add} count from {@code firstRow}. */
    RowBatch(Field field, long firstRow) {
        this.field = field;
        this.root = OutputColumn.of(field, Slot.root(buffers, firstRow));
        this.columns = copiers.members(field, root);
    }

    void add(InternalRow row) {
        root.grow(length + 1);
        Copiers.copyMembers(columns, row, length++);
    }

    boolean isFull() {
        return length >= MAX_ROWS || copiers.copiedBytes() >= MAX_BYTES;
    }

    /** The import copies, so it has released the batch by the time that it returns. */
    <T> List<T> toRecords(ArrowCodec<T> codec) {
        return codec.importRows(NativeData.export(field, root.finish(length), buffers));
    }

    @Override
    public void close() {
        buffers.close();
    }
}
