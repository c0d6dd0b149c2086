package dev.arrowsmith.ipc;

import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Memory;
import java.lang.foreign.MemorySegment;

/** Native memory of a {@link BufferSet} as segments, which are valid as long as the set. */
final class Segments {
    static final MemorySegment EMPTY = MemorySegment.NULL;

    private Segments() {}

    /** Returns arbitrary bytes for the caller to fill, with zeros after them. */
    static MemorySegment allocate(long bytes, BufferSet owner) {
        return seal(owner.newBuffer(), bytes);
    }

    static MemorySegment copy(MemorySegment source, BufferSet owner) {
        return allocate(source.byteSize(), owner).copyFrom(source);
    }

    static MemorySegment seal(Buffer buffer, long bytes) {
        return Memory.ALL.asSlice(buffer.seal(bytes), bytes);
    }
}
