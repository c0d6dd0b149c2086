package dev.arrowsmith.parquet.internal.array;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import java.math.BigDecimal;

/** Copies values of a fixed width into the same type or a wider one. */
final class RecastNumbers {
    private RecastNumbers() {}

    /** Returns the address of the values. */
    static long copy(PickedRows rows, Field target, BufferSet buffers) {
        DataType from = rows.type();
        DataType to = target.type();
        int count = rows.count();
        boolean same = rows.node().field().format().equals(target.format());
        if (same && to.family() == Family.BOOLEAN) {
            long[] bits = ExactValues.longs(rows);
            boolean[] values = new boolean[count];
            for (int i = 0; i < count; i++) {
                values[i] = bits[i] != 0;
            }
            return Sealed.bits(values, count, buffers);
        }
        if (same && to.width() > Long.BYTES) {
            return RecastBytes.fixed(rows, to.width(), buffers);
        }
        boolean exact = from.family() == Family.INTEGER || from.family() == Family.DECIMAL;
        if (!same && exact && to.family() == Family.DECIMAL) {
            return decimals(rows, target, buffers);
        }
        return Sealed.integers(same ? ExactValues.longs(rows) : widened(rows, target), count, to.width(), buffers);
    }

    private static long[] widened(PickedRows rows, Field target) {
        DataType from = rows.type();
        DataType to = target.type();
        boolean sameFamily = from.family() == to.family();
        if (sameFamily && to.detail() instanceof DataType.Clock clock) {
            return ExactValues.ticks(rows, clock.ticksPerSecond(), "Import the files as records");
        }
        if (sameFamily
                && to.family() == Family.INTEGER
                && to.width() > from.width()
                && (from.isUnsigned() || !to.isUnsigned())) {
            return ExactValues.longs(rows);
        }
        boolean toFloat = to.family() == Family.FLOAT
                && (sameFamily
                        ? to.width() > from.width()
                        : from.family() == Family.INTEGER && to.width() == Double.BYTES);
        if (!toFloat) {
            throw Recast.changed(rows, target);
        }
        long[] bits = new long[rows.count()];
        for (int i = 0; i < bits.length; i++) {
            double value = rows.isNull(i)
                    ? 0
                    : sameFamily ? ExactValues.floating(rows.node(), rows.row(i)) : asDouble(rows, i);
            bits[i] = to.width() == Float.BYTES
                    ? Float.floatToRawIntBits((float) value)
                    : Double.doubleToRawLongBits(value);
        }
        return bits;
    }

    private static double asDouble(PickedRows rows, int position) {
        long bits = rows.node().integer(rows.row(position));
        if (bits == (int) bits && (bits >= 0 || !rows.type().isUnsigned())) {
            return (double) bits;
        }
        BigDecimal integer = ExactValues.decimal(rows.node(), rows.row(position));
        if (new BigDecimal(integer.doubleValue()).compareTo(integer) != 0) {
            String problem =
                    ", but another file makes the column a double, which would round it. Import the files as records";
            throw rows.error(Code.VALUE, position, "found " + integer + problem);
        }
        return integer.doubleValue();
    }

    private static long decimals(PickedRows rows, Field target, BufferSet buffers) {
        int width = target.type().width();
        int scale = target.type().decimal().scale();
        byte[] values = new byte[rows.count() * width];
        for (int i = 0; i < rows.count(); i++) {
            BigDecimal value = rows.isNull(i) ? BigDecimal.ZERO : ExactValues.decimal(rows.node(), rows.row(i));
            byte[] digits = value.scale() > scale
                    ? null
                    : value.setScale(scale).unscaledValue().toByteArray();
            if (digits == null || !ExactValues.putBigEndian(digits, 0, digits.length, values, i * width, width)) {
                throw Recast.changed(rows, target);
            }
        }
        return Sealed.bytes(values, values.length, buffers);
    }
}
