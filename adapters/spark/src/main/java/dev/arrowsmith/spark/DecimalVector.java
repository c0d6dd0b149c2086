package dev.arrowsmith.spark;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.arrowsmith.internal.convert.Numbers;
import dev.arrowsmith.internal.node.ArrayNode;
import java.lang.foreign.MemorySegment;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.jspecify.annotations.Nullable;

/** Decimals of up to 128 bits, and unsigned longs, which no integer type of Spark holds. */
final class DecimalVector extends ArrowVector {
    private static final int TWO_WORDS = 2 * Long.BYTES;

    private final MemorySegment words;
    private final int width;
    private final int storedScale;

    DecimalVector(DataType type, ArrayNode node) {
        super(type, node);
        this.words = node.buffers().values();
        this.width = node.type().width();
        this.storedScale = node.type().isUnsigned() ? 0 : node.type().decimal().scale();
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
        if (isNullAt(row)) {
            return null;
        }
        if (scale == storedScale && width <= TWO_WORDS) {
            long low = width == TWO_WORDS ? words.getAtIndex(JAVA_LONG, 2L * row) : node.integer(row);
            boolean fitsLong = width == TWO_WORDS
                    ? words.getAtIndex(JAVA_LONG, 2L * row + 1) == low >> 63
                    : low >= 0 || !node.type().isUnsigned();
            if (fitsLong) {
                return Decimal.apply(low, precision, scale);
            }
        }
        return Decimal.apply(Numbers.decimal(node, row), precision, scale);
    }
}
