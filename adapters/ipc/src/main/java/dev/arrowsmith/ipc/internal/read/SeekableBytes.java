package dev.arrowsmith.ipc.internal.read;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Owner;
import dev.arrowsmith.internal.memory.Segments;
import dev.arrowsmith.ipc.internal.format.IpcErrors;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** A whole input that can be read at any position, by any thread. */
abstract class SeekableBytes extends Owner {
    abstract long size();

    /** Fills a heap array or native memory with bytes that exist. */
    abstract void copy(long position, MemorySegment target);

    /** Returns bytes that exist, in native memory that {@code owner} keeps alive. */
    MemorySegment slice(long position, long length, BufferSet owner) {
        MemorySegment slice = Segments.allocate(length, owner);
        copy(position, slice);
        return slice;
    }

    /** Returns an input for use while the caller holds a reference. */
    final Cursor from(long position) {
        return new Cursor(position);
    }

    /** Returns an input that holds a reference of its own until it is closed. */
    final MessageInput share() {
        MessageInput input = new Cursor(0) {
            @Override
            public void close() {
                SeekableBytes.this.close();
            }
        };
        retain();
        return input;
    }

    class Cursor implements MessageInput {
        private long position;

        private Cursor(long position) {
            this.position = position;
        }

        long position() {
            return position;
        }

        @Override
        public ByteBuffer peek(int atLeast) {
            return next(PEEK_BYTES);
        }

        @Override
        public ByteBuffer read(int length) {
            ByteBuffer bytes = next(length);
            position += bytes.limit();
            return bytes;
        }

        private ByteBuffer next(int length) {
            int available = (int) Math.min(length, size() - position);
            MessageInput.requireHeapFor(available);
            byte[] bytes = new byte[available];
            copy(position, MemorySegment.ofArray(bytes));
            return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
        }

        @Override
        public MemorySegment body(long length, BufferSet owner) {
            return slice(skip(length), length, owner);
        }

        /** Passes a body, and returns where it starts. */
        long skip(long length) {
            if (length > size() - position) {
                throw IpcErrors.truncated("a message's body", length, size() - position);
            }
            position += length;
            return position - length;
        }

        @Override
        public void close() {}
    }
}
