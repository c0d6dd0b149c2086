package dev.arrowsmith.adbc.internal.batch;

import dev.arrowsmith.internal.node.ArrayBuffers;
import dev.arrowsmith.internal.node.ArrayNode;
import java.lang.foreign.MemorySegment;

/** Measures batches. */
public final class BatchSize {
    private BatchSize() {}

    /** Returns the bytes of an array's buffers, at every depth. */
    public static long bytes(ArrayNode node) {
        ArrayBuffers buffers = node.buffers();
        long bytes = node.length() / Byte.SIZE
                + buffers.values().byteSize()
                + buffers.data().byteSize();
        bytes += buffers.viewData().stream().mapToLong(MemorySegment::byteSize).sum();
        for (int i = 0; i < node.field().fields().size(); i++) {
            bytes += bytes(node.child(i));
        }
        return node.field().dictionary() == null ? bytes : bytes + bytes(node.values());
    }

    /** Returns the length of the longest array that some rows need. Nulls and runs can be long without any bytes. */
    public static long longestArray(ArrayNode node, long from, long count) {
        if (count == 0 || node.isEncoded()) {
            return count == 0 ? 0 : Math.max(count, longestValues(node, from, count));
        }
        long longest = count;
        for (int i = 0; i < node.field().fields().size(); i++) {
            ArrayNode child = node.child(i);
            long nested = switch (node.type().layout()) {
                case STRUCT, SPARSE_UNION -> longestArray(child, from, count);
                case LIST, FIXED_LIST ->
                    longestArray(child, node.start(from), node.start(from + count) - node.start(from));
                default -> longestArray(child, 0, child.length());
            };
            longest = Math.max(longest, nested);
        }
        return longest;
    }

    private static long longestValues(ArrayNode node, long from, long count) {
        if (node.field().dictionary() != null) {
            return longestArray(node.values(), 0, node.values().length());
        }
        long first = node.valueIndex(from);
        return longestArray(node.values(), first, node.valueIndex(from + count - 1) - first + 1);
    }
}
