package dev.arrowsmith.internal.schema;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_CHAR_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.memory.Buffer;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/** A Java primitive type, and its arrays. Single values travel as their bits in a {@code long}, so none is boxed. */
public enum Primitive {
    BOOLEAN(Kind.BOOL, ValueLayout.JAVA_BOOLEAN),
    BYTE(Kind.INT8, JAVA_BYTE),
    SHORT(Kind.INT16, JAVA_SHORT_UNALIGNED),
    CHAR(Kind.UINT16, JAVA_CHAR_UNALIGNED),
    INT(Kind.INT32, JAVA_INT_UNALIGNED),
    LONG(Kind.INT64, JAVA_LONG_UNALIGNED),
    FLOAT(Kind.FLOAT32, JAVA_FLOAT_UNALIGNED),
    DOUBLE(Kind.FLOAT64, JAVA_DOUBLE_UNALIGNED);

    /** The kind that holds exactly this type's values. */
    public final Kind kind;

    @SuppressWarnings("ImmutableEnumChecker") // Layouts are immutable.
    private final ValueLayout layout;

    Primitive(Kind kind, ValueLayout layout) {
        this.kind = kind;
        this.layout = layout;
    }

    /** Returns the type of a primitive class or its box, or null for any other class. */
    public static @Nullable Primitive of(Class<?> type) {
        return switch (type.getName()) {
            case "boolean", "java.lang.Boolean" -> BOOLEAN;
            case "byte", "java.lang.Byte" -> BYTE;
            case "short", "java.lang.Short" -> SHORT;
            case "char", "java.lang.Character" -> CHAR;
            case "int", "java.lang.Integer" -> INT;
            case "long", "java.lang.Long" -> LONG;
            case "float", "java.lang.Float" -> FLOAT;
            case "double", "java.lang.Double" -> DOUBLE;
            default -> null;
        };
    }

    /** Returns the type of a primitive array's elements, or null for any other object. */
    public static @Nullable Primitive ofElements(Object array) {
        return switch (array) {
            case float[] floats -> FLOAT;
            case double[] doubles -> DOUBLE;
            case int[] ints -> INT;
            case long[] longs -> LONG;
            case byte[] bytes -> BYTE;
            case short[] shorts -> SHORT;
            case char[] chars -> CHAR;
            case boolean[] booleans -> BOOLEAN;
            default -> null;
        };
    }

    public String javaName() {
        return layout.carrier().getName();
    }

    public Object newArray(int length) {
        return switch (this) {
            case BOOLEAN -> new boolean[length];
            case BYTE -> new byte[length];
            case SHORT -> new short[length];
            case CHAR -> new char[length];
            case INT -> new int[length];
            case LONG -> new long[length];
            case FLOAT -> new float[length];
            case DOUBLE -> new double[length];
        };
    }

    public int length(Object array) {
        return switch (this) {
            case BOOLEAN -> ((boolean[]) array).length;
            case BYTE -> ((byte[]) array).length;
            case SHORT -> ((short[]) array).length;
            case CHAR -> ((char[]) array).length;
            case INT -> ((int[]) array).length;
            case LONG -> ((long[]) array).length;
            case FLOAT -> ((float[]) array).length;
            case DOUBLE -> ((double[]) array).length;
        };
    }

    public long bitsAt(Object array, int index) {
        return switch (this) {
            case BOOLEAN -> ((boolean[]) array)[index] ? 1 : 0;
            case BYTE -> ((byte[]) array)[index];
            case SHORT -> ((short[]) array)[index];
            case CHAR -> ((char[]) array)[index];
            case INT -> ((int[]) array)[index];
            case LONG -> ((long[]) array)[index];
            case FLOAT -> Float.floatToRawIntBits(((float[]) array)[index]);
            case DOUBLE -> Double.doubleToRawLongBits(((double[]) array)[index]);
        };
    }

    public void setBits(Object array, int index, long bits) {
        switch (this) {
            case BOOLEAN -> ((boolean[]) array)[index] = bits != 0;
            case BYTE -> ((byte[]) array)[index] = (byte) bits;
            case SHORT -> ((short[]) array)[index] = (short) bits;
            case CHAR -> ((char[]) array)[index] = (char) bits;
            case INT -> ((int[]) array)[index] = (int) bits;
            case LONG -> ((long[]) array)[index] = bits;
            case FLOAT -> ((float[]) array)[index] = Float.intBitsToFloat((int) bits);
            case DOUBLE -> ((double[]) array)[index] = Double.longBitsToDouble(bits);
        }
    }

    /** Boxes a value, for a component whose own type is the box. */
    public Object box(long bits) {
        return switch (this) {
            case BOOLEAN -> Boolean.valueOf(bits != 0);
            case BYTE -> Byte.valueOf((byte) bits);
            case SHORT -> Short.valueOf((short) bits);
            case CHAR -> Character.valueOf((char) bits);
            case INT -> Integer.valueOf((int) bits);
            case LONG -> Long.valueOf(bits);
            case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) bits));
            case DOUBLE -> Double.valueOf(Double.longBitsToDouble(bits));
        };
    }

    /** Copies a whole array to a buffer of this type, from value {@code index} on. */
    public void copyOut(Object array, Buffer buffer, long index) {
        copyOut(array, 0, length(array), buffer, index);
    }

    /** Copies part of an array to a buffer of this type, from value {@code index} on. */
    public void copyOut(Object array, int from, int count, Buffer buffer, long index) {
        if (this == BOOLEAN) {
            Bits.pack((boolean[]) array, from, count, buffer, index);
        } else {
            buffer.putArray(index, array, from, count, layout);
        }
    }

    /** Copies values of this type, from value {@code index} on, to an array. */
    public void copyIn(MemorySegment values, long index, Object array, int at, int count) {
        if (this == BOOLEAN) {
            Bits.unpack(values, index, (boolean[]) array, at, count);
        } else if (count > 0) {
            MemorySegment.copy(values, layout, index * kind.width, array, at, count);
        }
    }
}
