package dev.arrowsmith.spark;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.node.ArrayNode;
import java.lang.foreign.MemorySegment;
import org.apache.spark.sql.types.DataType;

/** Values that Arrow and Spark store alike, read in place. */
final class PrimitiveVector extends ArrowVector {
    private final MemorySegment values;

    PrimitiveVector(DataType type, ArrayNode node) {
        super(type, node);
        // A codec exports no offset.
        this.values = node.buffers().values();
    }

    @Override
    public boolean getBoolean(int row) {
        return Bits.get(values, row);
    }

    @Override
    public byte getByte(int row) {
        return values.getAtIndex(JAVA_BYTE, row);
    }

    @Override
    public short getShort(int row) {
        return values.getAtIndex(JAVA_SHORT, row);
    }

    @Override
    public int getInt(int row) {
        return values.getAtIndex(JAVA_INT, row);
    }

    @Override
    public long getLong(int row) {
        return values.getAtIndex(JAVA_LONG, row);
    }

    @Override
    public float getFloat(int row) {
        return values.getAtIndex(JAVA_FLOAT, row);
    }

    @Override
    public double getDouble(int row) {
        return values.getAtIndex(JAVA_DOUBLE, row);
    }
}
