package dev.arrowsmith.ipc.internal.write;

import dev.arrowsmith.internal.memory.Owner;
import dev.arrowsmith.ipc.internal.format.Framing;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A message without its frame. Its buffers are valid until it is closed.
 *
 * @param metadata the finished flatbuffer, whose size is a multiple of the alignment
 */
public record EncodedMessage(ByteBuffer metadata, List<MemorySegment> buffers, long bodyLength, Owner memory)
        implements AutoCloseable {
    private static final MemorySegment ZEROS = MemorySegment.ofArray(new byte[Framing.ALIGNMENT]);

    /** Returns the buffers, each with its padding. */
    public List<MemorySegment> body() {
        List<MemorySegment> pieces = new ArrayList<>();
        for (MemorySegment buffer : buffers) {
            pieces.add(buffer);
            pieces.add(ZEROS.asSlice(0, Framing.padded(buffer.byteSize()) - buffer.byteSize()));
        }
        return pieces;
    }

    /** Returns all that follows the message's marker: the length, the metadata and the body. */
    List<MemorySegment> afterMarker() {
        List<MemorySegment> pieces = body();
        pieces.addAll(0, List.of(integer(metadata.remaining()), MemorySegment.ofBuffer(metadata)));
        return pieces;
    }

    static MemorySegment integer(int value) {
        return MemorySegment.ofArray(new int[] {value});
    }

    /** Returns the bytes before the body: the marker, the length and the metadata. */
    int headLength() {
        return 2 * Integer.BYTES + metadata.remaining();
    }

    public long framedLength() {
        return headLength() + bodyLength;
    }

    @Override
    public void close() {
        memory.close();
    }
}
