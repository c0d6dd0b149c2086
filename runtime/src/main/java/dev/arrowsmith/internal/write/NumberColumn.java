package dev.arrowsmith.internal.write;

import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.schema.IntegerRange;
import dev.arrowsmith.internal.schema.Kind;
import dev.arrowsmith.internal.schema.Primitive;
import dev.arrowsmith.spi.Output;
import org.jspecify.annotations.Nullable;

/** Builds an array of booleans, integers or floating-point numbers. */
public final class NumberColumn extends FixedColumn implements Output.Numbers {
    private static final int HALF_BLOCK = 1024;

    private final Kind kind;
    private final Primitive source;
    private final boolean rounds;
    private final long min;
    private final long max;

    private @Nullable HalfBlock halves;

    /** Creates an empty column that takes values of any Java type that its kind holds exactly. */
    public NumberColumn(Slot slot, Kind kind) {
        this(slot, kind, kind.numbers == Kind.Numbers.FLOATING ? Primitive.FLOAT : Primitive.LONG, false);
    }

    /**
     * Creates an empty column for one Java type, whose bits a kind of the same width keeps as they are.
     *
     * @param rounds whether a {@code float} is rounded to {@code FLOAT16}
     */
    public NumberColumn(Slot slot, Kind kind, Primitive source, boolean rounds) {
        super(slot, kind.width);
        this.kind = kind;
        this.source = source;
        this.rounds = rounds;
        IntegerRange range = IntegerRange.of(kind.width == source.kind.width ? source.kind : kind);
        this.min = range.min();
        this.max = range.max();
    }

    @Override
    public void setBoolean(long row, boolean value) {
        values.putBoolean(row, value);
    }

    @Override
    public void setBits(long row, byte value) {
        values.putByte(row, value);
    }

    @Override
    public void setBits(long row, short value) {
        values.putShort(row, value);
    }

    @Override
    public void setBits(long row, int value) {
        values.putInt(row, value);
    }

    @Override
    public void setBits(long row, long value) {
        values.putLong(row, value);
    }

    @Override
    public void setLong(long row, long value) {
        if (value < min || value > max) {
            throw outOfRange(row, value);
        }
        values.putInteger(row, width, value);
    }

    private ArrowException outOfRange(long row, long value) {
        return error(
                Code.VALUE,
                row,
                "found " + value + ", but " + kind + " holds " + IntegerRange.of(kind) + ". Choose a wider kind");
    }

    @Override
    public void setFloat(long row, float value) {
        if (width == Float.BYTES) {
            values.putFloat(row, value);
        } else {
            setHalf(row, value);
        }
    }

    private void setHalf(long row, float value) {
        short half = Float.floatToFloat16(value);
        float stored = Float.float16ToFloat(half);
        if (Float.isFinite(value) && stored != value && (!rounds || Float.isInfinite(stored))) {
            String fix = Float.isInfinite(stored) ? "Choose FLOAT32" : "Set rounding = HALF_EVEN, or choose FLOAT32";
            throw error(Code.VALUE, row, "found " + value + ", which FLOAT16 cannot hold. " + fix);
        }
        values.putShort(row, half);
    }

    @Override
    public void setDouble(long row, double value) {
        values.putDouble(row, value);
    }

    /** Writes a box of the column's Java type. */
    public void setBox(long row, Object box) {
        switch (source) {
            case BOOLEAN -> setBoolean(row, (Boolean) box);
            case CHAR -> setLong(row, (Character) box);
            case FLOAT -> setFloat(row, (Float) box);
            case DOUBLE -> setDouble(row, (Double) box);
            default -> setLong(row, ((Number) box).longValue());
        }
    }

    @Override
    public void setArray(long row, Object array) {
        if (width == source.kind.width) {
            source.copyOut(array, values, row);
        } else if (array instanceof float[] floats) {
            for (int from = 0, count; from < floats.length; from += count) {
                count = Math.min(HALF_BLOCK, floats.length - from);
                setHalves(row + from, floats, from, count);
            }
        } else {
            for (int i = 0, length = source.length(array); i < length; i++) {
                setLong(row + i, source.bitsAt(array, i));
            }
        }
    }

    /** Only a block in doubt is checked value by value. */
    private void setHalves(long row, float[] floats, int from, int count) {
        if (halves == null || halves.capacity() < count) {
            halves = new HalfBlock(count);
        }
        HalfBlock block = halves;
        values.putArray(row, block.convert(floats, from, count), 0, count, JAVA_SHORT_UNALIGNED);
        boolean sound = rounds ? block.isFinite() : block.isExact();
        for (int i = 0; !sound && i < count; i++) {
            setHalf(row + i, floats[from + i]);
        }
    }
}
