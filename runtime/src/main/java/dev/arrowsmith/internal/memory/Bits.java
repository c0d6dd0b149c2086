package dev.arrowsmith.internal.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;

/** Bitmaps, least significant bit first. */
public final class Bits {
    private Bits() {}

    public static long bytesFor(long bits) {
        return (bits + 7) >>> 3;
    }

    public static boolean get(MemorySegment bitmap, long index) {
        return bit(bitmap, index) != 0;
    }

    /** Returns a bit as 0 or 1. */
    public static int bit(MemorySegment bitmap, long index) {
        return bitmap.get(JAVA_BYTE, index >> 3) >> (index & 7) & 1;
    }

    /** Counts the set bits in a range. */
    public static long count(MemorySegment bitmap, long from, long length) {
        long end = from + length;
        long count = 0;
        long i = from;
        for (; i < end && (i & 7) != 0; i++) {
            count += bit(bitmap, i);
        }
        for (; end - i >= Long.SIZE; i += Long.SIZE) {
            count += Long.bitCount(bitmap.get(JAVA_LONG_UNALIGNED, i >> 3));
        }
        for (; i < end; i++) {
            count += bit(bitmap, i);
        }
        return count;
    }

    private static void set(MemorySegment bitmap, long index, boolean value) {
        int bit = 1 << (index & 7);
        byte old = bitmap.get(JAVA_BYTE, index >> 3);
        bitmap.set(JAVA_BYTE, index >> 3, (byte) (value ? old | bit : old & ~bit));
    }

    public static void fill(MemorySegment bitmap, long from, long count, boolean value) {
        long end = from + count;
        long index = from;
        for (; index < end && (index & 7) != 0; index++) {
            set(bitmap, index, value);
        }
        if (end - index >= Byte.SIZE) {
            bitmap.asSlice(index >> 3, (end - index) >> 3).fill((byte) (value ? -1 : 0));
            index = end & -Byte.SIZE;
        }
        for (; index < end; index++) {
            set(bitmap, index, value);
        }
    }

    /** Copies bits in rising order, so that within one bitmap they may move down. */
    public static void copy(MemorySegment source, long from, MemorySegment target, long to, long count) {
        long i = 0;
        for (; i < count && ((to + i) & 7) != 0; i++) {
            set(target, to + i, get(source, from + i));
        }
        int shift = (int) (from + i) & 7;
        for (; count - i >= Long.SIZE + Byte.SIZE; i += Long.SIZE) {
            long at = (from + i) >> 3;
            long low = source.get(JAVA_LONG_UNALIGNED, at) >>> shift;
            long high = (long) source.get(JAVA_BYTE, at + Long.BYTES) << 1 << (Long.SIZE - 1 - shift);
            target.set(JAVA_LONG_UNALIGNED, (to + i) >> 3, low | high);
        }
        for (; count - i >= Short.SIZE; i += Byte.SIZE) {
            int bits = source.get(JAVA_SHORT_UNALIGNED, (from + i) >> 3) >> ((from + i) & 7);
            target.set(JAVA_BYTE, (to + i) >> 3, (byte) bits);
        }
        for (; i < count; i++) {
            set(target, to + i, get(source, from + i));
        }
    }

    /** Clears each bit of a bitmap that is clear in another, which has at least as many bytes. */
    public static void and(MemorySegment bitmap, MemorySegment other) {
        long at = 0;
        for (; bitmap.byteSize() - at >= Long.BYTES; at += Long.BYTES) {
            bitmap.set(
                    JAVA_LONG_UNALIGNED, at, bitmap.get(JAVA_LONG_UNALIGNED, at) & other.get(JAVA_LONG_UNALIGNED, at));
        }
        for (; at < bitmap.byteSize(); at++) {
            bitmap.set(JAVA_BYTE, at, (byte) (bitmap.get(JAVA_BYTE, at) & other.get(JAVA_BYTE, at)));
        }
    }

    /** Returns the first index from {@code from} on whose bit has a value, or else {@code end}. */
    public static long find(MemorySegment bitmap, long from, long end, boolean value) {
        long index = from;
        for (; end - index >= Long.SIZE; index = (index & -Byte.SIZE) + Long.SIZE) {
            long word = bitmap.get(JAVA_LONG_UNALIGNED, index >> 3);
            long matches = (value ? word : ~word) >>> (index & 7);
            if (matches != 0) {
                return index + Long.numberOfTrailingZeros(matches);
            }
        }
        while (index < end && get(bitmap, index) != value) {
            index++;
        }
        return index;
    }

    /** Writes {@code count} values from bit {@code to} on, with no branch for each bit. */
    public static void pack(boolean[] values, int from, int count, Buffer bitmap, long to) {
        int i = 0;
        for (; i < count && ((to + i) & 63) != 0; i++) {
            bitmap.putBoolean(to + i, values[from + i]);
        }
        for (; i < count - 63; i += 64) {
            long word = 0;
            for (int shift = 0; shift < 64; shift += 8) {
                word |= (long) packByte(values, from + i + shift) << shift;
            }
            bitmap.putLong((to + i) >> 6, word);
        }
        for (; i < count; i++) {
            bitmap.putBoolean(to + i, values[from + i]);
        }
    }

    /** Returns the eight values from {@code at} on as the low bits. */
    public static int packByte(boolean[] values, int at) {
        int low = bit(values[at]) + 2 * bit(values[at + 1]) + 4 * (bit(values[at + 2]) + 2 * bit(values[at + 3]));
        int high = bit(values[at + 4]) + 2 * bit(values[at + 5]) + 4 * (bit(values[at + 6]) + 2 * bit(values[at + 7]));
        return low + 16 * high;
    }

    /** Reads {@code count} bits from bit {@code from} on into {@code values}, starting at {@code at}. */
    public static void unpack(MemorySegment bitmap, long from, boolean[] values, int at, int count) {
        int i = 0;
        for (; i < count && ((from + i) & 7) != 0; i++) {
            values[at + i] = get(bitmap, from + i);
        }
        for (; i < count - 63; i += 64) {
            long word = bitmap.get(JAVA_LONG_UNALIGNED, (from + i) >> 3);
            for (int shift = 0; shift < 64; shift += 8) {
                System.arraycopy(Unpacked.BYTES, ((int) (word >> shift) & 0xFF) * 8, values, at + i + shift, 8);
            }
        }
        for (; i < count; i++) {
            values[at + i] = get(bitmap, from + i);
        }
    }

    /** Seals a bitmap of {@code length} bits, with zeros after the last, and returns its address. */
    public static long seal(Buffer bitmap, long length) {
        for (long i = length; (i & 7) != 0; i++) {
            bitmap.putBoolean(i, false);
        }
        return bitmap.seal(bytesFor(length));
    }

    private static int bit(boolean value) {
        return value ? 1 : 0;
    }

    /** The eight booleans of each byte. */
    private static final class Unpacked {
        static final boolean[] BYTES = new boolean[256 * 8];

        static {
            for (int i = 0; i < BYTES.length; i++) {
                BYTES[i] = ((i / 8) >> (i % 8) & 1) != 0;
            }
        }
    }
}
