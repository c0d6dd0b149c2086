package dev.arrowsmith.parquet.internal.format;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.hardwood.metadata.Encoding;
import dev.hardwood.reader.ParquetReadException;
import java.nio.ByteBuffer;

/**
 * Walks the headers of a page's runs before Hardwood decodes them. A damaged one can claim so many values that their
 * count overflows, and Hardwood then spins for good.
 */
final class RunCheck {
    private static final long MAX_HEADER = Integer.MAX_VALUE / 4;

    private RunCheck() {}

    /** Checks levels that follow their length, as in a page of version 1, and moves past them. */
    static void prefixedLevels(ByteBuffer page, int maxLevel, int entries) {
        if (maxLevel > 0) {
            levels(page, page.order(LITTLE_ENDIAN).getInt(), maxLevel, entries);
        }
    }

    /** Checks levels of a known length, and moves past them. */
    static void levels(ByteBuffer page, int length, int maxLevel, int entries) {
        runs(page.slice(page.position(), length), Integer.SIZE - Integer.numberOfLeadingZeros(maxLevel), entries);
        page.position(page.position() + length);
    }

    static void values(ByteBuffer values, Encoding encoding, int entries) {
        if (encoding == Encoding.RLE) {
            prefixedLevels(values, 1, entries);
        } else if (encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY) {
            runs(values, Byte.toUnsignedInt(values.get()), entries);
        }
    }

    /** A header's lowest bit is set for groups of eight packed values, and clear for one value that repeats. */
    private static void runs(ByteBuffer runs, int bitWidth, int entries) {
        for (long seen = 0; bitWidth > 0 && seen < entries && runs.hasRemaining(); ) {
            long header = header(runs);
            boolean packed = (header & 1) == 1;
            if (header < 0 || header > (packed ? MAX_HEADER : 2L * Integer.MAX_VALUE)) {
                throw new ParquetReadException("A run claims too many values");
            }
            seen += packed ? 8 * (header >> 1) : header >> 1;
            long bytes = packed ? bitWidth * (header >> 1) : Math.ceilDiv(bitWidth, Byte.SIZE);
            runs.position((int) Math.min(runs.limit(), runs.position() + bytes));
        }
    }

    /** Each byte has seven bits, and its sign says whether another follows. Returns -1 if it is too long. */
    private static long header(ByteBuffer runs) {
        long header = 0;
        for (int shift = 0; shift < Long.SIZE - 7; shift += 7) {
            byte next = runs.get();
            header |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return header;
            }
        }
        return -1;
    }
}
