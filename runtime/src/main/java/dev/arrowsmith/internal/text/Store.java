package dev.arrowsmith.internal.text;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.Allocator;
import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.memory.Owner;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A column's buffers, at one capacity. A null spans no bytes, and whatever lies past the last row is arbitrary until
 * {@link #seal}. While an export holds a reference, nothing in it changes.
 *
 * <p>A read holds no reference, so another thread may free the buffers under it. Closing the arena of {@link #strings}
 * first stops such a read. That takes a tenth of a millisecond, so it is done only if a second thread has come by.
 */
final class Store extends Owner {
    private static final long SEVERAL_THREADS = -1;

    static {
        // The first close of a shared arena needs the heap, which may be full at a column's.
        Arena.ofShared().close();
    }

    final Strings strings;

    private final Region offsets;
    private final Region data;
    private final @Nullable Region validity;

    @SuppressWarnings("MustBeClosedChecker") // It owns nothing.
    private final Arena guard = Arena.ofShared();

    /** The only thread that has used this store. A stale value merely leads to the lock. */
    private long user = Thread.currentThread().threadId();

    private boolean disposed;

    /** Adds a reference to each region. */
    Store(Region offsets, Region data, @Nullable Region validity) {
        this.offsets = offsets;
        this.data = data;
        this.validity = validity;
        MemorySegment bitmap = validity == null ? null : guarded(validity);
        this.strings = new Strings(guarded(offsets), Long.BYTES, guarded(data), bitmap, 0, null);
        offsets.retain();
        data.retain();
        if (validity != null) {
            validity.retain();
        }
    }

    private MemorySegment guarded(Region region) {
        return region.segment.reinterpret(guard, null);
    }

    /** Must come before this thread uses the store with no reference of its own, or frees it under another that does. */
    void enter() {
        long known = user;
        if (known != Thread.currentThread().threadId() && known != SEVERAL_THREADS) {
            admitAnyThread();
        }
    }

    private synchronized void admitAnyThread() {
        requireLive();
        user = SEVERAL_THREADS;
    }

    private void requireLive() {
        if (disposed) {
            throw new ArrowException(Code.STATE, Strings.FREED);
        }
    }

    static Store empty() {
        try (Region offsets = Region.allocate(Long.BYTES, true);
                Region data = Region.allocate(0, true)) {
            Store store = new Store(offsets, data, null);
            store.setStart(0, 0);
            return store;
        }
    }

    static long offsetBytes(long rows) {
        return (Math.min(rows, Allocator.MAX_BYTES) + 1) * Long.BYTES;
    }

    long capacity() {
        return offsets.size() / Long.BYTES - 1;
    }

    long byteCapacity() {
        return data.size();
    }

    long memoryUsage() {
        return offsets.size() + data.size() + (validity == null ? 0 : validity.size());
    }

    long byteSize() {
        return strings.start(strings.size);
    }

    /** Returns whether this many rows and bytes may be written here. */
    boolean admits(long rows, long bytes, boolean nulls) {
        return rows <= capacity() && bytes <= byteCapacity() && (!nulls || validity != null) && !isShared();
    }

    /** Returns a store of the same rows that {@link #admits} what is asked. It reuses the buffers that can stay. */
    Store grown(long rows, long bytes, boolean nulls) {
        return resized(Math.max(rows, capacity()), Math.max(bytes, byteCapacity()), nulls || validity != null, false);
    }

    /** Returns whether there is no spare room, and no bitmap without a null. */
    boolean isTight() {
        return offsets.isJust(offsetBytes(strings.size))
                && data.isJust(byteSize())
                && (validity == null || (strings.nullCount > 0 && validity.isJust(bitmapBytes(offsets))));
    }

    /** Returns a store of the same rows with no spare room. */
    Store shrunk() {
        return resized(strings.size, byteSize(), strings.nullCount > 0, true);
    }

    /** The lock keeps the regions alive. */
    private synchronized Store resized(long rows, long bytes, boolean bitmap, boolean exact) {
        requireLive();
        long size = strings.size;
        try (Region newOffsets = resized(offsets, offsetBytes(size), offsetBytes(rows), exact);
                Region newData = resized(data, byteSize(), bytes, exact);
                Region newValidity = bitmap ? bitmapFor(newOffsets, exact) : null) {
            Store store = new Store(newOffsets, newData, newValidity);
            store.strings.size = size;
            store.strings.nullCount = strings.nullCount;
            return store;
        }
    }

    private Region bitmapFor(Region newOffsets, boolean exact) {
        long used = Bits.bytesFor(strings.size);
        if (validity != null) {
            return resized(validity, used, bitmapBytes(newOffsets), exact);
        }
        Region allValid = Region.allocate(bitmapBytes(newOffsets), exact);
        allValid.segment.asSlice(0, used).fill((byte) -1);
        return allValid;
    }

    /** Returns the size of a bitmap that covers every row for which some offsets have room. */
    static long bitmapBytes(Region offsets) {
        return Bits.bytesFor(offsets.size() / Long.BYTES);
    }

    private Region resized(Region region, long used, long bytes, boolean exact) {
        boolean fits = exact ? region.isJust(bytes) : region.size() >= bytes;
        if (fits && !isShared()) {
            region.retain();
            return region;
        }
        Region copy = Region.allocate(bytes, exact);
        MemorySegment.copy(region.segment, 0, copy.segment, 0, used);
        return copy;
    }

    void setStart(long row, long position) {
        strings.offsets.set(JAVA_LONG_UNALIGNED, row * Long.BYTES, position);
    }

    /** Marks rows as null or not. The null count is the caller's to keep. */
    void setValid(long from, long count, boolean valid) {
        if (strings.validity != null) {
            Bits.fill(strings.validity, from, count, valid);
        }
    }

    /** Zeroes every tail and padding, and describes the buffers. Readers may race here, as all write the same. */
    ArraySpec seal() {
        long size = strings.size;
        long bitmap = 0;
        if (validity != null && strings.nullCount > 0) {
            setValid(size, -size & 7, false);
            bitmap = validity.seal(Bits.bytesFor(size));
        }
        return ArraySpec.of(size, strings.nullCount, bitmap, offsets.seal(offsetBytes(size)), data.seal(byteSize()));
    }

    @Override
    protected synchronized void dispose() {
        disposed = true;
        if (user == SEVERAL_THREADS) {
            guard.close();
        }
        offsets.close();
        data.close();
        if (validity != null) {
            validity.close();
        }
    }
}
