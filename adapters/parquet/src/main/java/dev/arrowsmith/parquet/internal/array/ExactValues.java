package dev.arrowsmith.parquet.internal.array;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Reads the numbers of picked rows, with 0 for a null, and refuses one that a conversion would change. */
public final class ExactValues {
    private ExactValues() {}

    /** Returns bits, or values of up to eight bytes that are extended as their sign asks. */
    public static long[] longs(PickedRows rows) {
        ArrayNode node = rows.node();
        long[] values = new long[rows.count()];
        if (rows.isRange() && rows.type().width() == Long.BYTES && values.length > 0) {
            long start = (node.offset() + rows.row(0)) * Long.BYTES;
            MemorySegment.copy(node.buffers().values(), JAVA_LONG_UNALIGNED, start, values, 0, values.length);
        } else {
            for (int i = 0; i < values.length; i++) {
                values[i] = rows.isNull(i) ? 0 : node.integer(rows.row(i));
            }
        }
        return values;
    }

    /** Returns times, timestamps or durations in another unit. */
    public static long[] ticks(PickedRows rows, long perSecond, String advice) {
        long[] ticks = longs(rows);
        long stored = rows.type().clock().ticksPerSecond();
        long factor = Math.max(stored, perSecond) / Math.min(stored, perSecond);
        for (int i = 0; factor > 1 && i < ticks.length; i++) {
            long converted = stored < perSecond ? ticks[i] * factor : ticks[i] / factor;
            if (ticks[i] != (stored < perSecond ? converted / factor : converted * factor)) {
                String found = "found " + ticks[i] + " " + unit(stored);
                throw rows.error(
                        Code.VALUE, i, found + ", which 64 bits of " + unit(perSecond) + " cannot hold. " + advice);
            }
            ticks[i] = converted;
        }
        return ticks;
    }

    private static String unit(long perSecond) {
        return switch ((int) perSecond) {
            case 1 -> "seconds";
            case 1000 -> "milliseconds";
            case 1_000_000 -> "microseconds";
            default -> "nanoseconds";
        };
    }

    /** Returns a floating-point number of any width. */
    public static double floating(ArrayNode node, long row) {
        long bits = node.integer(row);
        return switch (node.type().width()) {
            case Short.BYTES -> Float.float16ToFloat((short) bits);
            case Float.BYTES -> Float.intBitsToFloat((int) bits);
            default -> Double.longBitsToDouble(bits);
        };
    }

    /** Returns an integer or a decimal. */
    public static BigDecimal decimal(ArrayNode node, long row) {
        DataType type = node.type();
        int scale = type.family() == Family.DECIMAL ? type.decimal().scale() : 0;
        byte[] bytes = reversed(node.byteArray(row));
        boolean unsigned = type.family() == Family.DECIMAL ? type.decimal().unsigned() : type.isUnsigned();
        return new BigDecimal(unsigned ? new BigInteger(1, bytes) : new BigInteger(bytes), scale);
    }

    /** Stores a big-endian number as Arrow does. Returns false if it has more significant bytes than the width. */
    public static boolean putBigEndian(byte[] from, int start, int length, byte[] to, int at, int width) {
        byte sign = length > 0 && from[start] < 0 ? (byte) -1 : 0;
        for (int i = 0; i < width; i++) {
            to[at + i] = i < length ? from[start + length - 1 - i] : sign;
        }
        boolean fits = (to[at + width - 1] < 0) == (sign < 0);
        for (int i = 0; i < length - width; i++) {
            fits &= from[start + i] == sign;
        }
        return fits;
    }

    /** Reverses bytes in place. */
    public static byte[] reversed(byte[] bytes) {
        for (int low = 0, high = bytes.length - 1; low < high; low++, high--) {
            byte first = bytes[low];
            bytes[low] = bytes[high];
            bytes[high] = first;
        }
        return bytes;
    }
}
