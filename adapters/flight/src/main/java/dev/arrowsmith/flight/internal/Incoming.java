package dev.arrowsmith.flight.internal;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Reclaimer;
import dev.arrowsmith.internal.memory.Segments;
import io.grpc.HasByteBuffer;
import io.grpc.KnownLength;
import io.grpc.Status;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A peer's message. A body is copied once, from the transport's buffers into the memory that its batch will keep. */
final class Incoming implements Message, AutoCloseable {
    private static final int BODY_TAG = BODY << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED;
    private static final int CHUNK = 64 << 10;

    final BufferSet memory = new BufferSet();
    MemorySegment body = Segments.EMPTY;

    /** An interceptor may drop a message on its way to us. */
    private final Reclaimer reclaimer = Reclaimer.watch(this, memory::close);

    private Fields fields = Fields.EMPTY;
    private @Nullable RuntimeException fault;

    private Incoming() {}

    /**
     * Leaves any fault for {@link #fields} to throw. A gRPC server would drop the message, and go on to deliver the next
     * ones and the end.
     */
    static Incoming read(InputStream bytes) {
        Incoming message = new Incoming();
        try {
            // What gRPC inflates has no length yet, but is cut off at its limit on a message.
            message.parse(bytes instanceof KnownLength ? bytes : new ByteArrayInputStream(bytes.readAllBytes()));
        } catch (IOException e) {
            message.fault = Fields.malformed(e);
        } catch (ArrowException e) {
            message.fault = e;
        } catch (RuntimeException | Error e) {
            message.fault = unreadable(e);
        }
        return message;
    }

    private static ArrowException unreadable(Throwable cause) {
        if (Status.fromThrowable(cause).getCode() == Status.Code.RESOURCE_EXHAUSTED) {
            return new ArrowException(Code.ALLOC, "A Flight message inflates past gRPC's limit. " + SIZE_FIX, cause);
        }
        return new ArrowException(
                cause instanceof OutOfMemoryError ? Code.ALLOC : Code.STREAM,
                "A Flight message could not be read",
                cause);
    }

    Fields fields() {
        if (fault != null) {
            throw fault;
        }
        return fields;
    }

    private void parse(InputStream bytes) throws IOException {
        int size = bytes.available();
        CodedInputStream input = CodedInputStream.newInstance(bytes);
        Fields.Builder parsed = Fields.builder();
        for (int tag = input.readTag(); tag != 0; tag = input.readTag()) {
            if (tag != BODY_TAG) {
                parsed.read(tag, input);
                continue;
            }
            int length = input.readRawVarint32();
            int left = size - input.getTotalBytesRead();
            if (body.byteSize() > 0) {
                throw Fields.malformed("it has two bodies");
            }
            if (length < 0 || length > left) {
                throw Fields.malformed("its body claims " + length + " bytes, but only " + left + " follow");
            }
            body = Segments.allocate(length, memory);
            // Only what protobuf has read ahead goes through it.
            byte[] start = input.readRawBytes(Math.min(length, left - bytes.available()));
            body.copyFrom(MemorySegment.ofArray(start));
            fill(body.asSlice(start.length), bytes);
        }
        fields = parsed.build();
    }

    private static void fill(MemorySegment target, InputStream bytes) throws IOException {
        HasByteBuffer direct = bytes instanceof HasByteBuffer buffers && buffers.byteBufferSupported() ? buffers : null;
        for (long done = 0; done < target.byteSize(); ) {
            long left = target.byteSize() - done;
            ByteBuffer buffer = direct == null ? null : direct.getByteBuffer();
            boolean isInPlace = buffer != null && buffer.hasRemaining();
            MemorySegment piece = buffer != null && isInPlace
                    ? MemorySegment.ofBuffer(buffer)
                    : MemorySegment.ofArray(bytes.readNBytes((int) Math.min(left, CHUNK)));
            long count = Math.min(left, piece.byteSize());
            if (count == 0) {
                throw new EOFException("its body is cut short");
            }
            MemorySegment.copy(piece, 0, target, done, count);
            if (isInPlace) {
                bytes.skipNBytes(count);
            }
            done += count;
        }
    }

    @Override
    public void close() {
        try {
            reclaimer.cancel();
            memory.close();
        } finally {
            Reference.reachabilityFence(this);
        }
    }
}
