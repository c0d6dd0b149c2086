package dev.arrowsmith.internal.node;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import dev.arrowsmith.ArrowException.Code;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** The 16 bytes of a string or binary view: a size, and either the value or a prefix, a buffer and an offset. */
public final class ByteViews {
    public static final int WIDTH = 16;
    public static final int MAX_INLINE = 12;
    public static final int PREFIX = 4;

    private ByteViews() {}

    static MemorySegment bytes(ArrayNode node, long row) {
        return holder(node, row).asSlice(start(node, row), size(node, row));
    }

    /** Returns the number of a row's bytes. Only {@link #holder} checks it. */
    public static int size(ArrayNode node, long row) {
        return node.buffers().values().get(JAVA_INT_UNALIGNED, (node.offset() + row) * WIDTH);
    }

    /** Returns where a row's bytes start in their {@link #holder}. */
    public static long start(ArrayNode node, long row) {
        long view = (node.offset() + row) * WIDTH;
        return size(node, row) <= MAX_INLINE
                ? view + Integer.BYTES
                : node.buffers().values().get(JAVA_INT_UNALIGNED, view + 3 * Integer.BYTES);
    }

    /** Checks a row's view, and returns the buffer that holds its bytes. */
    public static MemorySegment holder(ArrayNode node, long row) {
        MemorySegment views = node.buffers().values();
        long view = (node.offset() + row) * WIDTH;
        int size = size(node, row);
        if (size >= 0 && size <= MAX_INLINE) {
            return views;
        }
        int buffer = views.get(JAVA_INT_UNALIGNED, view + 2 * Integer.BYTES);
        long start = views.get(JAVA_INT_UNALIGNED, view + 3 * Integer.BYTES);
        List<MemorySegment> data = node.buffers().viewData();
        if (size < 0
                || start < 0
                || buffer < 0
                || buffer >= data.size()
                || start + size > data.get(buffer).byteSize()) {
            String problem = "found a view of " + size + " bytes at offset " + start + " of buffer " + buffer
                    + ", which none of the " + data.size() + " data buffers holds";
            throw node.error(Code.OFFSET, row, problem);
        }
        MemorySegment bytes = data.get(buffer);
        if (bytes.get(JAVA_INT_UNALIGNED, start) != views.get(JAVA_INT_UNALIGNED, view + Integer.BYTES)) {
            throw node.error(Code.OFFSET, row, "found a view whose prefix is not the start of the bytes it points to");
        }
        return bytes;
    }
}
