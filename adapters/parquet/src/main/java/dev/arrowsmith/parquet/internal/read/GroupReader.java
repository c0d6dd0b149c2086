package dev.arrowsmith.parquet.internal.read;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.parquet.internal.format.ChunkPages;
import dev.arrowsmith.parquet.internal.format.FileBytes;
import dev.arrowsmith.parquet.internal.format.Footer;
import dev.arrowsmith.parquet.internal.format.PagesAhead;
import dev.arrowsmith.parquet.internal.schema.StoredColumn;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.RowGroup;
import java.util.List;

/** Reads some columns of a file's row groups, in batches that are bounded in rows and in bytes. */
public final class GroupReader {
    private static final int BATCH_ROWS = 8192;
    private static final long BATCH_BYTES = 16 << 20;
    private static final long MIN_LEAF_BYTES = 512 << 10;

    private final FileBytes file;
    private final Footer footer;
    private final List<StoredColumn> columns;
    private final List<LeafBlock> blocks;
    private final int batchRows;

    private List<LeafCursor> cursors = List.of();
    private long nextRow;
    private long endRow;

    public GroupReader(FileBytes file, Footer footer, List<StoredColumn> columns) {
        this.file = file;
        this.footer = footer;
        this.columns = columns;
        this.blocks = columns.stream()
                .flatMap(StoredColumn::leaves)
                .map(LeafBlock::new)
                .toList();
        this.batchRows = Math.clamp(BATCH_BYTES / Long.BYTES / Math.max(1, blocks.size()), 1, BATCH_ROWS);
    }

    /** Starts on a row group whose first row has the given number in the file. */
    public void start(RowGroup group, long firstRow) {
        cursors = blocks.stream().map(block -> cursor(block, group)).toList();
        nextRow = firstRow;
        endRow = firstRow + group.numRows();
    }

    private LeafCursor cursor(LeafBlock block, RowGroup group) {
        ColumnChunk chunk = group.columns().get(block.schema.columnIndex());
        if (chunk.metaData().type() != block.schema.type()) {
            throw block.error(Code.LAYOUT, "its values are " + chunk.metaData().type() + ", unlike its schema's");
        }
        PagesAhead pages = new PagesAhead(new ChunkPages(file, footer, chunk, block.schema, block.column), chunk);
        pages.prepareNext();
        return new LeafCursor(block.column, pages, block);
    }

    public boolean hasNext() {
        return nextRow < endRow;
    }

    /** Returns the number that the next batch's first row has in the file. */
    public long nextRow() {
        return nextRow;
    }

    /** Returns a struct of the columns in their plain types. */
    public ArraySpec next(BufferSet buffers) {
        int rows = (int) Math.min(batchRows, endRow - nextRow);
        for (LeafCursor cursor : cursors) {
            rows = cursor.rowsWithin(rows, Math.max(MIN_LEAF_BYTES, BATCH_BYTES / cursors.size()), nextRow);
        }
        for (LeafCursor cursor : cursors) {
            cursor.take(rows, nextRow);
        }
        NestedArrays arrays = new NestedArrays(blocks, buffers);
        ArraySpec[] built = new ArraySpec[columns.size()];
        for (int i = 0; i < built.length; i++) {
            built[i] = arrays.build(columns.get(i), rows);
        }
        nextRow += rows;
        if (!hasNext()) {
            cursors.forEach(LeafCursor::requireEnd);
        }
        return ArraySpec.of(rows, 0, 0).withChildren(built);
    }
}
