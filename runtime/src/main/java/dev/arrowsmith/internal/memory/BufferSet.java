package dev.arrowsmith.internal.memory;

import dev.arrowsmith.internal.error.FaultLocator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Owns the buffers of one export. Small ones share a slab, so that a small batch costs one allocation. */
public final class BufferSet extends Owner {
    private static final int SLAB = 4096;
    private static final int MAX_SLAB_BUFFER = SLAB / 4;

    private final List<Buffer> buffers = new ArrayList<>();
    private final ArrayList<Block> slabs = new ArrayList<>(1);
    private @Nullable Borrowed borrowed;
    private long slabNext;
    private long slabEnd;
    private long capacity;
    private double expandedBytes;

    /** Creates a set with no buffers. */
    public BufferSet() {}

    /** Returns a buffer with no capacity yet. */
    public Buffer newBuffer() {
        Buffer buffer = new Buffer(this);
        buffers.add(buffer);
        return buffer;
    }

    /** Returns a buffer with room for {@code count} values. */
    public Buffer newBuffer(long count, int width) {
        Buffer buffer = newBuffer();
        buffer.reserve(count, width);
        return buffer;
    }

    /** Counts bytes that are about to be made from far fewer, and refuses them once all such pass the limit. */
    public void countExpansion(FaultLocator blame, double bytes) {
        ExpansionLimit.require(blame, expandedBytes + bytes);
        expandedBytes += bytes;
    }

    public double expandedBytes() {
        return expandedBytes;
    }

    /** Keeps somebody else's memory alive as long as this set. */
    public void borrow(Owner owner) {
        // A slice of a slice skips the set between, so that no chain of owners builds up.
        if (owner instanceof BufferSet set
                && set.buffers.isEmpty()
                && set.borrowed != null
                && set.borrowed.owners.size() == 1) {
            borrow(set.borrowed.owners.getFirst());
            return;
        }
        if (borrowed == null) {
            borrowed = new Borrowed();
        }
        borrowed.owners.add(owner);
        owner.retain();
    }

    /** Returns the bytes that its own buffers have reserved. */
    public long capacity() {
        return capacity;
    }

    void grew(long bytes) {
        capacity += bytes;
    }

    static boolean fitsSlab(long bytes) {
        return bytes >= 0 && bytes <= MAX_SLAB_BUFFER;
    }

    long carve(long paddedBytes) {
        if (slabEnd - slabNext < paddedBytes) {
            slabs.ensureCapacity(slabs.size() + 1);
            Block slab = Allocator.allocate(SLAB);
            slabs.add(slab);
            slabNext = slab.address();
            slabEnd = slabNext + slab.size();
        }
        slabNext += paddedBytes;
        return slabNext - paddedBytes;
    }

    @Override
    protected void dispose() {
        for (int i = 0; i < buffers.size(); i++) {
            buffers.get(i).free();
        }
        for (int i = 0; i < slabs.size(); i++) {
            Allocator.free(slabs.get(i));
        }
        if (borrowed != null) {
            borrowed.release();
        }
    }
}
