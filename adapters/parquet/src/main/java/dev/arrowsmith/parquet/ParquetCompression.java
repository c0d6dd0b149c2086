package dev.arrowsmith.parquet;

/** How a file's pages are compressed. None needs a further dependency. */
public enum ParquetCompression {
    /** The largest files. */
    NONE,
    /** The default: quick, and known to every reader. */
    SNAPPY,
    /** Smaller than Snappy, and somewhat slower. */
    ZSTD,
    /** About as small as ZSTD, and much slower. */
    GZIP,
    /** Much like Snappy. It is the format's {@code LZ4_RAW}. */
    LZ4
}
