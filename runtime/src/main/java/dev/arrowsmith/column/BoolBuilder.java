package dev.arrowsmith.column;

import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.schema.Primitive;
import dev.arrowsmith.spi.Column;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Sets the values of a boolean column. */
public final class BoolBuilder extends PrimitiveBuilder {
    private boolean[] block = {};

    private BoolBuilder(Column column, OpenRows rows, @Nullable ColumnBuilder parent) {
        super(column, rows, parent);
    }

    static ColumnBuilder of(Column column, OpenRows rows, @Nullable ColumnBuilder parent) {
        return new BoolBuilder(column, rows, parent);
    }

    /** Sets a row. */
    public void set(int i, boolean value) {
        requireUnset(i);
        block[i] = value;
        size = i + 1;
    }

    @Override
    void setValue(int i, Object value) {
        if (!(value instanceof Boolean flag)) {
            throw wrongType(i, value);
        }
        set(i, flag.booleanValue());
    }

    @Override
    void addArray(Primitive type, Object array, int length) {
        if (type == Primitive.BOOLEAN) {
            addBits(type, array, length);
        } else {
            addEach(type, array, length);
        }
    }

    @Override
    void resize(int capacity) {
        super.resize(capacity);
        block = Arrays.copyOf(block, capacity);
    }

    @Override
    void zeroFrom(int i) {
        Arrays.fill(block, i, block.length, false);
    }

    @Override
    void copyBlock(Buffer buffer, long row) {
        Bits.pack(block, 0, size, buffer, row);
    }
}
