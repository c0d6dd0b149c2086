package dev.arrowsmith.ipc.internal.write;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.Reclaimer;
import dev.arrowsmith.ipc.internal.format.Framing;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The stream format, made as it is read. Like {@link IpcStreamDestination}, it never pauses between two messages. */
final class EncodingInputStream extends InputStream {
    private final Pending pending;
    private final Reclaimer reclaimer;
    private boolean ended;
    private boolean closed;
    private @Nullable Throwable failure;

    EncodingInputStream(PulledMessages messages) {
        pending = new Pending(messages);
        pending.pieces.add(EncodedMessage.integer(Framing.MARKER));
        reclaimer = Reclaimer.watch(this, pending::close);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public synchronized int read(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        if (closed) {
            throw new IOException("Stream closed");
        }
        if (failure != null) {
            throw Failures.unchecked(failure);
        }
        try {
            if (length > 0 && pending.pieces.isEmpty() && !ended) {
                ended = !pending.refill();
            }
            if (closed) {
                throw new IOException("The stream was closed by its own source");
            }
            if (ended) {
                release();
            }
            return length > 0 && pending.pieces.isEmpty() ? -1 : pending.copyTo(bytes, offset, length);
        } catch (Throwable e) {
            failure = e;
            Failures.closeAfter(e, this::release);
            throw e;
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public void close() {
        pending.messages.cancel();
        synchronized (this) {
            closed = true;
            release();
        }
    }

    private void release() {
        reclaimer.cancel();
        pending.close();
    }

    /** The bytes that are made but not yet read. It does not refer to the stream, so that it can outlast it. */
    private static final class Pending {
        final PulledMessages messages;
        final Deque<MemorySegment> pieces = new ArrayDeque<>();
        private @Nullable EncodedMessage current;

        Pending(PulledMessages messages) {
            this.messages = messages;
        }

        /** Returns false if it has added the end marker's length, and no message. */
        boolean refill() {
            closeCurrent();
            current = messages.next();
            if (current == null) {
                pieces.add(EncodedMessage.integer(0));
                return false;
            }
            pieces.addAll(current.afterMarker());
            pieces.add(EncodedMessage.integer(Framing.MARKER));
            return true;
        }

        int copyTo(byte[] bytes, int offset, int length) {
            int done = 0;
            while (done < length && !pieces.isEmpty()) {
                MemorySegment piece = pieces.remove();
                int count = (int) Math.min(length - done, piece.byteSize());
                MemorySegment.copy(piece, JAVA_BYTE, 0, bytes, offset + done, count);
                done += count;
                if (count < piece.byteSize()) {
                    pieces.addFirst(piece.asSlice(count));
                }
            }
            return done;
        }

        private void closeCurrent() {
            if (current != null) {
                current.close();
                current = null;
            }
        }

        void close() {
            try (messages) {
                closeCurrent();
            }
        }
    }
}
