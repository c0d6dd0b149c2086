package dev.arrowsmith.ipc.internal.compress;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.arrowsmith.internal.memory.Buffer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameInputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import net.jpountz.xxhash.XXHash32;
import net.jpountz.xxhash.XXHashFactory;

/** LZ4 frames, by those of lz4-java's decoders that check their bounds. */
final class Lz4Codec implements BufferCodec {
    static final BufferCodec INSTANCE = new Lz4Codec();

    private static final int CHUNK = 64 << 10;
    private static final int FLAGS_BYTE = 4;
    private static final int INDEPENDENT_BLOCKS = 1 << 5;

    private final LZ4Factory lz4 = nativeOrJava();
    private final XXHash32 checksum = XXHashFactory.safeInstance().hash32();

    private Lz4Codec() {}

    /** In older versions, {@code fastestInstance()} falls back to code on {@code Unsafe} that trusts its input. */
    private static LZ4Factory nativeOrJava() {
        try {
            return LZ4Factory.nativeInstance();
        } catch (LinkageError | AssertionError notLoadable) {
            return LZ4Factory.safeInstance();
        }
    }

    @Override
    public int maxRatio() {
        return 255;
    }

    @Override
    public long compress(MemorySegment source, Buffer target) {
        Appender frame = new Appender(target);
        try (OutputStream out = new LZ4FrameOutputStream(
                frame,
                LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB,
                /* knownSize= */ -1,
                lz4.fastCompressor(),
                checksum,
                LZ4FrameOutputStream.FLG.Bits.BLOCK_INDEPENDENCE)) {
            byte[] chunk = new byte[(int) Math.min(CHUNK, source.byteSize())];
            for (long done = 0; done < source.byteSize(); done += chunk.length) {
                int count = (int) Math.min(chunk.length, source.byteSize() - done);
                MemorySegment.copy(source, JAVA_BYTE, done, chunk, 0, count);
                out.write(chunk, 0, count);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot compress a buffer: " + e, e);
        }
        return frame.end;
    }

    @Override
    public void decompress(MemorySegment frame, MemorySegment target) throws IOException {
        long size = target.byteSize();
        long done = 0;
        boolean longer;
        try (InputStream in = new LZ4FrameInputStream(new Source(frame), lz4.safeDecompressor(), checksum)) {
            byte[] chunk = new byte[(int) Math.min(CHUNK, size)];
            for (int count;
                    done < size && (count = in.read(chunk, 0, (int) Math.min(chunk.length, size - done))) >= 0; ) {
                MemorySegment.copy(chunk, 0, target, JAVA_BYTE, done, count);
                done += count;
            }
            longer = in.read() >= 0;
        } catch (IOException | RuntimeException e) {
            String hint = hasLinkedBlocks(frame)
                    ? ". Its blocks are linked, which needs at.yawk.lz4:lz4-java 1.16.0: check for an older version"
                    : "";
            throw new IOException(e.getMessage() + hint, e);
        }
        if (done < size || longer) {
            throw new IOException("the frame holds " + (longer ? "more" : done));
        }
    }

    private static boolean hasLinkedBlocks(MemorySegment frame) {
        return frame.byteSize() > FLAGS_BYTE && (frame.get(JAVA_BYTE, FLAGS_BYTE) & INDEPENDENT_BLOCKS) == 0;
    }

    private static final class Source extends InputStream {
        private final MemorySegment frame;
        private long position;

        Source(MemorySegment frame) {
            this.frame = frame;
        }

        @Override
        public int read() {
            return position == frame.byteSize() ? -1 : frame.get(JAVA_BYTE, position++) & 0xFF;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) {
            int count = (int) Math.min(length, frame.byteSize() - position);
            MemorySegment.copy(frame, JAVA_BYTE, position, bytes, offset, count);
            position += count;
            return count == 0 && length > 0 ? -1 : count;
        }
    }

    private static final class Appender extends OutputStream {
        private final Buffer buffer;
        long end = PREFIX;

        Appender(Buffer buffer) {
            this.buffer = buffer;
        }

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            buffer.grow(end + length);
            buffer.putArray(end, bytes, offset, length, JAVA_BYTE);
            end += length;
        }
    }
}
