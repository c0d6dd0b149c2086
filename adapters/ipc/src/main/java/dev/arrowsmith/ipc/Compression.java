package dev.arrowsmith.ipc;

/** How a writer compresses each buffer. A reader finds that out by itself. */
public enum Compression {
    /** None, so that a mapped file is read with no copy. */
    NONE,
    /** LZ4 frames, which pandas writes by default. */
    LZ4,
    /** Zstandard, which is smaller, and needs {@code com.github.luben:zstd-jni}. */
    ZSTD
}
