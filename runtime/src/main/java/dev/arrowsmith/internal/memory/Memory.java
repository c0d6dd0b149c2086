package dev.arrowsmith.internal.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;

/** Unsized access to the address space, for the ABI structs and for buffers that check their own bounds. */
public final class Memory {
    /** The whole address space. As a constant, it lets the JIT fold its own checks away. */
    public static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    /** The alignment and padding of every buffer. */
    public static final int ALIGNMENT = 64;

    /**
     * The JDK allocates at the first call of a method handle, and again when it specializes one after 127 calls. A handle
     * that a release needs is called this often beforehand, so that it works on a full heap.
     */
    public static final int CALLS_TO_LINK = 130;

    /** Up to here a loop beats the JDK's fill, which calls into the VM. */
    private static final int SHORT_FILL = 256;

    private Memory() {}

    public static long getLong(long address) {
        return ALL.get(JAVA_LONG_UNALIGNED, address);
    }

    public static void putLong(long address, long value) {
        ALL.set(JAVA_LONG_UNALIGNED, address, value);
    }

    public static void copy(long from, long to, long bytes) {
        MemorySegment.copy(ALL, from, ALL, to, bytes);
    }

    public static void copy(byte[] from, long to) {
        MemorySegment.copy(from, 0, ALL, JAVA_BYTE, to, from.length);
    }

    public static void fill(long address, long bytes, int value) {
        if (bytes < Long.BYTES || bytes > SHORT_FILL) {
            ALL.asSlice(address, bytes).fill((byte) value);
            return;
        }
        long word = (value & 0xFF) * 0x0101_0101_0101_0101L;
        for (int offset = 0; offset < (int) bytes - Long.BYTES; offset += Long.BYTES) {
            putLong(address + offset, word);
        }
        putLong(address + bytes - Long.BYTES, word);
    }

    public static byte[] bytes(long address, int length) {
        byte[] bytes = new byte[length];
        MemorySegment.copy(ALL, JAVA_BYTE, address, bytes, 0, length);
        return bytes;
    }

    /** Returns the bytes before a NUL, or the first {@code limit}. It never reads past the NUL, as a wide load would. */
    public static byte[] cString(long address, int limit) {
        int length = 0;
        while (length < limit && ALL.get(JAVA_BYTE, address + length) != 0) {
            length++;
        }
        return bytes(address, length);
    }

    /** Returns whether {@code bytes} at an address could be mapped at all. The first page never is. */
    public static boolean isPlausible(long address, long bytes) {
        return address >= 4096 && bytes >= 0 && bytes <= Allocator.MAX_BYTES && bytes < Long.MAX_VALUE - address;
    }

    public static long padded(long bytes) {
        return (bytes + ALIGNMENT - 1) & -ALIGNMENT;
    }
}
