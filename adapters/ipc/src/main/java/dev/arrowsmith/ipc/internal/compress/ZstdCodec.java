package dev.arrowsmith.ipc.internal.compress;

import com.github.luben.zstd.Zstd;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.memory.Buffer;
import java.io.IOException;
import java.lang.foreign.MemorySegment;

/** Zstandard, by zstd-jni, which an application may exclude. Its "unsafe" calls are those that take an address and a size. */
final class ZstdCodec implements BufferCodec {
    private final int level = Zstd.defaultCompressionLevel();

    private ZstdCodec() {}

    static BufferCodec load() {
        try {
            return new ZstdCodec();
        } catch (LinkageError e) {
            throw new ArrowException(
                    Code.STATE,
                    "ZSTD needs com.github.luben:zstd-jni (module com.github.luben.zstd_jni), which did not load: " + e,
                    e);
        }
    }

    /** A block of 128 KiB can be one repeated byte, behind a header of three. */
    @Override
    public int maxRatio() {
        return (128 << 10) / 4;
    }

    @Override
    public long compress(MemorySegment source, Buffer target) {
        long bound = Zstd.compressBound(source.byteSize());
        target.reserve(PREFIX + bound);
        long frame = target.segment(PREFIX + bound).address() + PREFIX;
        long size = Zstd.compressUnsafe(frame, bound, source.address(), source.byteSize(), level);
        if (Zstd.isError(size)) {
            throw new ArrowException(Code.ALLOC, "ZSTD cannot compress a buffer: " + Zstd.getErrorName(size));
        }
        return PREFIX + size;
    }

    @Override
    public void decompress(MemorySegment frame, MemorySegment target) throws IOException {
        long size = Zstd.decompressUnsafe(target.address(), target.byteSize(), frame.address(), frame.byteSize());
        if (size != target.byteSize()) {
            throw new IOException(Zstd.isError(size) ? Zstd.getErrorName(size) : "the frame holds " + size);
        }
    }
}
