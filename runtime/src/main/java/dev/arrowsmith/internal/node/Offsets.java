package dev.arrowsmith.internal.node;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;

/** Buffers of 32-bit or 64-bit offsets. */
public final class Offsets {
    private Offsets() {}

    public static long get(MemorySegment offsets, long index, int width) {
        return width == Integer.BYTES
                ? offsets.getAtIndex(JAVA_INT_UNALIGNED, index)
                : offsets.getAtIndex(JAVA_LONG_UNALIGNED, index);
    }

    public static void set(MemorySegment offsets, long index, int width, long value) {
        if (width == Integer.BYTES) {
            offsets.setAtIndex(JAVA_INT_UNALIGNED, index, (int) value);
        } else {
            offsets.setAtIndex(JAVA_LONG_UNALIGNED, index, value);
        }
    }

    /** Returns whether no offset of an array is negative, below the one before, or past a limit. */
    public static boolean ascend(ArrayNode node, long limit) {
        long rows = node.length();
        if (rows == 0) {
            return true;
        }
        int width = node.type().width();
        MemorySegment offsets = node.buffers().values().asSlice(node.offset() * width);
        return node.start(rows) <= limit
                && (width == Integer.BYTES ? intsAscend(offsets, rows) : longsAscend(offsets, rows));
    }

    private static boolean intsAscend(MemorySegment offsets, long rows) {
        int signs = 0;
        for (long row = 0; row < rows; row++) {
            int start = offsets.getAtIndex(JAVA_INT_UNALIGNED, row);
            int end = offsets.getAtIndex(JAVA_INT_UNALIGNED, row + 1);
            signs |= start | end | (end - start);
        }
        return signs >= 0;
    }

    private static boolean longsAscend(MemorySegment offsets, long rows) {
        long signs = 0;
        for (long row = 0; row < rows; row++) {
            long start = offsets.getAtIndex(JAVA_LONG_UNALIGNED, row);
            long end = offsets.getAtIndex(JAVA_LONG_UNALIGNED, row + 1);
            signs |= start | end | (end - start);
        }
        return signs >= 0;
    }
}
