package dev.arrowsmith.internal.text;

import dev.arrowsmith.internal.memory.Allocator;
import dev.arrowsmith.internal.memory.Block;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.memory.Owner;
import java.lang.foreign.MemorySegment;

/** One buffer of a column. */
final class Region extends Owner {
    /** Only a thread that holds a reference may use it. */
    final MemorySegment segment;

    private final Block block;

    private Region(Block block) {
        this.block = block;
        this.segment = Memory.ALL.asSlice(block.address(), block.size());
    }

    /** Returns at least {@code bytes} with arbitrary contents. Unless {@code exact}, it may be many more. */
    static Region allocate(long bytes, boolean exact) {
        Block block = exact ? Allocator.allocateExact(bytes) : Allocator.allocate(bytes);
        try {
            return new Region(block);
        } catch (Throwable e) {
            Allocator.free(block);
            throw e;
        }
    }

    long size() {
        return block.size();
    }

    /** Returns whether this has room for some bytes and their padding, and no more. */
    boolean isJust(long bytes) {
        return size() == Memory.padded(Math.max(bytes, 1));
    }

    /** Zeroes the padding after the first {@code bytes}, and returns the address. */
    long seal(long bytes) {
        segment.asSlice(bytes, Memory.padded(Math.max(bytes, 1)) - bytes).fill((byte) 0);
        return block.address();
    }

    @Override
    protected void dispose() {
        Allocator.free(block);
    }
}
