package dev.arrowsmith.ipc.internal.compress;

import dev.arrowsmith.internal.memory.Buffer;
import java.io.IOException;
import java.lang.foreign.MemorySegment;

/** One library's frames. */
interface BufferCodec {
    int PREFIX = Long.BYTES;

    /** Returns the most bytes that one compressed byte can stand for. */
    int maxRatio();

    /** Writes a frame into a buffer, after room for the prefix, and returns where it ends. */
    long compress(MemorySegment source, Buffer target);

    /**
     * Fills the target from a frame.
     *
     * @throws IOException if the frame is damaged, or is not of the target's size
     */
    void decompress(MemorySegment frame, MemorySegment target) throws IOException;
}
