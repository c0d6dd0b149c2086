package dev.arrowsmith.spark;

import dev.arrowsmith.internal.node.ArrayNode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;

/** Structs, whose fields Spark reads from the children. */
final class StructVector extends ArrowVector {
    private final ColumnVector[] children;

    StructVector(DataType type, ArrayNode node, ColumnVector[] children) {
        super(type, node);
        this.children = children;
    }

    @Override
    public ColumnVector getChild(int index) {
        return children[index];
    }
}
