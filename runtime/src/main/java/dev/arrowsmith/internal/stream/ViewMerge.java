package dev.arrowsmith.internal.stream;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ByteViews;
import dev.arrowsmith.internal.schema.Layout;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Concatenates string or binary views. It copies the used range of each data buffer once, since any number of views,
 * in any number of batches, may point at the same bytes.
 */
final class ViewMerge {
    private static final int BUFFER_INDEX = 2;
    private static final int OFFSET = 3;
    private static final int INTS_PER_VIEW = ByteViews.WIDTH / Integer.BYTES;

    private final List<Part> parts;
    private final BufferSet buffers;
    private final long length;
    private final Map<Long, Used> byAddress = new LinkedHashMap<>();

    /** The part of a data buffer that views point into. */
    private static final class Used {
        final int index;
        long from = Long.MAX_VALUE;
        long to;

        Used(int index) {
            this.index = index;
        }
    }

    ViewMerge(List<Part> parts, BufferSet buffers, long length) {
        this.parts = parts;
        this.buffers = buffers;
        this.length = length;
    }

    ArraySpec merge() {
        Buffer views = buffers.newBuffer();
        views.reserve(length, ByteViews.WIDTH);
        views.fill(0, length * ByteViews.WIDTH, 0);
        parts.forEach(this::noteUse);
        long next = 0;
        for (Part part : parts) {
            for (long row = part.from(); row < part.to(); row++, next++) {
                if (part.node().isValid(row)) {
                    write(part.node(), row, views, next * INTS_PER_VIEW);
                }
            }
        }
        long[] addresses = new long[byAddress.size() + Layout.VIEW.buffers];
        addresses[1] = views.seal(length * ByteViews.WIDTH);
        Buffer sizes = buffers.newBuffer();
        sizes.reserve(byAddress.size(), Long.BYTES);
        byAddress.forEach((address, used) -> {
            Buffer data = buffers.newBuffer();
            data.reserve(used.to - used.from);
            data.putBytes(0, Memory.ALL, address + used.from, used.to - used.from);
            addresses[2 + used.index] = data.seal(used.to - used.from);
            sizes.putLong(used.index, used.to - used.from);
        });
        addresses[addresses.length - 1] = sizes.seal((long) byAddress.size() * Long.BYTES);
        return ArraySpec.of(length, 0, addresses);
    }

    private void noteUse(Part part) {
        ArrayNode node = part.node();
        for (long row = part.from(); row < part.to(); row++) {
            long size = node.isValid(row) ? node.bytes(row).byteSize() : 0;
            if (size > ByteViews.MAX_INLINE) {
                Used used = used(node, row);
                used.from = Math.min(used.from, member(node, row, OFFSET));
                used.to = Math.max(used.to, member(node, row, OFFSET) + size);
            }
        }
        if (byAddress.size() > Limits.VIEW_BUFFERS) {
            String problem = "the batches together have more data buffers than the limit of " + Limits.VIEW_BUFFERS;
            throw node.error(Code.ALLOC, problem + ". Read the stream batch by batch");
        }
    }

    private void write(ArrayNode node, long row, Buffer views, long view) {
        MemorySegment bytes = node.bytes(row);
        boolean inline = bytes.byteSize() <= ByteViews.MAX_INLINE;
        views.putInt(view, (int) bytes.byteSize());
        views.putBytes((view + 1) * Integer.BYTES, bytes, 0, inline ? bytes.byteSize() : ByteViews.PREFIX);
        if (!inline) {
            Used used = used(node, row);
            views.putInt(view + BUFFER_INDEX, used.index);
            views.putInt(view + OFFSET, (int) (member(node, row, OFFSET) - used.from));
        }
    }

    private Used used(ArrayNode node, long row) {
        MemorySegment data = node.buffers().viewData().get(member(node, row, BUFFER_INDEX));
        return byAddress.computeIfAbsent(data.address(), address -> new Used(byAddress.size()));
    }

    private static int member(ArrayNode node, long row, int member) {
        return node.buffers().values().getAtIndex(JAVA_INT_UNALIGNED, (node.offset() + row) * INTS_PER_VIEW + member);
    }
}
