package dev.arrowsmith.internal.write;

import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.memory.Buffer;

/** Builds an array of fixed-width values. */
abstract class FixedColumn extends OutputColumn {
    final Buffer values;

    /** Bytes per value, or 0 for one bit. */
    final int width;

    FixedColumn(Slot slot, int width) {
        super(slot);
        this.values = slot.buffers().newBuffer();
        this.width = width;
    }

    @Override
    final void blank(long row) {
        if (width == 0) {
            values.putBoolean(row, false);
        } else if (width <= Long.BYTES) {
            values.putInteger(row, width, 0);
        } else {
            values.fill(row * width, width, 0);
        }
    }

    @Override
    final void reserveValues(long rows) {
        if (width == 0) {
            values.reserve(Bits.bytesFor(rows));
        } else {
            values.reserve(rows, width);
        }
    }

    @Override
    ArraySpec finishValues(long length, long nullCount, long bitmap) {
        long address = width == 0 ? Bits.seal(values, length) : values.seal(length * width);
        return ArraySpec.of(length, nullCount, bitmap, address);
    }

    @Override
    public final long fingerprint(long row) {
        return switch (width) {
            case 0 -> values.getBoolean(row) ? 1 : 0;
            case Integer.BYTES -> values.getInt(row);
            case Long.BYTES -> values.getLong(row);
            default -> values.hash(row * width, width);
        };
    }
}
