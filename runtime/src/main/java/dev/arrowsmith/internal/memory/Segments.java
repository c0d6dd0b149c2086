package dev.arrowsmith.internal.memory;

import java.lang.foreign.MemorySegment;

/** Native memory of a {@link BufferSet} as segments, which are valid as long as the set. */
public final class Segments {
    public static final MemorySegment EMPTY = MemorySegment.NULL;

    private Segments() {}

    /** Returns arbitrary bytes for the caller to fill, with zeros after them. */
    public static MemorySegment allocate(long bytes, BufferSet owner) {
        return seal(owner.newBuffer(), bytes);
    }

    public static MemorySegment copy(MemorySegment source, BufferSet owner) {
        return allocate(source.byteSize(), owner).copyFrom(source);
    }

    public static MemorySegment seal(Buffer buffer, long bytes) {
        return Memory.ALL.asSlice(buffer.seal(bytes), bytes);
    }
}
