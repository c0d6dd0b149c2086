package dev.arrowsmith.ipc.internal.read;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Segments;
import dev.arrowsmith.ipc.internal.format.IpcErrors;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** An {@link InputStream}, which is waited for no longer than the message that is asked for needs. */
final class StreamInput implements MessageInput {
    private static final int CHUNK = 64 << 10;
    private static final int GROWTH = 4;

    private final CancellableInput source;
    private final PushbackInputStream in;
    private final boolean borrowed;
    private byte[] chunk = {};

    /** How much may be reserved before its bytes have arrived. It grows with what the sender has really sent. */
    private long credit = 1 << 20;

    private StreamInput(InputStream source, boolean borrowed) {
        this.source = new CancellableInput(source);
        this.in = new PushbackInputStream(this.source, PEEK_BYTES);
        this.borrowed = borrowed;
    }

    static StreamInput of(InputStream source) {
        return new StreamInput(source, /* borrowed= */ false);
    }

    /** Takes the bytes of one stream, and leaves the rest of the input to its owner. */
    static StreamInput borrow(InputStream source) {
        return new StreamInput(source, /* borrowed= */ true);
    }

    static StreamInput open(Path path) {
        try {
            return of(Files.newInputStream(path));
        } catch (IOException e) {
            throw IpcErrors.io("read " + path, e);
        }
    }

    @Override
    public ByteBuffer peek(int atLeast) {
        try {
            byte[] bytes = new byte[PEEK_BYTES];
            int count = in.readNBytes(bytes, 0, atLeast);
            if (atLeast > 1) {
                count += in.readNBytes(bytes, count, Math.min(PEEK_BYTES - count, in.available()));
            }
            in.unread(bytes, 0, count);
            return ByteBuffer.wrap(bytes, 0, count).order(LITTLE_ENDIAN);
        } catch (IOException e) {
            throw failed(e);
        }
    }

    @Override
    public ByteBuffer read(int length) {
        MessageInput.requireHeapFor(length);
        try {
            return ByteBuffer.wrap(in.readNBytes(length)).order(LITTLE_ENDIAN);
        } catch (IOException e) {
            throw failed(e);
        }
    }

    @Override
    public boolean endsAtMarker() {
        return borrowed;
    }

    @Override
    public void cancel() {
        source.cancel();
    }

    @Override
    public MemorySegment body(long length, BufferSet owner) {
        MemorySegment body = readUpTo(length, owner);
        if (body.byteSize() < length) {
            throw IpcErrors.truncated("a message's body", length, body.byteSize());
        }
        return body;
    }

    /** Reads to the end, and closes this. */
    SeekableBytes readAll() {
        try (BufferSet owner = new BufferSet()) {
            SeekableBytes all;
            try (this) {
                all = new MemoryBytes(readUpTo(Long.MAX_VALUE, owner), owner::close);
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
            if (!borrowed) {
                in.close();
            }
        } catch (IOException e) {
            throw IpcErrors.io("close the input", e);
        }
    }

    private static UncheckedIOException failed(IOException cause) {
        return IpcErrors.io("read the input", cause);
    }
}
