package dev.arrowsmith.internal.abi;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.internal.memory.Memory;
import java.lang.foreign.MemorySegment;

/**
 * Reads the members of an {@code ArrowArray}.
 *
 * @param space the address space, under the scope that keeps the array alive
 */
public record ArrayStruct(MemorySegment space, long address) {
    // The byte offset of each member.
    public static final int LENGTH = 0;
    public static final int NULL_COUNT = LENGTH + Long.BYTES;
    public static final int OFFSET = NULL_COUNT + Long.BYTES;
    public static final int N_BUFFERS = OFFSET + Long.BYTES;
    public static final int N_CHILDREN = N_BUFFERS + Long.BYTES;
    public static final int BUFFERS = N_CHILDREN + Long.BYTES;
    public static final int CHILDREN = BUFFERS + Long.BYTES;
    public static final int DICTIONARY = CHILDREN + Long.BYTES;
    public static final int RELEASE = DICTIONARY + Long.BYTES;
    public static final int PRIVATE_DATA = RELEASE + Long.BYTES;
    public static final int SIZE = PRIVATE_DATA + Long.BYTES;

    public long length() {
        return at(address + LENGTH);
    }

    public long nullCount() {
        return at(address + NULL_COUNT);
    }

    public long offset() {
        return at(address + OFFSET);
    }

    public long bufferCount() {
        return at(address + N_BUFFERS);
    }

    public long childCount() {
        return at(address + N_CHILDREN);
    }

    /** Returns the address of a buffer, which is NULL also if the table of buffers is. */
    public long buffer(int index) {
        return entry(BUFFERS, index);
    }

    /** Returns a child, whose address is NULL also if the table of children is. */
    public ArrayStruct child(int index) {
        return new ArrayStruct(space, entry(CHILDREN, index));
    }

    public ArrayStruct dictionary() {
        return new ArrayStruct(space, at(address + DICTIONARY));
    }

    public boolean exists() {
        return Memory.isPlausible(address, SIZE);
    }

    public boolean isLive() {
        return at(address + RELEASE) != 0;
    }

    private long entry(int tableMember, int index) {
        long table = at(address + tableMember);
        return Memory.isPlausible(table, (index + 1L) * Long.BYTES) ? at(table + (long) index * Long.BYTES) : 0;
    }

    private long at(long where) {
        return space.get(JAVA_LONG_UNALIGNED, where);
    }
}
