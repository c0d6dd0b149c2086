package dev.arrowsmith.column;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.convert.Numbers;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.spi.Column;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Sets the values of a decimal column. */
public final class DecimalBuilder extends WordBuilder {
    private static final int LONG_DIGITS = 18;

    private final int precision;
    private final int scale;
    private final boolean unsigned;

    DecimalBuilder(Column column, OpenRows rows, @Nullable ColumnBuilder parent) {
        super(column, rows, parent);
        DataType.Decimal digits = column.field().type().decimal();
        this.precision = digits.precision();
        this.scale = digits.scale();
        this.unsigned = digits.unsigned();
    }

    /**
     * Sets a row to a number, or to null.
     *
     * @throws ArrowException {@code VALUE} if it has more digits than the column's precision or scale
     */
    @SuppressWarnings("exports")
    public void set(int i, @Nullable BigDecimal value) {
        if (value == null) {
            setNull(i);
            return;
        }
        open(i);
        BigDecimal scaled = value.scale() == scale ? value : rescaled(i, value);
        int digits = scaled.precision();
        if (digits > precision || (unsigned && scaled.signum() < 0)) {
            throw tooLarge(i, value);
        }
        if (digits > LONG_DIGITS) {
            putWide(i, scaled);
        } else {
            // Unlike unscaledValue(), this makes no BigInteger.
            putSmall(i, scaled.scaleByPowerOfTen(scale).longValue());
        }
        size = i + 1;
    }

    private void putSmall(int i, long unscaled) {
        int word = i * wordsPerRow;
        words[word] = unscaled;
        if (wordsPerRow > 1) {
            words[word + 1] = unscaled >> 63;
        }
        if (wordsPerRow > 2) {
            words[word + 2] = words[word + 3] = unscaled >> 63;
        }
    }

    private void putWide(int i, BigDecimal value) {
        BigInteger unscaled = value.unscaledValue();
        // A vendor's 128-bit integer has a digit that its bits do not fill.
        if (unscaled.bitLength() > width * Byte.SIZE - (unsigned ? 0 : 1)) {
            throw tooLarge(i, value);
        }
        for (int word = 0; word < wordsPerRow; word++) {
            words[i * wordsPerRow + word] =
                    unscaled.shiftRight(word * Long.SIZE).longValue();
        }
    }

    /** An extreme exponent is settled first, because {@code setScale} would compute its power of ten. */
    private BigDecimal rescaled(int i, BigDecimal value) {
        long digitsAtScale = (long) value.precision() - value.scale() + scale;
        if (value.signum() != 0 && digitsAtScale > precision) {
            throw tooLarge(i, value);
        }
        BigDecimal tame =
                value.signum() == 0 || digitsAtScale < 0 ? BigDecimal.valueOf(value.signum(), scale + 2) : value;
        try {
            return tame.setScale(scale, column.roundingMode());
        } catch (ArithmeticException e) {
            throw error(
                    Code.VALUE,
                    i,
                    "found " + value + ", which has more digits than scale = " + scale
                            + ". Raise scale, or set rounding");
        }
    }

    private ArrowException tooLarge(int i, BigDecimal value) {
        return error(
                Code.VALUE,
                i,
                "found " + value + ", which does not fit precision = " + precision + " at scale = " + scale
                        + ". Raise precision");
    }

    @Override
    void setValue(int i, Object value) {
        set(i, decimalOf(this, i, value));
    }

    /** Returns any of the JDK's numbers as a decimal, as an import would, or refuses it for a row of some column. */
    static BigDecimal decimalOf(ColumnBuilder column, int i, Object value) {
        if (value instanceof Double || value instanceof Float) {
            double binary = ((Number) value).doubleValue();
            if (!Double.isFinite(binary)) {
                throw column.error(Code.VALUE, i, "found " + value + ", but the column holds finite numbers alone");
            }
            return Numbers.decimal(binary, value instanceof Float);
        }
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return BigDecimal.valueOf(((Number) value).longValue());
        }
        if (value instanceof BigDecimal decimal) {
            return decimal;
        }
        if (value instanceof BigInteger integer) {
            return new BigDecimal(integer);
        }
        throw column.wrongType(i, value);
    }
}
