package dev.arrowsmith.ipc.internal.read;

import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.ipc.internal.format.IpcErrors;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** An array, whose bodies are copied, or native memory such as a mapped file, whose bodies are used in place. */
final class MemoryBytes extends SeekableBytes {
    private final MemorySegment segment;
    private final Runnable release;

    MemoryBytes(MemorySegment segment, Runnable release) {
        this.segment = segment;
        this.release = release;
    }

    static MemoryBytes of(byte[] array) {
        return new MemoryBytes(MemorySegment.ofArray(array), () -> {});
    }

    @SuppressWarnings("MustBeClosedChecker") // The last release closes the arena, on any thread.
    static MemoryBytes map(Path path) {
        Arena arena = Arena.ofShared();
        try (FileChannel file = FileChannel.open(path)) {
            return new MemoryBytes(file.map(FileChannel.MapMode.READ_ONLY, 0, file.size(), arena), arena::close);
        } catch (IOException e) {
            arena.close();
            throw IpcErrors.io("read " + path, e);
        }
    }

    @Override
    long size() {
        return segment.byteSize();
    }

    @Override
    void copy(long position, MemorySegment target) {
        MemorySegment.copy(segment, position, target, 0, target.byteSize());
    }

    @Override
    MemorySegment slice(long position, long length, BufferSet owner) {
        if (!segment.isNative()) {
            return super.slice(position, length, owner);
        }
        owner.borrow(this);
        return Memory.ALL.asSlice(segment.address() + position, length);
    }

    @Override
    protected void dispose() {
        release.run();
    }
}
