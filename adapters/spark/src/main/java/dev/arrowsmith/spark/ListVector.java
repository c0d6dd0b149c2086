package dev.arrowsmith.spark;

import dev.arrowsmith.internal.node.ArrayNode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.jspecify.annotations.Nullable;

/** Lists, and maps, which are lists of entries. */
final class ListVector extends ArrowVector {
    private final ColumnVector items;

    ListVector(DataType type, ArrayNode node, ColumnVector items) {
        super(type, node);
        this.items = items;
    }

    @Override
    public @Nullable ColumnarArray getArray(int row) {
        return isNullAt(row) ? null : new ColumnarArray(items, start(row), size(row));
    }

    @Override
    public @Nullable ColumnarMap getMap(int row) {
        return isNullAt(row) ? null : new ColumnarMap(items.getChild(0), items.getChild(1), start(row), size(row));
    }

    private int start(int row) {
        return Math.toIntExact(node.start(row));
    }

    private int size(int row) {
        return Math.toIntExact(node.size(row));
    }
}
