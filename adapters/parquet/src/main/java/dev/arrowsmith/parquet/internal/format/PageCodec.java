package dev.arrowsmith.parquet.internal.format;

import com.github.luben.zstd.Zstd;
import dev.hardwood.internal.compression.Decompressor;
import dev.hardwood.internal.compression.DecompressorFactory;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.reader.ParquetReadException;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.xerial.snappy.Snappy;

/**
 * Decompresses the pages of one chunk, each into the buffer of the one before. A page is decompressed before Hardwood
 * sees it, so that it can be checked, and Hardwood then gets those bytes again.
 */
final class PageCodec extends DecompressorFactory implements Decompressor {
    private final CompressionCodec codec;
    private byte[] latest = {};

    PageCodec(CompressionCodec codec) {
        super(null);
        this.codec = codec;
    }

    /** Hardwood's own Snappy writes past its buffer if a page's header lies, and both it and ZSTD take native memory. */
    ByteBuffer expand(ByteBuffer page, int size) {
        if (codec != CompressionCodec.SNAPPY && codec != CompressionCodec.ZSTD) {
            latest = super.getDecompressor(codec).decompress(page.slice(), size);
            return ByteBuffer.wrap(latest, 0, size);
        }
        if (latest.length < size) {
            latest = new byte[size];
        }
        long found = page.hasRemaining()
                ? expand(page.array(), page.arrayOffset() + page.position(), page.remaining(), size)
                : 0;
        if (found != size) {
            throw new ParquetReadException(codec + " gives " + found + " bytes in place of " + size);
        }
        return ByteBuffer.wrap(latest, 0, size);
    }

    private long expand(byte[] input, int from, int length, int size) {
        if (codec == CompressionCodec.ZSTD) {
            return Zstd.decompressByteArray(latest, 0, Math.max(size, 0), input, from, length);
        }
        try {
            int claimed = Snappy.uncompressedLength(input, from, length);
            return claimed == size && size >= 0 ? Snappy.uncompress(input, from, length, latest, 0) : claimed;
        } catch (IOException e) {
            throw new ParquetReadException(codec + " fails: " + e.getMessage(), e);
        }
    }

    @Override
    public Decompressor getDecompressor(CompressionCodec same) {
        return this;
    }

    @Override
    public byte[] decompress(ByteBuffer page, int size) {
        return latest;
    }

    @Override
    public String getName() {
        return codec.name();
    }
}
