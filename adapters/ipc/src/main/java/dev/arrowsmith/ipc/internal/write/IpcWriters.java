package dev.arrowsmith.ipc.internal.write;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.sink.Destination;
import dev.arrowsmith.internal.stream.NativeStream;
import dev.arrowsmith.ipc.internal.compress.BufferCompression;
import dev.arrowsmith.ipc.internal.format.Framing;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Drains a stream of record batches. Each method takes it over, on success and on failure. */
public final class IpcWriters {
    /** Opens the destination for a schema. */
    public interface Opener {
        Destination open(Field field) throws IOException;
    }

    private IpcWriters() {}

    /** Returns the number of rows. The destination is finished only once the source has closed with no failure. */
    public static long write(ArrowStream rows, Opener opener) throws IOException {
        Destination destination = null;
        try {
            long count = 0;
            try (NativeStream source = NativeStream.takeOver(rows)) {
                destination = opener.open(source.field());
                for (ImportedArray batch = source.lendNext(); batch != null; batch = source.lendNext()) {
                    destination.write(batch);
                    count += batch.length();
                }
            }
            destination.finish();
            return count;
        } catch (Throwable e) {
            Failures.closeAfter(e, destination == null ? null : destination::abort);
            throw e;
        }
    }

    public static InputStream asInputStream(ArrowStream rows) {
        NativeStream source = NativeStream.takeOver(rows);
        try {
            return new EncodingInputStream(new PulledMessages(source, BufferCompression.NONE));
        } catch (Throwable e) {
            Failures.closeAfter(e, source);
            throw e;
        }
    }

    /** Keeps the messages until their size is known, so that each byte is copied once. */
    public static byte[] toBytes(ArrowStream rows, BufferCompression compression) {
        List<EncodedMessage> all = new ArrayList<>();
        try (NativeStream source = NativeStream.takeOver(rows);
                PulledMessages messages = new PulledMessages(source, compression)) {
            long size = 2 * Integer.BYTES;
            for (EncodedMessage message = messages.next(); message != null; message = messages.next()) {
                all.add(message);
                size += message.framedLength();
                if (size > Limits.JAVA_LENGTH || !Limits.fitsHeap((double) size)) {
                    throw new ArrowException(
                            Code.ALLOC,
                            "The stream has " + size
                                    + " bytes or more, too many for an array. Write it to an OutputStream");
                }
            }
            ByteBuffer bytes = ByteBuffer.allocate((int) size).order(LITTLE_ENDIAN);
            all.forEach(message -> put(message, bytes));
            return bytes.putInt(Framing.MARKER).array();
        } finally {
            all.forEach(EncodedMessage::close);
        }
    }

    private static void put(EncodedMessage message, ByteBuffer bytes) {
        bytes.putInt(Framing.MARKER).putInt(message.metadata().remaining()).put(message.metadata());
        for (MemorySegment buffer : message.buffers()) {
            MemorySegment.copy(buffer, JAVA_BYTE, 0, bytes.array(), bytes.arrayOffset() + bytes.position(), (int)
                    buffer.byteSize());
            bytes.position(bytes.position() + (int) Framing.padded(buffer.byteSize()));
        }
    }
}
