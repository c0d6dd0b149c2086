package dev.arrowsmith.parquet;

import dev.arrowsmith.parquet.internal.write.WriteSettings;
import dev.hardwood.metadata.CompressionCodec;
import java.util.List;

/** How files are written. It is immutable: each method returns a changed copy. */
public final class ParquetOptions {
    private static final ParquetOptions DEFAULTS =
            new ParquetOptions(CompressionCodec.SNAPPY, 1 << 20, List.of(), WriteSettings.NO_LIMIT, false);

    private final CompressionCodec codec;
    private final int rowGroupRows;
    private final List<String> partitionBy;
    private final long maxFileBytes;
    private final boolean forSpark;

    private ParquetOptions(
            CompressionCodec codec, int rowGroupRows, List<String> partitionBy, long maxFileBytes, boolean forSpark) {
        this.codec = codec;
        this.rowGroupRows = rowGroupRows;
        this.partitionBy = partitionBy;
        this.maxFileBytes = maxFileBytes;
        this.forSpark = forSpark;
    }

    /** Returns Snappy, row groups of about a million rows, no partitions, no limit on a file, and exact types. */
    public static ParquetOptions defaults() {
        return DEFAULTS;
    }

    /** Sets how pages are compressed. */
    public ParquetOptions compression(ParquetCompression compression) {
        CompressionCodec chosen = switch (compression) {
            case NONE -> CompressionCodec.UNCOMPRESSED;
            case SNAPPY -> CompressionCodec.SNAPPY;
            case ZSTD -> CompressionCodec.ZSTD;
            case GZIP -> CompressionCodec.GZIP;
            case LZ4 -> CompressionCodec.LZ4_RAW;
        };
        return new ParquetOptions(chosen, rowGroupRows, partitionBy, maxFileBytes, forSpark);
    }

    /** Sets the most rows of a row group, which is what a filter can skip. A group of large rows ends sooner. */
    public ParquetOptions rowGroupRows(int rows) {
        requirePositive(rows, "rowGroupRows");
        return new ParquetOptions(codec, rows, partitionBy, maxFileBytes, forSpark);
    }

    /**
     * Makes a folder writer put each row in folders such as {@code day=2026-01-01}, one level for each column. The files
     * leave those columns out. They may be text, enums, integers, booleans, dates or UUIDs.
     */
    public ParquetOptions partitionBy(String... columns) {
        return new ParquetOptions(codec, rowGroupRows, List.of(columns), maxFileBytes, forSpark);
    }

    /** Makes a folder writer start a new file before the rows of one pass this size. The footer comes on top. */
    public ParquetOptions maxFileBytes(long bytes) {
        requirePositive(bytes, "maxFileBytes");
        return new ParquetOptions(codec, rowGroupRows, partitionBy, bytes, forSpark);
    }

    /**
     * Writes only what Spark reads: timestamps and durations in microseconds, a UUID or a time of day as text, and half
     * floats as floats. A value that this would change is {@code VALUE}.
     */
    public ParquetOptions forSpark() {
        return new ParquetOptions(codec, rowGroupRows, partitionBy, maxFileBytes, true);
    }

    WriteSettings settings() {
        return new WriteSettings(codec, rowGroupRows, partitionBy, maxFileBytes, forSpark);
    }

    private static void requirePositive(long value, String name) {
        if (value < 1) {
            throw new IllegalArgumentException(name + " is " + value + ", but must be at least 1");
        }
    }
}
