package dev.arrowsmith.ipc;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import java.io.IOException;
import java.lang.foreign.MemorySegment;

/** Compresses single buffers. In a body, each has a prefix: its size once decompressed, or -1 if it is stored as is. */
interface Codec {
    int PREFIX = Long.BYTES;
    long STORED = -1;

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

    static Codec of(Compression compression) {
        return switch (compression) {
            case LZ4 -> Lz4Codec.INSTANCE;
            case ZSTD -> ZstdCodec.load();
            case NONE -> throw new IllegalArgumentException("NONE has no codec");
        };
    }

    /** An empty buffer gets no prefix, since Arrow C++ refuses one with no frame. */
    default MemorySegment pack(MemorySegment buffer, BufferSet memory) {
        if (buffer.byteSize() == 0) {
            return buffer;
        }
        Buffer packed = memory.newBuffer();
        long end = compress(buffer, packed);
        packed.putLong(0, buffer.byteSize());
        return Segments.seal(packed, end);
    }

    static MemorySegment unpack(Compression compression, MemorySegment packed, Column column, BufferSet memory) {
        if (packed.byteSize() == 0) {
            return packed;
        }
        if (packed.byteSize() < PREFIX) {
            throw column.error(Code.LAYOUT, "a compressed buffer of " + packed.byteSize() + " bytes has no prefix");
        }
        long size = packed.get(JAVA_LONG_UNALIGNED, 0);
        MemorySegment frame = packed.asSlice(PREFIX);
        if (size == 0 || size == STORED) {
            return size == 0 ? Segments.EMPTY : frame;
        }
        Codec codec = of(compression);
        if (size < 0 || size / codec.maxRatio() > frame.byteSize()) {
            throw column.error(
                    Code.LAYOUT,
                    frame.byteSize() + " bytes of " + compression + " cannot hold the " + size + " they claim");
        }
        MemorySegment buffer = Segments.allocate(size, memory);
        try {
            codec.decompress(frame, buffer);
            return buffer;
        } catch (IOException e) {
            ArrowException damaged = column.error(
                    Code.LAYOUT,
                    "its " + compression + " buffer of " + size + " bytes cannot be read: " + e.getMessage());
            damaged.initCause(e);
            throw damaged;
        }
    }
}
