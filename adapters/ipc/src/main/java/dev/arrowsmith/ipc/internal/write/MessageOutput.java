package dev.arrowsmith.ipc.internal.write;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Gathers a format's small pieces for an {@link OutputStream}, and passes native buffers through the heap. */
final class MessageOutput {
    private static final int FIRST_CHUNK = 2 << 10;
    private static final int MAX_CHUNK = 256 << 10;

    private final OutputStream out;
    private byte[] chunk = new byte[FIRST_CHUNK];
    private int filled;

    MessageOutput(OutputStream out) {
        this.out = out;
    }

    /** Writes a message from its length on. */
    void write(EncodedMessage message) throws IOException {
        for (MemorySegment piece : message.afterMarker()) {
            write(piece);
        }
    }

    void writeInt(int value) throws IOException {
        write(EncodedMessage.integer(value));
    }

    void write(MemorySegment bytes) throws IOException {
        for (long done = 0; done < bytes.byteSize(); ) {
            if (filled == chunk.length) {
                makeRoom();
            }
            int count = (int) Math.min(chunk.length - filled, bytes.byteSize() - done);
            MemorySegment.copy(bytes, JAVA_BYTE, done, chunk, filled, count);
            filled += count;
            done += count;
        }
    }

    private void makeRoom() throws IOException {
        if (chunk.length < MAX_CHUNK) {
            chunk = Arrays.copyOf(chunk, 2 * chunk.length);
        } else {
            drain();
        }
    }

    void flush() throws IOException {
        drain();
        out.flush();
    }

    private void drain() throws IOException {
        out.write(chunk, 0, filled);
        filled = 0;
    }
}
