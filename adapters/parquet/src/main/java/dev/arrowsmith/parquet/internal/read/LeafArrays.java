package dev.arrowsmith.parquet.internal.read;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.TextScan;
import dev.arrowsmith.internal.schema.Utf8;
import dev.arrowsmith.parquet.internal.array.ExactValues;
import dev.arrowsmith.parquet.internal.array.Sealed;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Turns a block's physical values into the buffers of its Arrow type. */
final class LeafArrays {
    private static final int INT96_BYTES = 12;
    private static final int INTERVAL_BYTES = 16;

    private LeafArrays() {}

    /** Returns an array with no validity yet. */
    static ArraySpec of(LeafBlock block, BufferSet buffers) {
        DataType type = block.column.plain().type();
        int count = block.count;
        if (type.layout() == Layout.NULL) {
            return Sealed.nulls(count);
        }
        if (type.layout() == Layout.VARIABLE) {
            return variable(block, type, buffers);
        }
        long values = switch (block.values) {
            case boolean[] bits -> Sealed.bits(bits, count, buffers);
            case float[] floats -> Sealed.array(floats, count, JAVA_FLOAT_UNALIGNED, buffers);
            case double[] doubles -> Sealed.array(doubles, count, JAVA_DOUBLE_UNALIGNED, buffers);
            case int[] ints -> ints(block, ints, type, buffers);
            case long[] longs -> longs(block, longs, type, buffers);
            default -> fixed(block, (byte[]) block.values, type, buffers);
        };
        return ArraySpec.of(count, 0, 0, values);
    }

    private static ArraySpec variable(LeafBlock block, DataType type, BufferSet buffers) {
        if (block.schema.logicalType() instanceof LogicalType.DecimalType) {
            throw tooWide(block);
        }
        byte[] bytes = (byte[]) block.values;
        int[] offsets = block.offsets;
        int size = offsets[block.count];
        Buffer data = buffers.newBuffer(size, 1);
        data.putArray(0, bytes, 0, size, JAVA_BYTE);
        if (type.family() == Family.TEXT
                && !TextScan.coversRows(data.segment(size), i -> offsets[(int) i], 0, block.count)) {
            for (int i = 0; i < block.count; i++) {
                Utf8.decode(Arrays.copyOfRange(bytes, offsets[i], offsets[i + 1]), block, i);
            }
        }
        return ArraySpec.of(
                block.count, 0, 0, Sealed.integers(offsets, block.count + 1, type.width(), buffers), data.seal(size));
    }

    private static long ints(LeafBlock block, int[] values, DataType type, BufferSet buffers) {
        if (type.width() > Long.BYTES) {
            return longs(
                    block, Arrays.stream(values, 0, block.count).asLongStream().toArray(), type, buffers);
        }
        if (type.family() == Family.DATE
                && requireNonNull(block.column.leaf()).spark().julian()) {
            SparkTimes.rebaseDates(values, block);
        }
        int unused = Integer.SIZE - Byte.SIZE * type.width();
        for (int i = 0; unused > 0 && i < block.count; i++) {
            int high = values[i] << unused;
            // Some writers extend the sign of an unsigned number too.
            if (values[i] != high >> unused && !(type.isUnsigned() && values[i] == high >>> unused)) {
                throw outOfRange(block, i, values[i]);
            }
        }
        return Sealed.integers(values, block.count, type.width(), buffers);
    }

    private static long longs(LeafBlock block, long[] values, DataType type, BufferSet buffers) {
        int count = block.count;
        if (type.width() > Long.BYTES) {
            int words = type.width() / Long.BYTES;
            long[] wide = new long[count * words];
            Arrays.setAll(wide, i -> i % words == 0 ? values[i / words] : values[i / words] >> 63);
            return Sealed.integers(wide, wide.length, Long.BYTES, buffers);
        }
        for (int i = 0; type.width() < Long.BYTES && i < count; i++) {
            if (values[i] != (int) values[i]) {
                throw outOfRange(block, i, values[i]);
            }
        }
        boolean instants =
                type.family() == Family.TIMESTAMP && !type.clock().zone().isEmpty();
        if (instants && requireNonNull(block.column.leaf()).spark().julian()) {
            SparkTimes.rebaseTimestamps(values, block);
        }
        return Sealed.integers(values, count, type.width(), buffers);
    }

    private static long fixed(LeafBlock block, byte[] bytes, DataType type, BufferSet buffers) {
        int count = block.count;
        int[] offsets = block.offsets;
        boolean int96 = block.schema.type() == PhysicalType.INT96;
        for (int i = 0; block.schema.type() != PhysicalType.BYTE_ARRAY && i < count; i++) {
            int length = offsets[i + 1] - offsets[i];
            if (length != 0 && length != (int96 ? INT96_BYTES : block.schema.typeLength())) {
                throw block.error(Code.LAYOUT, i, "found " + length + " bytes, which is not its fixed length");
            }
        }
        if (int96) {
            return Sealed.integers(SparkTimes.ofInt96(bytes, block), count, Long.BYTES, buffers);
        }
        if (block.schema.logicalType() instanceof LogicalType.DecimalType && type.family() != Family.DECIMAL) {
            throw tooWide(block);
        }
        int width = type.width();
        boolean asStored =
                !(block.schema.logicalType() instanceof LogicalType.DecimalType) && type.family() != Family.INTERVAL;
        if (asStored && offsets[count] == count * width) {
            return Sealed.bytes(bytes, count * width, buffers);
        }
        byte[] values = new byte[count * width];
        for (int i = 0; i < count; i++) {
            int length = offsets[i + 1] - offsets[i];
            if (asStored || length == 0) {
                System.arraycopy(bytes, offsets[i], values, i * width, length);
            } else if (type.family() == Family.INTERVAL) {
                putInterval(
                        block,
                        i,
                        ByteBuffer.wrap(bytes, offsets[i], length),
                        ByteBuffer.wrap(values, i * width, INTERVAL_BYTES));
            } else if (!ExactValues.putBigEndian(bytes, offsets[i], length, values, i * width, width)) {
                throw block.error(Code.VALUE, i, "found a decimal of more digits than its type has");
            }
        }
        return Sealed.bytes(values, values.length, buffers);
    }

    /** Parquet's interval has unsigned months, days and milliseconds. */
    private static void putInterval(LeafBlock block, int index, ByteBuffer from, ByteBuffer to) {
        int months = from.order(LITTLE_ENDIAN).getInt();
        int days = from.getInt();
        if (months < 0 || days < 0) {
            throw outOfRange(block, index, Integer.toUnsignedLong(Math.min(months, days)));
        }
        to.order(LITTLE_ENDIAN).putInt(months).putInt(days).putLong(Integer.toUnsignedLong(from.getInt()) * 1_000_000);
    }

    private static ArrowException outOfRange(LeafBlock block, int index, long value) {
        return block.error(
                Code.VALUE,
                index,
                "found " + value + ", which " + FieldText.brief(block.column.plain()) + " cannot hold");
    }

    private static ArrowException tooWide(LeafBlock block) {
        return block.error(
                Code.TYPE, "it is " + block.schema.logicalType() + ", but Arrow holds at most 76 digits. Leave it out");
    }
}
