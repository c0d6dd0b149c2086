package dev.arrowsmith.parquet.internal.scan;

import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Owner;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.parquet.internal.filter.RowTest;
import dev.arrowsmith.parquet.internal.format.Footer;
import dev.arrowsmith.parquet.internal.read.ChunkBounds;
import dev.hardwood.metadata.RowGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a filter may know of a row group from the footer and the folder alone. */
final class GroupSummary implements RowTest.Summary, AutoCloseable {
    private final Footer footer;
    private final RowGroup group;
    private final Function<String, FileColumn> columns;
    private final List<ImportedArray> ranges = new ArrayList<>();

    GroupSummary(Footer footer, RowGroup group, Function<String, FileColumn> columns) {
        this.footer = footer;
        this.group = group;
        this.columns = columns;
    }

    @Override
    public long rows() {
        return group.numRows();
    }

    @Override
    public long nulls(String column) {
        return switch (columns.apply(column)) {
            case FileColumn.Stored stored -> ChunkBounds.nulls(stored.column(), group);
            case FileColumn.OfFolder folder -> folder.partition().value() == null ? rows() : 0;
            case FileColumn.OfIndex _ -> 0;
        };
    }

    @Override
    public @Nullable ArrayNode range(String name) {
        FileColumn column = columns.apply(name);
        try (BufferSet buffers = new BufferSet()) {
            ArraySpec range = switch (column) {
                case FileColumn.Stored stored -> ChunkBounds.range(stored.column(), group, footer, buffers);
                case FileColumn.OfFolder folder -> folder.values(0, 2, buffers);
                case FileColumn.OfIndex _ -> null;
            };
            if (range == null) {
                return null;
            }
            ranges.add(ImportedArray.of(column.plain(), range, buffers));
            return ranges.getLast().open();
        }
    }

    @Override
    public boolean isConstant(String column) {
        return columns.apply(column) instanceof FileColumn.OfFolder;
    }

    @Override
    public void close() {
        Owner.closeAll(ranges);
    }
}
