package dev.arrowsmith.parquet.internal.read;

import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.parquet.internal.format.DataPage;
import dev.arrowsmith.parquet.internal.format.Footer;
import dev.arrowsmith.parquet.internal.schema.StoredColumn;
import dev.hardwood.metadata.ColumnOrder;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.metadata.Statistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what a row group's statistics say about a column's values, as far as they can be trusted. */
public final class ChunkBounds {
    private ChunkBounds() {}

    /** Returns the number of nulls, or -1 if it is unknown. */
    public static long nulls(StoredColumn column, RowGroup group) {
        Statistics statistics = statistics(column, group);
        return statistics == null || column.plain().format().equals("n")
                ? -1
                : requireNonNullElse(statistics.nullCount(), -1L);
    }

    /** Returns two values that no other lies outside of, in the column's plain type, or null if there are none. */
    public static @Nullable ArraySpec range(StoredColumn column, RowGroup group, Footer footer, BufferSet buffers) {
        Statistics statistics = statistics(column, group);
        if (statistics == null || statistics.minValue() == null || statistics.maxValue() == null) {
            return null;
        }
        LeafBlock block = new LeafBlock(column);
        DataPage bounds = DataPage.ofBounds(block.schema.type(), statistics.minValue(), statistics.maxValue());
        if (bounds == null || !isInOrder(block, statistics, footer)) {
            return null;
        }
        block.clear(0);
        block.append(bounds, 0, bounds.size());
        try {
            return LeafArrays.of(block, buffers);
        } catch (ArrowException e) {
            // A bound need not be a value: it may be text that was cut inside a character.
            return null;
        }
    }

    private static @Nullable Statistics statistics(StoredColumn column, RowGroup group) {
        StoredColumn.Leaf leaf = column.leaf();
        return leaf == null
                ? null
                : group.columns().get(leaf.schema().columnIndex()).metaData().statistics();
    }

    private static boolean isInOrder(LeafBlock block, Statistics statistics, Footer footer) {
        DataType type = block.column.plain().type();
        boolean bytes = block.values instanceof byte[];
        if (bytes
                && type.layout() == Layout.FIXED
                && (statistics.minValue().length == 0 || statistics.maxValue().length == 0)) {
            return false;
        }
        if (footer.hasUnknownType().test(block.schema.columnIndex()) || !isReadAsAnnotated(block, type)) {
            return false;
        }
        // The first writers compared every type as signed numbers or signed bytes.
        if (statistics.isMinMaxDeprecated()) {
            return !bytes && !type.isUnsigned();
        }
        // Before it was part of Arrow, parquet-cpp misordered decimals of bytes.
        if (bytes && type.family() == Family.DECIMAL && footer.isCreatedBy("parquet-cpp version")) {
            return false;
        }
        List<ColumnOrder> orders = footer.contents().columnOrders();
        int index = block.schema.columnIndex();
        return index < orders.size() && orders.get(index) != ColumnOrder.UNKNOWN;
    }

    /** Bounds are in the order of the Parquet type, which says nothing of another that we read its bytes as. */
    private static boolean isReadAsAnnotated(LeafBlock block, DataType type) {
        LogicalType annotation = block.schema.logicalType();
        return switch (type.family()) {
            case DECIMAL -> annotation instanceof LogicalType.DecimalType;
            case BINARY -> annotation == null || annotation instanceof LogicalType.UuidType;
            default -> true;
        };
    }
}
