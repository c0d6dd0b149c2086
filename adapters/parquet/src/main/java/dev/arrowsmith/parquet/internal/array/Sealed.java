package dev.arrowsmith.parquet.internal.array;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Copies heap arrays into finished Arrow buffers, and returns their addresses. */
public final class Sealed {
    private Sealed() {}

    /** Stores the first values of a primitive array as they are. */
    public static long array(Object values, int count, ValueLayout layout, BufferSet buffers) {
        Buffer buffer = buffers.newBuffer(count, (int) layout.byteSize());
        buffer.putArray(0, values, 0, count, layout);
        return buffer.seal(count * layout.byteSize());
    }

    public static long bytes(byte[] bytes, int count, BufferSet buffers) {
        return array(bytes, count, JAVA_BYTE, buffers);
    }

    /** Stores the low bytes of each value. */
    public static long integers(long[] values, int count, int width, BufferSet buffers) {
        if (width == Long.BYTES) {
            return array(values, count, JAVA_LONG_UNALIGNED, buffers);
        }
        Buffer buffer = buffers.newBuffer(count, width);
        for (int i = 0; i < count; i++) {
            buffer.putInteger(i, width, values[i]);
        }
        return buffer.seal((long) count * width);
    }

    /** Stores the low bytes of each value, or extends its sign. */
    public static long integers(int[] values, int count, int width, BufferSet buffers) {
        return width == Integer.BYTES
                ? array(values, count, JAVA_INT_UNALIGNED, buffers)
                : integers(Arrays.stream(values, 0, count).asLongStream().toArray(), count, width, buffers);
    }

    public static long bits(boolean[] values, int count, BufferSet buffers) {
        Buffer bitmap = buffers.newBuffer(Math.ceilDiv(count, Long.SIZE), Long.BYTES);
        Bits.pack(values, 0, count, bitmap, 0);
        return Bits.seal(bitmap, count);
    }

    /** Gives an array a bitmap whose unused bits are clear, unless there is none or it marks no null. */
    public static ArraySpec withValidity(ArraySpec array, long @Nullable [] words, BufferSet buffers) {
        if (words == null) {
            return array;
        }
        long nulls = array.length();
        for (long word : words) {
            nulls -= Long.bitCount(word);
        }
        return nulls == 0 ? array : array.withValidity(array(words, words.length, JAVA_LONG_UNALIGNED, buffers), nulls);
    }

    public static ArraySpec nulls(int count) {
        return ArraySpec.of(count, count);
    }
}
