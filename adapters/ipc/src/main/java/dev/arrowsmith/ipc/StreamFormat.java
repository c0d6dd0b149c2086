package dev.arrowsmith.ipc;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.error.Limits;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the stream format. Readers take bytes that stop between two messages for a whole stream, so each message is
 * followed at once by the next one's marker: even a writer that is killed stops inside a message.
 */
final class StreamFormat {
    private StreamFormat() {}

    static long write(Encoder encoder, Output output) throws IOException {
        output.writeInt(Framing.MARKER);
        while (true) {
            try (Outgoing message = next(encoder, output)) {
                if (message == null) {
                    break;
                }
                output.write(message);
            }
            output.writeInt(Framing.MARKER);
            output.flush();
        }
        output.writeInt(0);
        output.flush();
        return encoder.rows();
    }

    private static @Nullable Outgoing next(Encoder encoder, Output output) {
        try {
            return encoder.next();
        } catch (Throwable e) {
            // Some readers take a marker alone for the end, but none a length with nothing after it.
            Failures.closeAfter(e, () -> {
                output.writeInt(Framing.ALIGNMENT);
                output.flush();
            });
            throw e;
        }
    }

    /** Keeps the messages until their size is known, so that each byte is copied once. */
    static byte[] toBytes(Encoder encoder) {
        List<Outgoing> messages = new ArrayList<>();
        try {
            long size = 2 * Integer.BYTES;
            for (Outgoing message = encoder.next(); message != null; message = encoder.next()) {
                messages.add(message);
                size += message.headLength() + message.bodyLength();
                if (size > Limits.JAVA_LENGTH || !Limits.fitsHeap((double) size)) {
                    throw new ArrowException(
                            Code.ALLOC,
                            "The stream has " + size
                                    + " bytes or more, too many for an array. Write it to an OutputStream");
                }
            }
            ByteBuffer bytes = ByteBuffer.allocate((int) size).order(LITTLE_ENDIAN);
            messages.forEach(message -> put(message, bytes));
            return bytes.putInt(Framing.MARKER).array();
        } finally {
            messages.forEach(Outgoing::close);
        }
    }

    private static void put(Outgoing message, ByteBuffer bytes) {
        bytes.putInt(Framing.MARKER).putInt(message.metadata().remaining()).put(message.metadata());
        for (MemorySegment buffer : message.buffers()) {
            MemorySegment.copy(buffer, JAVA_BYTE, 0, bytes.array(), bytes.arrayOffset() + bytes.position(), (int)
                    buffer.byteSize());
            bytes.position(bytes.position() + (int) Framing.padded(buffer.byteSize()));
        }
    }
}
