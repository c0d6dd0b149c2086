package dev.arrowsmith.parquet.internal.format;

import com.github.luben.zstd.Zstd;
import dev.hardwood.internal.compression.Decompressor;
import dev.hardwood.internal.compression.DecompressorFactory;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.reader.ParquetReadException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.Map;
import org.xerial.snappy.Snappy;

/** The codecs of one chunk, which share a buffer: a page's bytes last until the next is decompressed. */
final class Decompressors extends DecompressorFactory {
    private final Map<CompressionCodec, Decompressor> known = new EnumMap<>(CompressionCodec.class);
    private byte[] output = {};

    Decompressors() {
        super(null);
    }

    /** Hardwood's own Snappy writes past its buffer if a page's header lies, and both allocate native memory. */
    @Override
    public Decompressor getDecompressor(CompressionCodec codec) {
        return known.computeIfAbsent(codec, key -> switch (key) {
            case SNAPPY -> new OnHeap(key, Decompressors::snappy);
            case ZSTD -> new OnHeap(key, Decompressors::zstd);
            default -> super.getDecompressor(key);
        });
    }

    private static long snappy(byte[] input, int from, int length, byte[] output, int size) throws IOException {
        int claimed = Snappy.uncompressedLength(input, from, length);
        return claimed == size ? Snappy.uncompress(input, from, length, output, 0) : claimed;
    }

    private static long zstd(byte[] input, int from, int length, byte[] output, int size) {
        return Zstd.decompressByteArray(output, 0, size, input, from, length);
    }

    private interface Algorithm {
        /** Returns the size of the result. */
        long run(byte[] input, int from, int length, byte[] output, int size) throws IOException;
    }

    private final class OnHeap implements Decompressor {
        private final CompressionCodec codec;
        private final Algorithm algorithm;

        OnHeap(CompressionCodec codec, Algorithm algorithm) {
            this.codec = codec;
            this.algorithm = algorithm;
        }

        @Override
        public byte[] decompress(ByteBuffer page, int size) {
            if (size < 0 || output.length < size) {
                output = new byte[size];
            }
            try {
                long found = page.hasRemaining()
                        ? algorithm.run(
                                page.array(), page.arrayOffset() + page.position(), page.remaining(), output, size)
                        : 0;
                if (found != size) {
                    throw new ParquetReadException(codec + " gives " + found + " bytes in place of " + size);
                }
                return output;
            } catch (IOException e) {
                throw new ParquetReadException(codec + " fails: " + e.getMessage(), e);
            }
        }

        @Override
        public String getName() {
            return codec.name();
        }
    }
}
