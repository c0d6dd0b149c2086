package dev.arrowsmith.ipc;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.requireNonNull;

import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.memory.Owner;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/** A whole input that can be read at any position: an array, or native memory such as a mapped file. */
final class Bytes extends Owner {
    private final MemorySegment segment;
    private final Runnable release;

    Bytes(MemorySegment segment, Runnable release) {
        this.segment = segment;
        this.release = release;
    }

    static Bytes of(byte[] array) {
        return new Bytes(MemorySegment.ofArray(array), () -> {});
    }

    /** Returns false for a pipe, or an entry of a zip file. */
    static boolean canMap(Path path) {
        return requireNonNull(path, "path").getFileSystem().equals(FileSystems.getDefault())
                && Files.isRegularFile(path);
    }

    @SuppressWarnings("MustBeClosedChecker") // The last release closes the arena, on any thread.
    static Bytes map(Path path) {
        Arena arena = Arena.ofShared();
        try (FileChannel file = FileChannel.open(path)) {
            return new Bytes(file.map(FileChannel.MapMode.READ_ONLY, 0, file.size(), arena), arena::close);
        } catch (IOException e) {
            arena.close();
            throw Faults.io("read " + path, e);
        }
    }

    long size() {
        return segment.byteSize();
    }

    /** Returns an input for use while the caller holds a reference. */
    Cursor from(long position) {
        return new Cursor(position);
    }

    /** Returns an input that holds a reference of its own until it is closed. */
    Input share() {
        Input input = new Cursor(0) {
            @Override
            public void close() {
                Bytes.this.close();
            }
        };
        retain();
        return input;
    }

    @Override
    protected void dispose() {
        release.run();
    }

    class Cursor implements Input {
        private long position;

        private Cursor(long position) {
            this.position = position;
        }

        long position() {
            return position;
        }

        @Override
        public ByteBuffer read(int length) {
            int available = (int) Math.min(length, size() - position);
            Input.requireHeapFor(available);
            byte[] bytes = new byte[available];
            MemorySegment.copy(segment, JAVA_BYTE, position, bytes, 0, available);
            position += available;
            return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
        }

        @Override
        public MemorySegment body(long length, BufferSet owner) {
            MemorySegment body = skip(length);
            if (body.isNative()) {
                owner.borrow(Bytes.this);
                return Memory.ALL.asSlice(body.address(), length);
            }
            return Segments.copy(body, owner);
        }

        MemorySegment skip(long length) {
            if (length > size() - position) {
                throw Faults.truncated("a message's body", length, size() - position);
            }
            position += length;
            return segment.asSlice(position - length, length);
        }

        @Override
        public void close() {}
    }
}
