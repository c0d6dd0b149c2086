package dev.arrowsmith.column;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Converts floats to half precision. Each loop has one plain index, so that the JIT vectorizes it. */
final class HalfBlock {
    // For each of the four numbers in a word.
    private static final long EXPONENTS = 0x7C00_7C00_7C00_7C00L;
    private static final long EXPONENT_ONES = 0x0400_0400_0400_0400L;
    private static final long SIGNS = 0x8000_8000_8000_8000L;

    private final float[] copy;
    private final float[] restored;
    private final short[] halves;
    private int count;

    HalfBlock(int capacity) {
        this.copy = new float[capacity];
        this.restored = new float[capacity];
        this.halves = new short[capacity];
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

    /** Only the exponent of infinity and NaN carries into the sign. */
    static boolean areFinite(MemorySegment stored) {
        int words = (int) (stored.byteSize() / Long.BYTES);
        long carries = 0;
        for (int i = 0; i < words; i++) {
            carries |= (stored.getAtIndex(JAVA_LONG_UNALIGNED, i) & EXPONENTS) + EXPONENT_ONES;
        }
        for (long at = (long) words * Long.BYTES; at < stored.byteSize(); at += Short.BYTES) {
            carries |= (stored.get(JAVA_SHORT_UNALIGNED, at) & EXPONENTS) + EXPONENT_ONES;
        }
        return (carries & SIGNS) == 0;
    }

    boolean restores(float[] source, int from) {
        for (int i = 0; i < count; i++) {
            restored[i] = Float.float16ToFloat(halves[i]);
        }
        return Arrays.equals(restored, 0, count, source, from, from + count);
    }
}
