package dev.arrowsmith.column;

import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.schema.Primitive;
import dev.arrowsmith.spi.Column;
import org.jspecify.annotations.Nullable;

/** Builds values of one width, from a block that a subclass holds. */
abstract class FixedWidthBuilder extends ColumnBuilder {
    /** Bytes per value, or 0 for one bit. */
    final int width;

    private @Nullable Buffer values;

    /** Whether the rest of the block is zero, as a blank row must be whatever the block held before. */
    private boolean zeroed;

    FixedWidthBuilder(Column column, OpenRows rows, @Nullable ColumnBuilder parent) {
        super(column, rows, parent);
        this.width = column.field().type().width();
    }

    /** Copies the block's values to a buffer, from a row on. */
    abstract void copyBlock(Buffer buffer, long row);

    abstract void zeroFrom(int i);

    /** Returns the buffer, with room for this many rows. */
    final Buffer values(long length) {
        if (values == null) {
            values = rows.batch.buffers().newBuffer();
        }
        rows.reserve(values, length, width);
        return values;
    }

    /** Adds rows that are not open yet, from an array whose elements have the column's bits. */
    final void addBits(Primitive type, Object array, int length) {
        rows.spill();
        type.copyOut(array, 0, length, values(rows.spilled + length), rows.spilled);
        rows.spilled += length;
    }

    @Override
    void hide(int i) {
        super.hide(i);
        if (!zeroed) {
            zeroFrom(i);
            zeroed = true;
        }
    }

    @Override
    final void keep(int kept) {
        super.keep(kept);
        zeroed = false;
    }

    @Override
    final void store() {
        copyBlock(values(rows.total()), rows.spilled);
        super.store();
    }

    @Override
    ArraySpec finish(long length, long nullCount, long bitmap) {
        Buffer buffer = values(length);
        return ArraySpec.of(
                length, nullCount, bitmap, width == 0 ? Bits.seal(buffer, length) : buffer.seal(length * width));
    }

    @Override
    final void digestValue(long row, Digest out) {
        Buffer buffer = values(row + 1);
        if (width == 0) {
            out.add(buffer.getBoolean(row) ? 1 : 0);
        } else {
            out.add(buffer.segment((row + 1) * width).asSlice(row * width));
        }
    }

    @Override
    void clear() {
        super.clear();
        values = null;
    }
}
