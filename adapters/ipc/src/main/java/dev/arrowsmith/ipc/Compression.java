package dev.arrowsmith.ipc;

import dev.arrowsmith.ipc.internal.compress.BufferCompression;

/** How a writer compresses each buffer. A reader finds that out by itself. */
public enum Compression {
    /** None, so that {@link ArrowIpc#map a mapped file} is read with no copy. */
    NONE,
    /** LZ4 frames, which pandas writes by default. */
    LZ4,
    /** Zstandard, which is smaller. */
    ZSTD;

    BufferCompression ofBuffers() {
        return BufferCompression.valueOf(name());
    }
}
