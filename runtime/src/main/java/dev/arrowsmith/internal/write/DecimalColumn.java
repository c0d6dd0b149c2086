package dev.arrowsmith.internal.write;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.spi.Sink;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Builds an array of decimals of any width. */
public final class DecimalColumn extends FixedColumn implements Sink<BigDecimal> {
    private static final int LONG_DIGITS = 18;

    private final int precision;
    private final int scale;
    private final RoundingMode rounding;

    /** Creates an empty column. */
    public DecimalColumn(Slot slot, DataType type, RoundingMode rounding) {
        super(slot, type.width());
        this.precision = type.decimal().precision();
        this.scale = type.decimal().scale();
        this.rounding = rounding;
    }

    @Override
    public void set(long row, @Nullable BigDecimal value) {
        if (value == null) {
            setNull(row);
            return;
        }
        BigDecimal scaled = value.scale() == scale ? value : rescaled(row, value);
        int digits = scaled.precision();
        if (digits > precision) {
            throw tooLarge(row, value);
        }
        if (digits > LONG_DIGITS) {
            setWide(row, scaled.unscaledValue());
        } else {
            // Unlike unscaledValue(), this makes no BigInteger.
            setUnscaled(row, scaled.scaleByPowerOfTen(scale).longValue());
        }
    }

    public void setInteger(long row, BigInteger value) {
        set(row, new BigDecimal(value));
    }

    /** Writes digits that are known to fit the precision. */
    public void setUnscaled(long row, long unscaled) {
        if (width <= Long.BYTES) {
            values.putInteger(row, width, unscaled);
            return;
        }
        long word = row * (width / Long.BYTES);
        long sign = unscaled >> 63;
        values.putLong(word, unscaled);
        values.putLong(word + 1, sign);
        if (width > 2 * Long.BYTES) {
            values.putLong(word + 2, sign);
            values.putLong(word + 3, sign);
        }
    }

    private void setWide(long row, BigInteger unscaled) {
        int words = width / Long.BYTES;
        for (int word = 0; word < words; word++) {
            values.putLong(
                    row * words + word, unscaled.shiftRight(word * Long.SIZE).longValue());
        }
    }

    /** An extreme exponent is settled first, because {@code setScale} would compute its power of ten. */
    private BigDecimal rescaled(long row, BigDecimal value) {
        long digitsAtScale = (long) value.precision() - value.scale() + scale;
        if (value.signum() != 0 && digitsAtScale > precision) {
            throw tooLarge(row, value);
        }
        BigDecimal tame =
                value.signum() == 0 || digitsAtScale < 0 ? BigDecimal.valueOf(value.signum(), scale + 2) : value;
        try {
            return tame.setScale(scale, rounding);
        } catch (ArithmeticException e) {
            throw error(
                    Code.VALUE,
                    row,
                    "found " + value + ", which has more digits than scale = " + scale
                            + ". Raise scale, or set rounding");
        }
    }

    private ArrowException tooLarge(long row, BigDecimal value) {
        return error(
                Code.VALUE,
                row,
                "found " + value + ", which does not fit precision = " + precision + " at scale = " + scale
                        + ". Raise precision");
    }
}
