package dev.arrowsmith.ipc.internal.read;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Segments;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Bytes that are only added to. When they move to a larger block, whoever shares the old one keeps it. */
final class GrowingBuffer implements AutoCloseable {
    private @Nullable BufferSet owner;
    private MemorySegment block = Segments.EMPTY;
    private long size;

    long size() {
        return size;
    }

    /** Returns all the bytes, until the next addition. */
    MemorySegment bytes() {
        return block.asSlice(0, size);
    }

    /** Adds zeros, and returns them for the caller to fill. */
    MemorySegment add(long count) {
        if (owner == null || count > block.byteSize() - size) {
            try (BufferSet larger = new BufferSet()) {
                MemorySegment moved = Segments.allocate(Math.max(size + count, 2 * size), larger);
                moved.copyFrom(bytes()).asSlice(size).fill((byte) 0);
                larger.retain();
                close();
                owner = larger;
                block = moved;
            }
        }
        size += count;
        return block.asSlice(size - count, count);
    }

    /** Makes room for this many bits in all, and returns the bitmap. */
    MemorySegment coverBits(long bits) {
        MemorySegment _ = add(Bits.bytesFor(bits) - size);
        return bytes();
    }

    /** Returns the address of the bytes so far, which {@code user} then keeps alive. */
    long share(BufferSet user) {
        // Even no bytes keep one address, by which a consumer can tell that the array has only grown.
        MemorySegment _ = add(0);
        user.borrow(requireNonNull(owner));
        return block.address();
    }

    @Override
    public void close() {
        if (owner != null) {
            owner.close();
            owner = null;
        }
    }
}
