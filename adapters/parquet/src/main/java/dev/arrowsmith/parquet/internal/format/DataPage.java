package dev.arrowsmith.parquet.internal.format;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.hardwood.internal.reader.Page;
import dev.hardwood.metadata.PhysicalType;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A decoded page. It has an entry for each value, each null and each empty list.
 *
 * @param definitions each entry's definition level, or null if all are values
 * @param repetitions each entry's repetition level, or null if each starts a row
 * @param values a primitive array, a {@code byte[][]} or a {@link Coded}, with a place for every entry
 * @param longest a bound on the length of its byte strings
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record DataPage(
        int size, int @Nullable [] definitions, int @Nullable [] repetitions, Object values, int longest) {
    private static final long BYTES_PER_PAGE = 256;
    private static final long BYTES_PER_ENTRY = 12;
    private static final long BYTES_PER_ARRAY = 24;

    /** Byte strings as indices into a dictionary. An entry with no value has -1. */
    public record Coded(int[] indices, byte[] bytes, int[] offsets) {}

    /** Takes the length of the longest entry of the chunk's dictionary. */
    static DataPage of(Page page, int longestCoded) {
        Object values = switch (page) {
            case Page.BooleanPage booleans -> booleans.values();
            case Page.IntPage ints -> ints.values();
            case Page.LongPage longs -> longs.values();
            case Page.FloatPage floats -> floats.values();
            case Page.DoublePage doubles -> doubles.values();
            case Page.ByteArrayPage strings -> strings.values();
            case Page.DictionaryByteArrayPage coded ->
                new Coded(
                        coded.dictIndices(),
                        coded.dictionary().entryBytes(),
                        coded.dictionary().entryOffsets());
        };
        int longest = values instanceof Coded ? longestCoded : longestOf(values);
        return new DataPage(page.size(), page.definitionLevels(), page.repetitionLevels(), values, longest);
    }

    private static int longestOf(Object values) {
        int longest = 0;
        if (values instanceof byte[][] strings) {
            for (byte[] string : strings) {
                longest = Math.max(longest, string == null ? 0 : string.length);
            }
        }
        return longest;
    }

    /** Returns the least and the greatest value of a column's statistics, or null if they are malformed. */
    public static @Nullable DataPage ofBounds(PhysicalType type, byte[] min, byte[] max) {
        ByteBuffer both = ByteBuffer.allocate(min.length + max.length).order(LITTLE_ENDIAN);
        both.put(min).put(max).flip();
        int width = min.length == max.length ? min.length : -1;
        Object values = switch (type) {
            case BOOLEAN -> width == 1 ? new boolean[] {min[0] != 0, max[0] != 0} : null;
            case INT32 -> width == Integer.BYTES ? new int[] {both.getInt(), both.getInt()} : null;
            case INT64 -> width == Long.BYTES ? new long[] {both.getLong(), both.getLong()} : null;
            case FLOAT -> width == Float.BYTES ? new float[] {both.getFloat(), both.getFloat()} : null;
            case DOUBLE -> width == Double.BYTES ? new double[] {both.getDouble(), both.getDouble()} : null;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> new byte[][] {min, max};
            case INT96 -> null;
        };
        return values == null ? null : new DataPage(2, null, null, values, longestOf(values));
    }

    /** Returns about the most heap that it can take, besides its dictionary. */
    long weight() {
        return BYTES_PER_PAGE + size * (BYTES_PER_ENTRY + (values instanceof byte[][] ? BYTES_PER_ARRAY + longest : 0));
    }

    public boolean startsRow(int entry) {
        return repetitions == null || repetitions[entry] == 0;
    }

    public boolean holdsBytes() {
        return values instanceof Coded || values instanceof byte[][];
    }

    /** Returns the length of an entry's byte string, or 0 if it has none. */
    public int bytesAt(int entry) {
        if (values instanceof Coded coded) {
            int index = coded.indices[entry];
            return index < 0 ? 0 : coded.offsets[index + 1] - coded.offsets[index];
        }
        return values instanceof byte[][] strings && strings[entry] != null ? strings[entry].length : 0;
    }
}
