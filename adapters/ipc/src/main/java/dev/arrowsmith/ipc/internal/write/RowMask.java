package dev.arrowsmith.ipc.internal.write;

import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Segments;
import dev.arrowsmith.internal.node.ArrayNode;
import java.lang.foreign.MemorySegment;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Which of an array's rows count, from bit 0 on and with zeros after the last.
 *
 * @param bits null if all do
 */
record RowMask(@Nullable MemorySegment bits, long length) {
    /** A test of the rows from one up to another. */
    interface RunTest {
        boolean holds(long from, long to);
    }

    static RowMask full(long length) {
        return new RowMask(null, length);
    }

    /** Copies bits from any position on. */
    static RowMask of(MemorySegment bitmap, long offset, long length, BufferSet memory) {
        MemorySegment bits = zeros(length, memory);
        Bits.copy(bitmap, offset, bits, 0, length);
        return new RowMask(bits, length);
    }

    static RowMask validityOf(ArrayNode node, BufferSet memory) {
        MemorySegment bitmap = node.buffers().validity();
        return bitmap == null ? full(node.length()) : of(bitmap, node.offset(), node.length(), memory);
    }

    long unset() {
        return bits == null ? 0 : length - Bits.count(bits, 0, length);
    }

    /** Returns the bits as an Arrow bitmap, which is empty if there are none. */
    MemorySegment bitmap() {
        return bits == null ? Segments.EMPTY : bits;
    }

    RowMask and(RowMask other, BufferSet memory) {
        if (bits == null || other.bits == null) {
            return bits == null ? other : this;
        }
        MemorySegment both = Segments.copy(bits, memory);
        Bits.and(both, other.bits);
        return new RowMask(both, length);
    }

    /** Returns the mask of a list's elements, given where each row's start. */
    RowMask spread(LongUnaryOperator start, BufferSet memory) {
        long elements = start.applyAsLong(length);
        if (allUnset((from, to) -> start.applyAsLong(from) == start.applyAsLong(to))) {
            return full(elements);
        }
        MemorySegment spread = zeros(elements, memory);
        Bits.fill(spread, 0, elements, true);
        allUnset((from, to) -> {
            Bits.fill(spread, start.applyAsLong(from), start.applyAsLong(to) - start.applyAsLong(from), false);
            return true;
        });
        return new RowMask(spread, elements);
    }

    /** Returns whether a test holds for every run of rows that do not count. It stops at the first that fails. */
    boolean allUnset(RunTest test) {
        for (long to = 0; bits != null && to < length; ) {
            long from = Bits.find(bits, to, length, false);
            to = Bits.find(bits, from, length, true);
            if (from < to && !test.holds(from, to)) {
                return false;
            }
        }
        return true;
    }

    private static MemorySegment zeros(long bits, BufferSet memory) {
        return Segments.allocate(Bits.bytesFor(bits), memory).fill((byte) 0);
    }
}
