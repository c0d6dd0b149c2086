package dev.arrowsmith.internal.convert;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.IntegerRange;
import dev.arrowsmith.internal.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Reads any number as any other, exactly or not at all. */
public final class Numbers {
    /** Parsing takes more than linear time, so text longer than any decimal is not tried. */
    private static final int MAX_DECIMAL_TEXT = 2 * Limits.DECIMAL_SCALE + 2;

    private Numbers() {}

    /** Returns whether a type is one of numbers, or of text, which is read as a decimal. */
    static boolean holdsNumbers(DataType type) {
        return switch (type.family()) {
            case INTEGER, FLOAT, DECIMAL, TEXT -> true;
            default -> false;
        };
    }

    /** Reads what {@link ArrayNode#integer} reads, for resolved rows. A null's value is arbitrary. */
    public static void raw(Selection rows, long[] values) {
        ArrayNode node = rows.node();
        if (rows.isRange()) {
            raw(node, rows.row(0), values, rows.count());
            return;
        }
        for (int i = 0; i < rows.count(); i++) {
            values[i] = rows.isNull(i) ? 0 : node.integer(rows.row(i));
        }
    }

    /** Reads what {@link ArrayNode#integer} reads, for consecutive rows. */
    public static void raw(ArrayNode node, long first, long[] values, int count) {
        int width = node.type().width();
        MemorySegment stored = node.buffers().values().asSlice((node.offset() + first) * width);
        boolean unsigned = node.type().isUnsigned();
        // Each loop has a method of its own. In one, the JIT keeps dropping its code once two widths have run.
        switch (width) {
            case Long.BYTES -> Primitive.LONG.copyIn(stored, 0, values, 0, count);
            case Integer.BYTES -> widenInts(stored, unsigned ? 0xFFFF_FFFFL : -1, values, count);
            case Byte.BYTES -> widenBytes(stored, unsigned ? 0xFFL : -1, values, count);
            default -> readEach(node, first, values, count);
        }
    }

    private static void widenInts(MemorySegment stored, long mask, long[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = stored.getAtIndex(JAVA_INT_UNALIGNED, i) & mask;
        }
    }

    private static void widenBytes(MemorySegment stored, long mask, long[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = stored.get(JAVA_BYTE, i) & mask;
        }
    }

    private static void readEach(ArrayNode node, long first, long[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = node.integer(first + i);
        }
    }

    /** Reads a number that must be a whole one within a range. */
    static long integer(ArrayNode node, long row, IntegerRange range, String target) {
        if (node.type().family() == Family.INTEGER) {
            long value = node.integer(row);
            if (range.contains(value) && (value >= 0 || !node.type().isUnsigned())) {
                return value;
            }
        }
        if (node.type().family() == Family.FLOAT) {
            double value = floating(node, row);
            if (Math.abs(value) < 0x1p62 && value == Math.rint(value) && range.contains((long) value)) {
                return (long) value;
            }
        }
        BigInteger value = wholeNumber(node, row, target);
        if (!range.contains(value)) {
            throw inexact(node, row, target + " holds " + range + ". Use a wider type");
        }
        return value.longValue();
    }

    /** Reads a number that must have no fraction. */
    public static BigInteger wholeNumber(ArrayNode node, long row, String target) {
        try {
            return exact(node, row, target).toBigIntegerExact();
        } catch (ArithmeticException e) {
            throw inexact(node, row, target + " holds whole numbers alone");
        }
    }

    /** Reads a number as the nearest {@code float}, unless that is an infinity in place of a finite number. */
    static float nearestFloat(ArrayNode node, long row) {
        if (node.type().family() != Family.FLOAT) {
            return (float) binary(node, row, /* single= */ true);
        }
        double value = floating(node, row);
        if (Double.isFinite(value) && Float.isInfinite((float) value)) {
            throw inexact(node, row, "float cannot hold it. Use a wider type");
        }
        return (float) value;
    }

    /** Reads a number that a {@code double}, or if {@code single} a {@code float}, must hold. */
    static double binary(ArrayNode node, long row, boolean single) {
        Family family = node.type().family();
        long integer = family == Family.INTEGER ? node.integer(row) : 0;
        if (family == Family.FLOAT || (family == Family.INTEGER && isSmall(integer, node.type()))) {
            double value = family == Family.FLOAT ? floating(node, row) : (double) integer;
            if (!single || (float) value == value || Double.isNaN(value)) {
                return value;
            }
        } else {
            BigDecimal decimal = exact(node, row, single ? "float" : "double");
            double value = binary(decimal, family != Family.INTEGER, single);
            if (!Double.isNaN(value)) {
                // A BigDecimal has no negative zero.
                return value == 0 && family == Family.TEXT && node.text(row).startsWith("-") ? -0.0 : value;
            }
        }
        throw inexact(
                node, row, single ? "float cannot hold it. Use a wider type" : "double cannot hold it. Use BigDecimal");
    }

    /** Returns the binary number that is a decimal, or that reads back as it if that is enough, or else NaN. */
    public static double binary(BigDecimal decimal, boolean readingBackIsEnough, boolean single) {
        double value = single ? decimal.floatValue() : decimal.doubleValue();
        boolean holds = Double.isFinite(value)
                && ((readingBackIsEnough && shortest(value, single).compareTo(decimal) == 0)
                        || new BigDecimal(value).compareTo(decimal) == 0);
        return holds ? value : Double.NaN;
    }

    private static boolean isSmall(long integer, DataType type) {
        return integer <= 1L << 53 && integer >= (type.isUnsigned() ? 0 : -(1L << 53));
    }

    /** Reads a number as a decimal. */
    public static BigDecimal decimal(ArrayNode node, long row) {
        BigDecimal exact = exact(node, row, "BigDecimal");
        return node.type().family() == Family.FLOAT
                ? decimal(floating(node, row), node.type().width() < Double.BYTES)
                : exact;
    }

    /** Returns a finite number as a decimal. A fraction gives the shortest one that reads back as itself. */
    public static BigDecimal decimal(double value, boolean single) {
        return value == Math.rint(value) ? new BigDecimal(value) : shortest(value, single);
    }

    private static BigDecimal shortest(double value, boolean single) {
        return new BigDecimal(single ? Float.toString((float) value) : Double.toString(value));
    }

    private static BigDecimal exact(ArrayNode node, long row, String target) {
        DataType type = node.type();
        if (type.family() == Family.DECIMAL) {
            return stored(node, row);
        }
        if (type.family() == Family.TEXT) {
            return parsed(node, row, target);
        }
        if (type.family() == Family.INTEGER) {
            long value = node.integer(row);
            return value < 0 && type.isUnsigned()
                    ? new BigDecimal(Long.toUnsignedString(value))
                    : BigDecimal.valueOf(value);
        }
        double value = floating(node, row);
        if (!Double.isFinite(value)) {
            throw inexact(node, row, target + " holds finite numbers alone");
        }
        return new BigDecimal(value);
    }

    private static BigDecimal parsed(ArrayNode node, long row, String target) {
        String text = node.text(row);
        BigDecimal value;
        try {
            value = text.length() <= MAX_DECIMAL_TEXT ? new BigDecimal(text) : null;
        } catch (NumberFormatException e) {
            throw inexact(node, row, target + " reads plain decimal text, such as -1234.5");
        }
        if (value == null || Math.abs((long) value.scale()) > Limits.DECIMAL_SCALE) {
            throw inexact(node, row, "a decimal has at most " + Limits.DECIMAL_SCALE + " places on either side");
        }
        return value;
    }

    private static BigDecimal stored(ArrayNode node, long row) {
        int scale = node.type().decimal().scale();
        int words = node.type().width() / Long.BYTES;
        if (words <= 1) {
            return BigDecimal.valueOf(node.integer(row), scale);
        }
        MemorySegment values = node.buffers().values();
        long first = (node.offset() + row) * words;
        long low = values.getAtIndex(JAVA_LONG_UNALIGNED, first);
        long beyondLow = 0;
        for (int word = 1; word < words; word++) {
            beyondLow |= values.getAtIndex(JAVA_LONG_UNALIGNED, first + word) ^ (low >> 63);
        }
        boolean unsigned = node.type().decimal().unsigned();
        if (beyondLow == 0 && (low >= 0 || !unsigned)) {
            return BigDecimal.valueOf(low, scale);
        }
        ByteBuffer bigEndian = ByteBuffer.allocate(words * Long.BYTES);
        for (int word = words - 1; word >= 0; word--) {
            bigEndian.putLong(values.getAtIndex(JAVA_LONG_UNALIGNED, first + word));
        }
        return new BigDecimal(
                unsigned ? new BigInteger(1, bigEndian.array()) : new BigInteger(bigEndian.array()), scale);
    }

    private static double floating(ArrayNode node, long row) {
        long bits = node.integer(row);
        return switch (node.type().width()) {
            case Short.BYTES -> Float.float16ToFloat((short) bits);
            case Float.BYTES -> Float.intBitsToFloat((int) bits);
            default -> Double.longBitsToDouble(bits);
        };
    }

    /** Writes a number for people to read. */
    public static String text(ArrayNode node, long row) {
        if (node.type().family() != Family.FLOAT) {
            return exact(node, row, "").toPlainString();
        }
        double value = floating(node, row);
        return node.type().width() < Double.BYTES ? Float.toString((float) value) : Double.toString(value);
    }

    private static ArrowException inexact(ArrayNode node, long row, String why) {
        String found = node.type().family() == Family.TEXT ? Failures.quote(node.text(row)) : text(node, row);
        return node.error(Code.VALUE, row, "found " + found + ", but " + why);
    }
}
