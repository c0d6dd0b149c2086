package dev.arrowsmith.column;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.internal.data.NativeData;
import dev.arrowsmith.internal.memory.LeakTracker;
import dev.arrowsmith.internal.row.RowHeader;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.spi.Column;

/**
 * Builds record batches row by row: {@link #next()} opens a row, and each column's builder then sets its value. It belongs
 * to the thread that created it.
 */
public final class BatchBuilder implements AutoCloseable {
    private final LeakTracker leaks = LeakTracker.watch(this, "BatchBuilder");
    private final RootBuilder root;
    private final StructBuilder columns;
    private final Field field;
    private boolean rowIsOpen;

    private BatchBuilder(Field field) {
        this.field = field;
        this.root = new RootBuilder(Column.inferredFrom(field.withNullable(false)), Thread.currentThread());
        this.columns = root.column().asStruct();
    }

    /**
     * Starts an empty batch.
     *
     * @throws ArrowException {@code TYPE} if the schema is no struct
     */
    public static BatchBuilder of(ArrowField schema) {
        return new BatchBuilder(RowHeader.requireStruct(schema));
    }

    /** Starts an empty batch that continues a stream: its errors count rows from {@code firstRow}. */
    public static BatchBuilder of(ArrowField schema, long firstRow) {
        BatchBuilder batch = of(schema);
        batch.root.countFrom(firstRow);
        return batch;
    }

    /** Returns the schema of its batches. */
    public ArrowField field() {
        return field;
    }

    /** Returns a column by its name, which matches as on import. */
    public ColumnBuilder column(String name) {
        return columns.column(name);
    }

    /** Returns a column by its position. */
    public ColumnBuilder column(int index) {
        return columns.column(index);
    }

    /**
     * Completes the open row, opens the next, and returns the index by which the builders know it until then. That is not
     * its number in the batch.
     *
     * @throws ArrowException {@code NULL} if the open row left a column unset that is not nullable. That row stays open
     */
    public int next() {
        root.complete();
        rowIsOpen = false;
        int i = root.next();
        rowIsOpen = true;
        return i;
    }

    /** Drops the open row, if there is one, with whatever was set in it. */
    public void dropRow() {
        root.requireUsable();
        if (rowIsOpen) {
            root.truncate(root.size() - 1);
            rowIsOpen = false;
        }
    }

    /** Returns the number of rows since the last export. */
    public long size() {
        root.requireUsable();
        return root.size();
    }

    /** Returns roughly the native memory that those rows hold, by which a caller can bound its batches. */
    public long byteSize() {
        root.requireUsable();
        return root.byteSize();
    }

    /**
     * Completes the open row, and returns the rows as a batch, without a copy. The same builders then serve the next batch,
     * whose errors go on counting rows.
     */
    public ArrowData export() {
        root.complete();
        rowIsOpen = false;
        return root.finish((array, buffers) -> NativeData.export(field, array, buffers));
    }

    /** Frees the rows that were not exported. It is idempotent. */
    @Override
    public void close() {
        root.close();
        leaks.close();
    }
}
