package dev.arrowsmith.column;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.schema.IntegerRange;
import dev.arrowsmith.internal.schema.Kind;
import dev.arrowsmith.internal.schema.Primitive;
import dev.arrowsmith.spi.Column;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Sets the values of an integer column of any width. */
public abstract class LongBuilder extends PrimitiveBuilder {
    /** The digits of the greatest 64-bit number. */
    private static final int MAX_DIGITS = 20;

    private final Kind kind;

    LongBuilder(Column column, OpenRows rows, @Nullable ColumnBuilder parent, Kind kind) {
        super(column, rows, parent);
        this.kind = kind;
    }

    /**
     * Sets a row.
     *
     * @throws ArrowException {@code VALUE} if the column cannot hold the number
     */
    public abstract void set(int i, long value);

    /** Sets a row to as many of the low bits as the column holds, for an unsigned number in a signed variable. */
    public abstract void setBits(int i, long bits);

    final ArrowException outOfRange(int i, Object value) {
        return error(
                Code.VALUE,
                i,
                "found " + value + ", but " + kind + " holds " + IntegerRange.of(kind) + ". Choose a wider kind");
    }

    @Override
    final void setValue(int i, Object value) {
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            set(i, ((Number) value).longValue());
        } else if (value instanceof Character character) {
            set(i, (long) character.charValue());
        } else {
            BigDecimal number = DecimalBuilder.decimalOf(this, i, value).stripTrailingZeros();
            if (number.scale() > 0) {
                throw error(Code.VALUE, i, "found " + value + ", but " + kind + " holds whole numbers alone");
            }
            if ((long) number.precision() - number.scale() > MAX_DIGITS
                    || !IntegerRange.of(kind).contains(number.toBigInteger())) {
                throw outOfRange(i, value);
            }
            setBits(i, number.longValue());
        }
    }

    @Override
    final void addArray(Primitive type, Object array, int length) {
        if (type == Primitive.BOOLEAN || type.kind.numbers == Kind.Numbers.FLOATING) {
            addEach(type, array, length);
        } else if (type.kind.width == width && (type.kind == kind || !column.isInferred())) {
            addBits(type, array, length);
        } else {
            for (int k = 0; k < length; k++) {
                set(rows.next(), type.bitsAt(array, k));
            }
        }
    }
}
