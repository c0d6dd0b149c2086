package dev.arrowsmith.ipc.internal.compress;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.FaultLocator;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Segments;
import java.io.IOException;
import java.lang.foreign.MemorySegment;

/** How a body stores its buffers. A compressed one has a prefix: its full size, or -1 if it is stored as it is. */
public enum BufferCompression {
    NONE,
    LZ4,
    ZSTD;

    private static final long STORED = -1;

    /** An empty buffer gets no prefix, since Arrow C++ refuses one with no frame. */
    public MemorySegment pack(MemorySegment buffer, BufferSet memory) {
        if (this == NONE || buffer.byteSize() == 0) {
            return buffer;
        }
        Buffer packed = memory.newBuffer();
        long end = codec().compress(buffer, packed);
        packed.putLong(0, buffer.byteSize());
        return Segments.seal(packed, end);
    }

    /** Returns a buffer's contents. What they expand to counts against the limit, with all else in {@code memory}. */
    public MemorySegment unpack(MemorySegment packed, FaultLocator column, BufferSet memory) {
        if (this == NONE || packed.byteSize() == 0) {
            return packed;
        }
        if (packed.byteSize() < BufferCodec.PREFIX) {
            throw column.error(Code.LAYOUT, "a compressed buffer of " + packed.byteSize() + " bytes has no prefix");
        }
        long size = packed.get(JAVA_LONG_UNALIGNED, 0);
        MemorySegment frame = packed.asSlice(BufferCodec.PREFIX);
        if (size == 0 || size == STORED) {
            return size == 0 ? Segments.EMPTY : frame;
        }
        BufferCodec codec = codec();
        if (size < 0 || size / codec.maxRatio() > frame.byteSize()) {
            throw column.error(
                    Code.LAYOUT, frame.byteSize() + " bytes of " + this + " cannot hold the " + size + " they claim");
        }
        memory.countExpansion(column, (double) size);
        MemorySegment buffer = Segments.allocate(size, memory);
        try {
            codec.decompress(frame, buffer);
            return buffer;
        } catch (IOException e) {
            ArrowException damaged = column.error(
                    Code.LAYOUT, "its " + this + " buffer of " + size + " bytes cannot be read: " + e.getMessage());
            damaged.initCause(e);
            throw damaged;
        }
    }

    private BufferCodec codec() {
        return this == LZ4 ? Lz4Codec.INSTANCE : ZstdCodec.load();
    }
}
