package dev.arrowsmith.ipc;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** An {@link InputStream}, which is read no further than the message that is asked for. */
final class StreamInput implements Input {
    private static final int CHUNK = 64 << 10;
    private static final int GROWTH = 4;

    private final PushbackInputStream in;
    private byte[] chunk = {};

    /** How much may be reserved before its bytes have arrived. It grows with what the sender has really sent. */
    private long credit = 1 << 20;

    StreamInput(InputStream in) {
        this.in = new PushbackInputStream(in, Framing.SIGNATURE_BYTES);
    }

    static StreamInput open(Path path) {
        try {
            return new StreamInput(Files.newInputStream(path));
        } catch (IOException e) {
            throw Faults.io("read " + path, e);
        }
    }

    /** Returns the first bytes, which stay to be read. */
    ByteBuffer peek() {
        try {
            byte[] signature = in.readNBytes(Framing.SIGNATURE_BYTES);
            in.unread(signature);
            return ByteBuffer.wrap(signature);
        } catch (IOException e) {
            throw failed(e);
        }
    }

    @Override
    public ByteBuffer read(int length) {
        Input.requireHeapFor(length);
        try {
            return ByteBuffer.wrap(in.readNBytes(length)).order(LITTLE_ENDIAN);
        } catch (IOException e) {
            throw failed(e);
        }
    }

    @Override
    public MemorySegment body(long length, BufferSet owner) {
        MemorySegment body = readUpTo(length, owner);
        if (body.byteSize() < length) {
            throw Faults.truncated("a message's body", length, body.byteSize());
        }
        return body;
    }

    /** Reads to the end, and closes this. */
    Bytes readAll() {
        try (BufferSet owner = new BufferSet()) {
            Bytes all;
            try (this) {
                all = new Bytes(readUpTo(Long.MAX_VALUE, owner), owner::close);
            }
            owner.retain();
            return all;
        }
    }

    private MemorySegment readUpTo(long length, BufferSet owner) {
        if (chunk.length < Math.min(length, CHUNK)) {
            chunk = new byte[(int) Math.min(length, CHUNK)];
        }
        Buffer buffer = owner.newBuffer();
        long filled = 0;
        while (filled < length) {
            int count = readChunk((int) Math.min(chunk.length, length - filled));
            if (count == 0) {
                break;
            }
            if (filled + count > buffer.capacity()) {
                credit = Math.max(credit, GROWTH * filled);
                buffer.reserve(Math.min(length, credit));
            }
            buffer.putArray(filled, chunk, 0, count, JAVA_BYTE);
            filled += count;
        }
        return Segments.seal(buffer, filled);
    }

    private int readChunk(int length) {
        try {
            return in.readNBytes(chunk, 0, length);
        } catch (IOException e) {
            throw failed(e);
        }
    }

    @Override
    public void close() {
        try {
            in.close();
        } catch (IOException e) {
            throw Faults.io("close the input", e);
        }
    }

    private static UncheckedIOException failed(IOException cause) {
        return Faults.io("read the input", cause);
    }
}
