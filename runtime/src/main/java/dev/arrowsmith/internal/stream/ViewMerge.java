package dev.arrowsmith.internal.stream;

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
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Concatenates string or binary views. It copies the used range of each data buffer once, since any number of views,
 * in any number of batches, may point at the same bytes.
 */
final class ViewMerge {
    /** A data buffer's index in the result, and the part of it that views point into. */
    private record Used(int index, Extent extent) {}

    private final Map<Long, Used> byAddress = new HashMap<>();

    private ViewMerge() {}

    static ArraySpec concatenate(List<Part> parts, BufferSet buffers, long length) {
        ViewMerge merge = new ViewMerge();
        Buffer views = buffers.newBuffer(length, ByteViews.WIDTH);
        views.fill(0, length * ByteViews.WIDTH, 0);
        parts.forEach(merge::noteUse);
        long view = 0;
        for (Part part : parts) {
            for (long row = part.from(); row < part.to(); row++, view += ByteViews.WIDTH) {
                if (part.node().isValid(row)) {
                    merge.write(part.node(), row, views, view);
                }
            }
        }
        long[] addresses = merge.copyData(buffers);
        addresses[1] = views.seal(length * ByteViews.WIDTH);
        return ArraySpec.of(length, 0, addresses);
    }

    private void noteUse(Part part) {
        ArrayNode node = part.node();
        for (long row = part.from(); row < part.to(); row++) {
            long size = node.isValid(row) ? node.bytes(row).byteSize() : 0;
            if (size > ByteViews.MAX_INLINE) {
                used(node, row).extent.add(ByteViews.start(node, row), size);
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
        views.putInt(view / Integer.BYTES, (int) bytes.byteSize());
        views.putBytes(view + Integer.BYTES, bytes, 0, inline ? bytes.byteSize() : ByteViews.PREFIX);
        if (!inline) {
            Used used = used(node, row);
            views.putInt(view / Integer.BYTES + 2, used.index);
            views.putInt(view / Integer.BYTES + 3, (int) (ByteViews.start(node, row) - used.extent.from));
        }
    }

    private Used used(ArrayNode node, long row) {
        return byAddress.computeIfAbsent(
                ByteViews.holder(node, row).address(), _ -> new Used(byAddress.size(), new Extent()));
    }

    /** Returns the array's buffers, with room for the bitmap and the views before the data and its sizes. */
    private long[] copyData(BufferSet buffers) {
        long[] addresses = new long[byAddress.size() + Layout.VIEW.buffers];
        Buffer sizes = buffers.newBuffer(byAddress.size(), Long.BYTES);
        byAddress.forEach((address, used) -> {
            long size = used.extent.size();
            Buffer data = buffers.newBuffer(size, 1);
            data.putBytes(0, Memory.ALL, address + used.extent.from, size);
            addresses[2 + used.index] = data.seal(size);
            sizes.putLong(used.index, size);
        });
        addresses[addresses.length - 1] = sizes.seal((long) byAddress.size() * Long.BYTES);
        return addresses;
    }
}
