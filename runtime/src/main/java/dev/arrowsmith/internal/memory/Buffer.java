package dev.arrowsmith.internal.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Growable native memory that one thread fills. Typed methods take an index in values, not bytes. Every access is
 * checked against the capacity, which is 0 once the buffer is sealed or freed.
 */
public final class Buffer {
    private final BufferSet owner;
    private @Nullable Block block;
    private long address;
    private long capacity;

    Buffer(BufferSet owner) {
        this.owner = owner;
    }

    public long capacity() {
        return capacity;
    }

    /** Makes room for {@code bytes} in all, and keeps the contents. New bytes are arbitrary. */
    public void reserve(long bytes) {
        if (Long.compareUnsigned(bytes, capacity) > 0) {
            reallocate(bytes);
        }
    }

    /** Makes room for {@code count} values, with no overflow. */
    public void reserve(long count, int width) {
        reserve(Math.multiplyHigh(count, width) == 0 ? count * width : Long.MAX_VALUE);
    }

    /** Makes room by at least doubling, so that appends take linear time. */
    public void grow(long bytes) {
        if (bytes > capacity) {
            reallocate(Math.max(bytes, 2 * capacity));
        }
    }

    private void reallocate(long bytes) {
        Block larger = BufferSet.fitsSlab(bytes) ? null : Allocator.allocate(bytes);
        long newCapacity = larger == null ? Memory.padded(bytes) : larger.size();
        long newAddress = larger == null ? owner.carve(newCapacity) : larger.address();
        if (capacity > 0) {
            Memory.copy(address, newAddress, capacity);
        }
        owner.grew(newCapacity - capacity);
        free();
        block = larger;
        address = newAddress;
        capacity = newCapacity;
    }

    /** Ends writing: zeroes the padding after the first {@code bytes} and returns the address, which is never NULL. */
    public long seal(long bytes) {
        long padded = Memory.padded(Math.max(bytes, 1));
        reserve(padded);
        fill(bytes, padded - bytes, 0);
        capacity = 0;
        return address;
    }

    void free() {
        capacity = 0;
        if (block != null) {
            Allocator.free(block);
            block = null;
        }
    }

    /** Returns the first bytes as a segment, which the caller must drop before the buffer grows or is freed. */
    public MemorySegment segment(long bytes) {
        return Memory.ALL.asSlice(range(0, bytes), bytes);
    }

    public void fill(long offset, long bytes, int value) {
        Memory.fill(range(offset, bytes), bytes, value);
    }

    public void putBytes(long offset, byte[] bytes) {
        Memory.copy(bytes, range(offset, bytes.length));
    }

    public void putBytes(long offset, MemorySegment source, long sourceOffset, long bytes) {
        MemorySegment.copy(source, sourceOffset, Memory.ALL, range(offset, bytes), bytes);
    }

    /** Copies {@code count} values of a primitive array whose elements have the given layout. */
    public void putArray(long index, Object array, int from, int count, ValueLayout layout) {
        long width = layout.byteSize();
        MemorySegment.copy(array, from, Memory.ALL, layout, range(index * width, count * width), count);
    }

    public void putBoolean(long index, boolean value) {
        long at = at(index >> 3, 0);
        int bit = (int) index & 7;
        int others = Memory.ALL.get(JAVA_BYTE, at) & ~(1 << bit);
        Memory.ALL.set(JAVA_BYTE, at, (byte) (others | (value ? 1 : 0) << bit));
    }

    public boolean getBoolean(long index) {
        return (Memory.ALL.get(JAVA_BYTE, at(index >> 3, 0)) >> (index & 7) & 1) != 0;
    }

    public void putByte(long index, byte value) {
        Memory.ALL.set(JAVA_BYTE, at(index, 0), value);
    }

    public void putShort(long index, short value) {
        Memory.ALL.set(JAVA_SHORT_UNALIGNED, at(index, 1), value);
    }

    public void putInt(long index, int value) {
        Memory.ALL.set(JAVA_INT_UNALIGNED, at(index, 2), value);
    }

    public int getInt(long index) {
        return Memory.ALL.get(JAVA_INT_UNALIGNED, at(index, 2));
    }

    public void putLong(long index, long value) {
        Memory.ALL.set(JAVA_LONG_UNALIGNED, at(index, 3), value);
    }

    public long getLong(long index) {
        return Memory.ALL.get(JAVA_LONG_UNALIGNED, at(index, 3));
    }

    public void putFloat(long index, float value) {
        Memory.ALL.set(JAVA_FLOAT_UNALIGNED, at(index, 2), value);
    }

    public void putDouble(long index, double value) {
        Memory.ALL.set(JAVA_DOUBLE_UNALIGNED, at(index, 3), value);
    }

    /** Stores the low {@code width} bytes of a value. */
    public void putInteger(long index, int width, long value) {
        switch (width) {
            case Long.BYTES -> putLong(index, value);
            case Integer.BYTES -> putInt(index, (int) value);
            case Short.BYTES -> putShort(index, (short) value);
            default -> putByte(index, (byte) value);
        }
    }

    private long at(long index, int log2Width) {
        return address + (Objects.checkIndex(index, capacity >> log2Width) << log2Width);
    }

    private long range(long offset, long bytes) {
        return address + Objects.checkFromIndexSize(offset, bytes, capacity);
    }
}
