package dev.arrowsmith.spark;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ArrayNode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The nulls of a column. Spark declares every getter on every vector; a subclass overrides those of its type. */
class ArrowVector extends ColumnVector {
    final ArrayNode node;
    private final int nullCount;
    private final boolean allNull;

    ArrowVector(DataType type, ArrayNode node) {
        super(type);
        if (node.length() > Integer.MAX_VALUE) {
            throw node.error(
                    Code.ALLOC,
                    Failures.NO_ROW,
                    "a batch's lists hold " + node.length() + " elements, and Spark can index 2147483647");
        }
        this.node = node;
        this.nullCount = (int) node.nullCount();
        this.allNull = nullCount == node.length();
    }

    /** Does nothing: Spark calls it at times of its own, and the reader owns the memory. */
    @Override
    public final void close() {}

    @Override
    public final boolean hasNull() {
        return nullCount > 0;
    }

    @Override
    public final int numNulls() {
        return nullCount;
    }

    @Override
    public final boolean isNullAt(int row) {
        return nullCount > 0 && (allNull || !node.isValid(row));
    }

    @Override
    public boolean getBoolean(int row) {
        throw wrongGetter();
    }

    @Override
    public byte getByte(int row) {
        throw wrongGetter();
    }

    @Override
    public short getShort(int row) {
        throw wrongGetter();
    }

    @Override
    public int getInt(int row) {
        throw wrongGetter();
    }

    @Override
    public long getLong(int row) {
        throw wrongGetter();
    }

    @Override
    public float getFloat(int row) {
        throw wrongGetter();
    }

    @Override
    public double getDouble(int row) {
        throw wrongGetter();
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
        throw wrongGetter();
    }

    @Override
    public @Nullable UTF8String getUTF8String(int row) {
        throw wrongGetter();
    }

    @Override
    public byte @Nullable [] getBinary(int row) {
        throw wrongGetter();
    }

    @Override
    public @Nullable ColumnarArray getArray(int row) {
        throw wrongGetter();
    }

    @Override
    public @Nullable ColumnarMap getMap(int row) {
        throw wrongGetter();
    }

    @Override
    public ColumnVector getChild(int index) {
        throw wrongGetter();
    }

    private UnsupportedOperationException wrongGetter() {
        return new UnsupportedOperationException("this is a column of " + type.sql());
    }
}
