package dev.arrowsmith.ipc;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.memory.BufferSet;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** Bytes that are read from first to last. Memory is taken only for bytes that exist, whatever a length claims. */
interface Input extends AutoCloseable {
    /** Returns the next bytes as a little-endian heap buffer that starts at 0. It is short only at the end. */
    ByteBuffer read(int length);

    /** Returns exactly the next bytes, in native memory that {@code owner} keeps alive. */
    MemorySegment body(long length, BufferSet owner);

    @Override
    void close();

    /** Leaves most of the heap to what is made from the metadata. */
    static void requireHeapFor(long metadataBytes) {
        if (!Limits.fitsHeap(4.0 * metadataBytes)) {
            throw new ArrowException(
                    Code.ALLOC, "A message's metadata of " + metadataBytes + " bytes passes a quarter of the heap");
        }
    }
}
