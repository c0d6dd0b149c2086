package dev.arrowsmith.ipc.internal.read;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.ipc.internal.format.Framing;
import dev.arrowsmith.ipc.internal.format.Header;
import dev.arrowsmith.ipc.internal.format.IpcErrors;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Bytes that are read from first to last. Memory is taken only for bytes that exist, whatever a length claims. */
interface MessageInput extends AutoCloseable {
    /** Enough to tell what the bytes are, and to show it. */
    int PEEK_BYTES = 48;

    /** Copies a few bytes, which stay to be read. It waits only for {@code atLeast}. */
    ByteBuffer peek(int atLeast);

    /** Returns the next bytes as a little-endian heap buffer that starts at 0. It is short only at the end. */
    ByteBuffer read(int length);

    /** Returns exactly the next bytes, in native memory that {@code owner} keeps alive. */
    MemorySegment body(long length, BufferSet owner);

    /** Returns whether the bytes after an end marker are somebody else's. */
    default boolean endsAtMarker() {
        return false;
    }

    /** Makes a read that waits on another thread fail. */
    default void cancel() {}

    @Override
    void close();

    /** Reads a message up to its body. Returns null at an end marker. */
    default @Nullable Header header() {
        int length = integer();
        // Writers before version 0.15 start with the length.
        if (length == Framing.MARKER) {
            length = integer();
        }
        return length == 0 ? null : Header.parse(metadata(length, "a message's metadata"));
    }

    default ByteBuffer metadata(int length, String what) {
        if (length < 0 || length > Framing.MAX_METADATA) {
            throw IpcErrors.truncated(
                    what + " claims " + Integer.toUnsignedString(length) + " bytes, past the limit of "
                            + Framing.MAX_METADATA + ". The bytes are cut short, or are not Arrow IPC");
        }
        ByteBuffer bytes = read(length);
        if (bytes.remaining() < length) {
            throw IpcErrors.truncated(what, length, bytes.remaining());
        }
        return bytes;
    }

    private int integer() {
        ByteBuffer bytes = read(Integer.BYTES);
        if (bytes.remaining() < Integer.BYTES) {
            throw IpcErrors.truncated("a message's prefix", Integer.BYTES, bytes.remaining());
        }
        return bytes.getInt(0);
    }

    /** Leaves most of the heap to what is made from the metadata. */
    static void requireHeapFor(long metadataBytes) {
        if (!Limits.fitsHeap(4.0 * metadataBytes)) {
            throw new ArrowException(
                    Code.ALLOC, "A message's metadata of " + metadataBytes + " bytes passes a quarter of the heap");
        }
    }
}
