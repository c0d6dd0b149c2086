package dev.arrowsmith.column;

import java.util.Arrays;

/** Converts floats to half precision. Each loop maps one array to another at one index, which the JIT vectorizes. */
final class HalfBlock {
    private static final int EXPONENT = 0x7C00;
    private static final int EXPONENT_ONE = 0x0400;

    private final float[] copy;
    private final float[] restored;
    private final short[] halves;
    private final short[] overflows;
    private final short[] zeros;
    private int count;

    HalfBlock(int capacity) {
        this.copy = new float[capacity];
        this.restored = new float[capacity];
        this.halves = new short[capacity];
        this.overflows = new short[capacity];
        this.zeros = new short[capacity];
    }

    int capacity() {
        return halves.length;
    }

    short[] convert(float[] source, int from, int length) {
        count = length;
        float[] block = from == 0 ? source : copy;
        if (from > 0) {
            System.arraycopy(source, from, copy, 0, length);
        }
        for (int i = 0; i < length; i++) {
            halves[i] = Float.floatToFloat16(block[i]);
        }
        return halves;
    }

    boolean isFinite() {
        for (int i = 0; i < count; i++) {
            // Only the exponent of infinity and NaN carries into the sign.
            overflows[i] = (short) (((halves[i] & EXPONENT) + EXPONENT_ONE) & Short.MIN_VALUE);
        }
        return Arrays.equals(overflows, 0, count, zeros, 0, count);
    }

    boolean restores(float[] source, int from) {
        for (int i = 0; i < count; i++) {
            restored[i] = Float.float16ToFloat(halves[i]);
        }
        return Arrays.equals(restored, 0, count, source, from, from + count);
    }
}
