package dev.arrowsmith.column;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** The stored bytes of one value, by which equal keys are found. */
final class Digest {
    private ByteBuffer bytes = ByteBuffer.allocate(32);

    void add(long number) {
        roomFor(Long.BYTES).putLong(number);
    }

    void add(MemorySegment more) {
        add(more.byteSize());
        roomFor(Math.toIntExact(more.byteSize())).put(more.asByteBuffer());
    }

    /** Returns a key that is comparable, so that colliding hashes do not slow a set. */
    ByteBuffer key() {
        return bytes.flip();
    }

    private ByteBuffer roomFor(int count) {
        if (bytes.remaining() < count) {
            bytes = ByteBuffer.allocate(Math.addExact(bytes.position(), Math.max(count, bytes.position())))
                    .put(bytes.flip());
        }
        return bytes;
    }
}
