package dev.arrowsmith.spark;

import dev.arrowsmith.internal.node.ArrayNode;
import java.util.function.IntToLongFunction;
import org.apache.spark.sql.types.DataType;

/** Numbers that Spark stores in another width or unit, converted as they are read. */
final class ConvertedVector extends ArrowVector {
    private final IntToLongFunction values;

    ConvertedVector(DataType type, ArrayNode node, IntToLongFunction values) {
        super(type, node);
        this.values = values;
    }

    @Override
    public short getShort(int row) {
        return (short) getLong(row);
    }

    @Override
    public int getInt(int row) {
        return (int) getLong(row);
    }

    @Override
    public long getLong(int row) {
        return values.applyAsLong(row);
    }

    @Override
    public float getFloat(int row) {
        return Float.intBitsToFloat(getInt(row));
    }
}
