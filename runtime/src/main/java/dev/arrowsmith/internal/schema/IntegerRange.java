package dev.arrowsmith.internal.schema;

import java.math.BigInteger;

/**
 * The values of an integer kind.
 *
 * @param max the greatest value, which stands for 2^64 - 1 where {@code unsigned64} is set
 */
public record IntegerRange(long min, long max, boolean unsigned64) {
    public static IntegerRange of(Kind kind) {
        int unusedBits = Long.SIZE - kind.width * Byte.SIZE;
        if (kind.numbers == Kind.Numbers.SIGNED) {
            return new IntegerRange(Long.MIN_VALUE >> unusedBits, Long.MAX_VALUE >> unusedBits, false);
        }
        return new IntegerRange(0, unusedBits == 0 ? Long.MAX_VALUE : -1L >>> unusedBits, unusedBits == 0);
    }

    /** Returns whether a signed value lies in the range. */
    public boolean contains(long value) {
        return value >= min && value <= max;
    }

    public boolean contains(IntegerRange other) {
        return other.min >= min && other.max <= max && (unsigned64 || !other.unsigned64);
    }

    public boolean contains(BigInteger value) {
        return value.bitLength() < Long.SIZE
                ? contains(value.longValue())
                : unsigned64 && value.signum() > 0 && value.bitLength() == Long.SIZE;
    }

    @Override
    public String toString() {
        return min + " to " + Long.toUnsignedString(unsigned64 ? -1 : max);
    }
}
