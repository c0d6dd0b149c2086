package dev.arrowsmith.flight.internal;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ipc.internal.write.EncodedMessage;
import io.grpc.Drainable;
import io.grpc.KnownLength;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A message of ours. It reads a batch's buffers in place, and only until {@link #detach}. */
final class Outgoing implements Message {
    /** Arrays and gRPC's frames both end near here. */
    private static final long MAX_BYTES = Integer.MAX_VALUE - 1024;

    private static final int CHUNK = 32 << 10;

    final int size;

    private @Nullable List<MemorySegment> pieces;
    private boolean wasRead;

    private Outgoing(List<MemorySegment> pieces) {
        long bytes = pieces.stream().mapToLong(MemorySegment::byteSize).sum();
        if (bytes > MAX_BYTES) {
            throw new ArrowException(Code.ALLOC, "A row of " + bytes + " bytes is too large for any gRPC message");
        }
        this.size = (int) bytes;
        this.pieces = pieces;
    }

    static Outgoing of(Fields fields) {
        return new Outgoing(List.of(MemorySegment.ofArray(fields.toByteArray())));
    }

    /** Returns the {@code FlightData} that has some fields, and an IPC message. */
    static Outgoing of(Fields fields, EncodedMessage message) {
        List<MemorySegment> pieces = new ArrayList<>();
        pieces.add(MemorySegment.ofArray(fields.toByteArray()));
        pieces.add(prefix(HEADER, message.metadata().remaining()));
        pieces.add(MemorySegment.ofBuffer(message.metadata()));
        if (message.bodyLength() > 0) {
            pieces.add(prefix(BODY, message.bodyLength()));
            pieces.addAll(message.body());
        }
        return new Outgoing(pieces);
    }

    /** Returns what precedes the bytes of a field. */
    private static MemorySegment prefix(int field, long length) {
        byte[] prefix = new byte[CodedOutputStream.computeUInt64Size(field, length)];
        try {
            CodedOutputStream output = CodedOutputStream.newInstance(prefix);
            output.writeTag(field, WireFormat.WIRETYPE_LENGTH_DELIMITED);
            output.writeUInt64NoTag(length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return MemorySegment.ofArray(prefix);
    }

    /**
     * Lets go of the batch. gRPC mostly reads a message as it is sent. If it has put that off, or may yet retry the call,
     * the bytes move to the heap.
     */
    synchronized void detach(boolean mayBeRetried) {
        if (wasRead && !mayBeRetried) {
            pieces = null;
        } else {
            byte[] all = new byte[size];
            copy(0, all, 0, size);
            pieces = List.of(MemorySegment.ofArray(all));
        }
    }

    InputStream open() {
        return new Bytes();
    }

    private synchronized void copy(int position, byte[] target, int offset, int length) {
        if (pieces == null) {
            throw new IllegalStateException("A Flight message was read again after it had been sent");
        }
        long skip = position;
        int done = 0;
        for (int i = 0; done < length; i++) {
            MemorySegment piece = pieces.get(i);
            if (skip < piece.byteSize()) {
                int count = (int) Math.min(length - done, piece.byteSize() - skip);
                MemorySegment.copy(piece, JAVA_BYTE, skip, target, offset + done, count);
                done += count;
            }
            skip = Math.max(0, skip - piece.byteSize());
        }
        wasRead |= position + length == size;
    }

    private final class Bytes extends InputStream implements Drainable, KnownLength {
        private int position;

        @Override
        public int available() {
            return size - position;
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] target, int offset, int length) {
            Objects.checkFromIndexSize(offset, length, target.length);
            int count = Math.min(length, available());
            if (count == 0) {
                return length == 0 ? 0 : -1;
            }
            copy(position, target, offset, count);
            position += count;
            return count;
        }

        @Override
        public int drainTo(OutputStream target) throws IOException {
            int count = available();
            byte[] chunk = new byte[Math.min(count, CHUNK)];
            while (available() > 0) {
                target.write(chunk, 0, read(chunk, 0, chunk.length));
            }
            return count;
        }
    }
}
