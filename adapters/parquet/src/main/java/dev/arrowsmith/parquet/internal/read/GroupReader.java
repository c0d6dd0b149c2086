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
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RowGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads some columns of a file's row groups, in batches that are bounded in rows and in bytes. */
public final class GroupReader {
    private static final int BATCH_ROWS = 8192;
    private static final long BATCH_BYTES = 16 << 20;
    private static final long MIN_LEAF_BYTES = 512 << 10;

    /** The decoded pages that may wait in a row group. Each of its columns may have one, however large. */
    private static final long BYTES_AHEAD = 8 << 20;

    /** A row group that has rows, and the number of its first row in the file. */
    public record Group(RowGroup rows, long firstRow) {}

    private record Chunks(Group group, List<PagesAhead> pages) {}

    private final FileBytes file;
    private final Footer footer;
    private final List<StoredColumn> columns;
    private final List<LeafBlock> blocks;
    private final int batchRows;
    private final Supplier<@Nullable Group> groups;
    private final List<LeafCursor> cursors = new ArrayList<>();

    private @Nullable Chunks upcoming;
    private long nextRow;
    private long endRow;

    /** Takes what gives each group to read, and then null. */
    public GroupReader(FileBytes file, Footer footer, List<StoredColumn> columns, Supplier<@Nullable Group> groups) {
        this.groups = groups;
        this.file = file;
        this.footer = footer;
        this.columns = columns;
        this.blocks = columns.stream()
                .flatMap(StoredColumn::leaves)
                .map(LeafBlock::new)
                .toList();
        this.batchRows = Math.clamp(BATCH_BYTES / Long.BYTES / Math.max(1, blocks.size()), 1, BATCH_ROWS);
    }

    /** Returns whether there is another batch. */
    public boolean hasNext() {
        if (nextRow == endRow) {
            Chunks next = upcoming != null ? upcoming : nextChunks();
            if (next != null) {
                start(next);
            }
        }
        return nextRow < endRow;
    }

    private void start(Chunks chunks) {
        upcoming = nextChunks();
        cursors.clear();
        for (int i = 0; i < blocks.size(); i++) {
            requireItsType(blocks.get(i), chunks.group().rows());
            PagesAhead pages = chunks.pages().get(i);
            if (upcoming != null) {
                pages.followWith(upcoming.pages().get(i));
            }
            pages.prepare();
            cursors.add(new LeafCursor(blocks.get(i).column, pages, blocks.get(i)));
        }
        nextRow = chunks.group().firstRow();
        endRow = nextRow + chunks.group().rows().numRows();
    }

    private static void requireItsType(LeafBlock block, RowGroup group) {
        PhysicalType found =
                group.columns().get(block.schema.columnIndex()).metaData().type();
        if (found != block.schema.type()) {
            throw block.error(Code.LAYOUT, "its values are " + found + ", unlike its schema's");
        }
    }

    private @Nullable Chunks nextChunks() {
        Group group = groups.get();
        return group == null
                ? null
                : new Chunks(
                        group,
                        blocks.stream().map(block -> pages(block, group.rows())).toList());
    }

    private PagesAhead pages(LeafBlock block, RowGroup group) {
        ColumnChunk chunk = group.columns().get(block.schema.columnIndex());
        return new PagesAhead(
                new ChunkPages(file, footer, chunk, block.schema, block.column),
                chunk,
                Math.ceilDiv(BYTES_AHEAD, blocks.size()));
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
        if (nextRow == endRow) {
            cursors.forEach(LeafCursor::requireEnd);
        }
        return ArraySpec.of(rows, 0, 0).withChildren(built);
    }
}
