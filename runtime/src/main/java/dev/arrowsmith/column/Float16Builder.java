package dev.arrowsmith.column;

import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.schema.Kind;
import dev.arrowsmith.internal.schema.Primitive;
import dev.arrowsmith.spi.Column;
import java.lang.foreign.MemorySegment;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds half-precision numbers, which Java has no type for. */
final class Float16Builder extends DoubleBuilder {
    private static final int ARRAY_BLOCK = 1024;

    private final boolean rounds;
    private short[] block = {};
    private @Nullable HalfBlock halves;

    private Float16Builder(Column column, OpenRows rows, @Nullable ColumnBuilder parent) {
        super(column, rows, parent, Kind.FLOAT16);
        this.rounds = column.roundingMode() != RoundingMode.UNNECESSARY;
    }

    static ColumnBuilder of(Column column, OpenRows rows, @Nullable ColumnBuilder parent) {
        return new Float16Builder(column, rows, parent);
    }

    @Override
    public void set(int i, double value) {
        requireUnset(i);
        if ((float) value != value && !Double.isNaN(value)) {
            throw inexact(i, value, "Choose FLOAT64");
        }
        setFloat(i, (float) value);
    }

    @Override
    public void setFloat(int i, float value) {
        requireUnset(i);
        block[i] = checkedHalf(i, value);
        size = i + 1;
    }

    private short checkedHalf(int i, float value) {
        short half = Float.floatToFloat16(value);
        float stored = Float.float16ToFloat(half);
        if (Float.isFinite(value) && stored != value && (!rounds || Float.isInfinite(stored))) {
            throw inexact(
                    i,
                    value,
                    Float.isInfinite(stored) ? "Choose FLOAT32" : "Set rounding = HALF_EVEN, or choose FLOAT32");
        }
        return half;
    }

    /** Only a part in doubt is checked value by value, by indices that lie before the block. */
    @Override
    void addArray(Primitive type, Object array, int length) {
        if (!(array instanceof float[] floats)) {
            addEach(type, array, length);
            return;
        }
        for (int from = 0, count; from < length; from += count) {
            count = Math.min(ARRAY_BLOCK, length - from);
            if (halves == null || halves.capacity() < count) {
                halves = new HalfBlock(count);
            }
            addBits(Primitive.SHORT, halves.convert(floats, from, count), count);
            if (!(rounds ? HalfBlock.areFinite(latest(count)) : halves.restores(floats, from))) {
                for (int k = 0; k < count; k++) {
                    checkedHalf(k - count, floats[from + k]);
                }
            }
        }
    }

    private MemorySegment latest(int count) {
        return values(rows.spilled).segment(rows.spilled * width).asSlice((rows.spilled - count) * width);
    }

    @Override
    void resize(int capacity) {
        super.resize(capacity);
        block = Arrays.copyOf(block, capacity);
    }

    @Override
    void zeroFrom(int i) {
        Arrays.fill(block, i, block.length, (short) 0);
    }

    @Override
    void copyBlock(Buffer buffer, long row) {
        Primitive.SHORT.copyOut(block, 0, size, buffer, row);
    }
}
