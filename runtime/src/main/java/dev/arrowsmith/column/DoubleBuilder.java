package dev.arrowsmith.column;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.convert.Numbers;
import dev.arrowsmith.internal.schema.Kind;
import dev.arrowsmith.internal.schema.Primitive;
import dev.arrowsmith.spi.Column;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Sets the values of a floating-point column of any width. */
public abstract class DoubleBuilder extends PrimitiveBuilder {
    private final Kind kind;

    DoubleBuilder(Column column, OpenRows rows, @Nullable ColumnBuilder parent, Kind kind) {
        super(column, rows, parent);
        this.kind = kind;
    }

    /**
     * Sets a row.
     *
     * @throws ArrowException {@code VALUE} if the column cannot hold the number exactly
     */
    public abstract void set(int i, double value);

    /**
     * Sets a row to a whole number, which Java would otherwise round on its way to a {@code double}.
     *
     * @throws ArrowException {@code VALUE} if the column cannot hold it exactly
     */
    public final void set(int i, long value) {
        requireUnset(i);
        setValue(i, value);
    }

    /** Sets a row to a {@code float}, and keeps the bits of a NaN where the column is as wide. */
    public abstract void setFloat(int i, float value);

    final ArrowException inexact(int i, Object value, String fix) {
        return error(Code.VALUE, i, "found " + value + ", which " + kind + " cannot hold. " + fix);
    }

    @Override
    final void setValue(int i, Object value) {
        if (value instanceof Float single) {
            setFloat(i, single);
        } else if (value instanceof Double number) {
            set(i, number.doubleValue());
        } else {
            BigDecimal number = DecimalBuilder.decimalOf(this, i, value);
            double nearest = Numbers.binary(number, value instanceof BigDecimal, width < Double.BYTES);
            if (Double.isNaN(nearest)) {
                throw inexact(i, value, "Choose a decimal");
            }
            set(i, nearest);
        }
    }

    @Override
    void addArray(Primitive type, Object array, int length) {
        if (type.kind == kind) {
            addBits(type, array, length);
        } else {
            addEach(type, array, length);
        }
    }
}
