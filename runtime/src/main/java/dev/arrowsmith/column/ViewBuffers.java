package dev.arrowsmith.column;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.ByteViews;
import dev.arrowsmith.internal.schema.Layout;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Builds views, and the data buffers that the long ones point into. */
final class ViewBuffers {
    /** A new buffer starts here, which bounds the cost of growing one. */
    private static final long BUFFER_BYTES = 32 << 20;

    private static final int INTS_PER_VIEW = ByteViews.WIDTH / Integer.BYTES;

    private final BufferSet buffers;
    private final Buffer views;
    private final List<Data> data = new ArrayList<>();

    ViewBuffers(BufferSet buffers, Buffer views) {
        this.buffers = buffers;
        this.views = views;
    }

    private static final class Data {
        final Buffer bytes;
        long size;

        /** The row after the last that points here. */
        long rows;

        Data(Buffer bytes) {
            this.bytes = bytes;
        }
    }

    void put(long row, byte[] value) {
        long view = row * INTS_PER_VIEW;
        views.putLong(2 * row, value.length);
        views.putLong(2 * row + 1, 0);
        if (value.length <= ByteViews.MAX_INLINE) {
            views.putBytes((view + 1) * Integer.BYTES, value);
            return;
        }
        if (data.isEmpty() || (data.getLast().size > 0 && data.getLast().size + value.length > BUFFER_BYTES)) {
            data.add(new Data(buffers.newBuffer()));
        }
        Data last = data.getLast();
        last.bytes.grow(last.size + value.length);
        last.bytes.putBytes(last.size, value);
        views.putArray((view + 1) * Integer.BYTES, value, 0, ByteViews.PREFIX, JAVA_BYTE);
        views.putInt(view + 2, data.size() - 1);
        views.putInt(view + 3, (int) last.size);
        last.size += value.length;
        last.rows = row + 1;
    }

    MemorySegment bytes(long row) {
        long view = row * INTS_PER_VIEW;
        int size = views.getInt(view);
        if (size <= ByteViews.MAX_INLINE) {
            return views.segment((row + 1) * ByteViews.WIDTH).asSlice((view + 1) * Integer.BYTES, size);
        }
        Data holder = data.get(views.getInt(view + 2));
        return holder.bytes.segment(holder.size).asSlice(views.getInt(view + 3), size);
    }

    void truncate(long rows) {
        while (!data.isEmpty() && (data.getLast().size == 0 || data.getLast().rows > rows)) {
            Data last = data.getLast();
            if (last.size == 0) {
                data.removeLast();
            } else {
                long view = --last.rows * INTS_PER_VIEW;
                if (views.getInt(view) > ByteViews.MAX_INLINE) {
                    last.size = views.getInt(view + 3);
                }
            }
        }
    }

    /** Returns the addresses of all the array's buffers. */
    long[] seal(long length, long bitmap) {
        long[] addresses = new long[data.size() + Layout.VIEW.buffers];
        Buffer sizes = buffers.newBuffer();
        sizes.reserve(data.size(), Long.BYTES);
        addresses[0] = bitmap;
        addresses[1] = views.seal(length * ByteViews.WIDTH);
        for (int i = 0; i < data.size(); i++) {
            addresses[2 + i] = data.get(i).bytes.seal(data.get(i).size);
            sizes.putLong(i, data.get(i).size);
        }
        addresses[addresses.length - 1] = sizes.seal((long) data.size() * Long.BYTES);
        return addresses;
    }
}
