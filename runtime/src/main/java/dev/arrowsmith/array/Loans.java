package dev.arrowsmith.array;

import dev.arrowsmith.internal.array.PrimitiveColumn;
import dev.arrowsmith.internal.array.ShapedColumn;
import dev.arrowsmith.internal.schema.Primitive;

/**
 * Creates the arrays that a record's view lends, whose {@code close()} does nothing. Only the runtime can call it.
 *
 * @hidden
 */
@SuppressWarnings({"exports", "InvalidBlockTag"}) // Javadoc allows @hidden on a class, which Error Prone does not know.
public final class Loans {
    private Loans() {}

    /** Returns the rank 1 class of the column's Java type. */
    public static Object vector(PrimitiveColumn column) {
        return switch (column.primitive()) {
            case BOOLEAN -> new BoolRank1(column, false);
            case BYTE -> new Int8Rank1(column, false);
            case SHORT -> new Int16Rank1(column, false);
            case CHAR -> new UInt16Rank1(new PrimitiveColumn(column, Primitive.SHORT), false);
            case INT -> new Int32Rank1(column, false);
            case LONG -> new Int64Rank1(column, false);
            case FLOAT -> new Float32Rank1(column, false);
            case DOUBLE -> new Float64Rank1(column, false);
        };
    }

    /** Returns what {@link #vector} returned in a row-major shape of rank 2 or 3. */
    public static Object tensor(Object vector, long[] shape) {
        ShapedColumn column = new ShapedColumn(((Rank1View) vector).column, shape);
        boolean matrix = shape.length == 2;
        return switch (vector instanceof UInt16Rank1
                ? Primitive.CHAR
                : column.values().primitive()) {
            case BOOLEAN -> matrix ? new BoolRank2(column) : new BoolRank3(column);
            case BYTE -> matrix ? new Int8Rank2(column) : new Int8Rank3(column);
            case SHORT -> matrix ? new Int16Rank2(column) : new Int16Rank3(column);
            case CHAR -> matrix ? new UInt16Rank2(column) : new UInt16Rank3(column);
            case INT -> matrix ? new Int32Rank2(column) : new Int32Rank3(column);
            case LONG -> matrix ? new Int64Rank2(column) : new Int64Rank3(column);
            case FLOAT -> matrix ? new Float32Rank2(column) : new Float32Rank3(column);
            case DOUBLE -> matrix ? new Float64Rank2(column) : new Float64Rank3(column);
        };
    }
}
