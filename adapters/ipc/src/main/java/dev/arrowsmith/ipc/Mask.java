package dev.arrowsmith.ipc;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.ArrayNode;
import java.lang.foreign.MemorySegment;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One bit for each of some rows, from bit 0 on and with zeros after the last.
 *
 * @param bits null if every bit is set
 */
record Mask(@Nullable MemorySegment bits, long length) {
    /** An action on the rows from one up to another. */
    interface Runs {
        void accept(long from, long to);
    }

    static Mask full(long length) {
        return new Mask(null, length);
    }

    /** Copies bits from any position on, a word at a time. */
    static Mask of(MemorySegment bitmap, long offset, long length, BufferSet memory) {
        MemorySegment bits = words(length, memory);
        for (long done = 0; done < length; done += Long.SIZE) {
            long word = word(bitmap, offset + done, (int) Math.min(Long.SIZE, length - done));
            bits.set(JAVA_LONG_UNALIGNED, done / Byte.SIZE, word);
        }
        return new Mask(bits, length);
    }

    static Mask validityOf(ArrayNode node, BufferSet memory) {
        MemorySegment bitmap = node.buffers().validity();
        return bitmap == null ? full(node.length()) : of(bitmap, node.offset(), node.length(), memory);
    }

    long unset() {
        return bits == null ? 0 : length - Bits.count(bits, 0, length);
    }

    boolean isSet(long row) {
        return bits == null || Bits.get(bits, row);
    }

    /** Returns the bits as an Arrow bitmap, which is empty if there are none. */
    MemorySegment bitmap() {
        return bits == null ? Segments.EMPTY : bits.asSlice(0, Bits.bytesFor(length));
    }

    Mask and(Mask other, BufferSet memory) {
        if (bits == null || other.bits == null) {
            return bits == null ? other : this;
        }
        MemorySegment both = words(length, memory);
        for (long at = 0; at < both.byteSize(); at += Long.BYTES) {
            both.set(
                    JAVA_LONG_UNALIGNED,
                    at,
                    bits.get(JAVA_LONG_UNALIGNED, at) & other.bits.get(JAVA_LONG_UNALIGNED, at));
        }
        return new Mask(both, length);
    }

    /** Returns the mask of a list's elements, given where each row's start. */
    Mask spread(LongUnaryOperator start, BufferSet memory) {
        long elements = start.applyAsLong(length);
        if (allUnset((from, to) -> start.applyAsLong(from) == start.applyAsLong(to))) {
            return full(elements);
        }
        Buffer spread = memory.newBuffer();
        spread.reserve(Framing.padded(Bits.bytesFor(elements)));
        spread.fill(0, spread.capacity(), 0);
        for (long row = 0; row < length; row++) {
            for (long at = start.applyAsLong(row), end = start.applyAsLong(row + 1); at < end && isSet(row); at++) {
                spread.putBoolean(at, true);
            }
        }
        return new Mask(Segments.seal(spread, Framing.padded(Bits.bytesFor(elements))), elements);
    }

    /** A test of the rows from one up to another. */
    interface RunTest {
        boolean holds(long from, long to);
    }

    /** Returns whether a test holds for every run of rows whose bits are not set. */
    boolean allUnset(RunTest test) {
        for (long base = 0; bits != null && base < length; base += Long.SIZE) {
            long unset = ~bits.get(JAVA_LONG_UNALIGNED, base / Byte.SIZE);
            while (unset != 0) {
                int from = Long.numberOfTrailingZeros(unset);
                int count = Long.numberOfTrailingZeros(~(unset >>> from));
                if (base + from < length && !test.holds(base + from, Math.min(base + from + count, length))) {
                    return false;
                }
                unset = from + count == Long.SIZE ? 0 : unset & (-1L << (from + count));
            }
        }
        return true;
    }

    void forEachUnset(Runs action) {
        allUnset((from, to) -> {
            action.accept(from, to);
            return true;
        });
    }

    private static MemorySegment words(long bits, BufferSet memory) {
        return Segments.allocate(Framing.padded(Bits.bytesFor(bits)), memory);
    }

    private static long word(MemorySegment bitmap, long from, int count) {
        long at = from / Byte.SIZE;
        int shift = (int) (from % Byte.SIZE);
        if (count == Long.SIZE) {
            long low = bitmap.get(JAVA_LONG_UNALIGNED, at) >>> shift;
            return shift == 0 ? low : low | (long) bitmap.get(JAVA_BYTE, at + Long.BYTES) << (Long.SIZE - shift);
        }
        long word = 0;
        for (int bit = 0; bit < count; bit++) {
            word |= (long) Bits.bit(bitmap, from + bit) << bit;
        }
        return word;
    }
}
