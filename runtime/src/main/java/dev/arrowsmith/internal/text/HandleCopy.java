package dev.arrowsmith.internal.text;

import dev.arrowsmith.StringColumn;
import dev.arrowsmith.StringColumn.Handle;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Copies the rows of handles, which may come from any columns, in the two passes that {@link Rebuild} takes. */
final class HandleCopy {
    private final Handle[] handles;
    private final @Nullable StringColumn target;
    /** Where each block's bytes start, and where the last ends. */
    private final long[] blockStarts;

    /** Threads only ever set it, and are joined before it is read. */
    private boolean anyNull;

    private HandleCopy(Handle[] handles, @Nullable StringColumn target) {
        this.handles = handles;
        this.target = target;
        this.blockStarts = new long[Math.ceilDiv(handles.length, Threads.BLOCK) + 1];
    }

    /** Returns a store with a copy of each handle's row. All are checked first, and none may be {@code target}'s. */
    static Store of(Handle[] handles, @Nullable StringColumn target) {
        try {
            return new HandleCopy(handles, target).run();
        } catch (IllegalStateException e) {
            throw Strings.freed(e);
        }
    }

    private Store run() {
        int size = handles.length;
        Threads.split(size, Threads.worth(size), (part, from, to) -> measure((int) from, (int) to));
        long bytes = Rebuild.accumulate(blockStarts);
        try (Region offsets = Region.allocate(Store.offsetBytes(size), false);
                Region data = Region.allocate(bytes, false);
                Region validity = anyNull ? Region.allocate(Store.bitmapBytes(offsets), false) : null;
                Store store = new Store(offsets, data, validity)) {
            store.setStart(0, 0);
            store.setValid(0, size, true);
            Threads.split(size, Rebuild.threads(size, bytes), (part, from, to) -> copy((int) from, (int) to, store));
            store.strings.size = size;
            store.strings.nullCount = store.strings.countNulls(0, size);
            store.retain();
            return store;
        }
    }

    private void measure(int from, int to) {
        for (int i = from; i < to; i++) {
            if (!(handles[i] instanceof RowHandle handle)) {
                throw new NullPointerException("Handle " + i + " is null");
            }
            if (handle.column() == target) {
                throw new IllegalArgumentException(
                        "Handle " + i + " refers to the column that is to be replaced. Use gather or ofHandles");
            }
            long length = handle.byteLength();
            if (length == 0 && handle.isNull()) {
                anyNull = true;
            }
            blockStarts[i / Threads.BLOCK + 1] += length;
        }
    }

    private void copy(int from, int to, Store store) {
        long end = blockStarts[Math.ceilDiv(from, Threads.BLOCK)];
        for (int i = from; i < to; i++) {
            RowHandle handle = (RowHandle) handles[i];
            Strings source = handle.column().strings();
            long start = source.start(handle.row());
            long length = source.start(handle.row() + 1) - start;
            MemorySegment.copy(source.data, start, store.strings.data, end, length);
            end += length;
            store.setStart(i + 1L, end);
            if (length == 0 && source.isNull(handle.row())) {
                store.setValid(i, 1, false);
            }
        }
    }
}
