package dev.arrowsmith.ipc.internal.read;

import java.lang.foreign.MemorySegment;

/** The bytes that follow a header. Those of a file need not be read until a buffer is asked for. */
interface MessageBody {
    /** Returns a range within the length that the header gives, in native memory that lives as long as the batch. */
    MemorySegment slice(long offset, long length);
}
