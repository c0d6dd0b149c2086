package dev.arrowsmith.spark;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.column.RootBuilder;
import dev.arrowsmith.internal.data.NativeData;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.spark.Copiers.Copier;
import dev.arrowsmith.spi.Column;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;

/** Spark's rows, gathered as one Arrow record batch in memory that dies with this object. */
final class RowBatch implements AutoCloseable {
    private static final int MAX_ROWS = 8_192;
    private static final long MAX_BYTES = 64L << 20;

    private final Field field;
    private final RootBuilder root;
    private final Copier[] columns;

    /** Starts a batch whose rows the errors of {@link #add} count from {@code firstRow}. */
    RowBatch(Field field, long firstRow) {
        this.field = field;
        this.root = new RootBuilder(Column.inferredFrom(field), null);
        this.columns = Copiers.members(root.column().asStruct());
        root.countFrom(firstRow);
    }

    void add(InternalRow row) {
        int i = root.next();
        root.column().asStruct().setPresent(i);
        Copiers.copyMembers(columns, row, i);
    }

    boolean isFull() {
        return root.size() >= MAX_ROWS || root.byteSize() >= MAX_BYTES;
    }

    /** The import copies, so it has released the batch by the time that it returns. */
    <T> List<T> toRecords(ArrowCodec<T> codec) {
        return codec.importRows(root.finish((array, buffers) -> NativeData.export(field, array, buffers)));
    }

    @Override
    public void close() {
        root.close();
    }
}
