package dev.arrowsmith.internal.text;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.Allocator;
import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.memory.Owner;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A column's buffers, at one capacity. A null spans no bytes, and whatever lies past the last row is arbitrary until
 * {@link #seal}. While an export holds a reference, nothing in it changes.
 */
final class Store extends Owner {
    final Strings strings;

    private final Region offsets;
    private final Region data;
    private final @Nullable Region validity;

    /** Adds a reference to each region. */
    Store(Region offsets, Region data, @Nullable Region validity) {
        this.offsets = offsets;
        this.data = data;
        this.validity = validity;
        this.strings = new Strings(
                offsets.segment, Long.BYTES, data.segment, validity == null ? null : validity.segment, 0, null);
        offsets.retain();
        data.retain();
        if (validity != null) {
            validity.retain();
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

    private Store resized(long rows, long bytes, boolean bitmap, boolean exact) {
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
        offsets.segment.set(JAVA_LONG_UNALIGNED, row * Long.BYTES, position);
    }

    /** Marks rows as null or not. The null count is the caller's to keep. */
    void setValid(long from, long count, boolean valid) {
        if (validity != null) {
            Bits.fill(validity.segment, from, count, valid);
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
    protected void dispose() {
        offsets.close();
        data.close();
        if (validity != null) {
            validity.close();
        }
    }
}
