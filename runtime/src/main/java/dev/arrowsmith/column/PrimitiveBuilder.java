package dev.arrowsmith.column;

import dev.arrowsmith.internal.schema.Primitive;
import dev.arrowsmith.spi.Column;
import org.jspecify.annotations.Nullable;

/** Builds values that Java has primitives for, and so also takes their arrays. */
abstract class PrimitiveBuilder extends FixedWidthBuilder {
    PrimitiveBuilder(Column column, OpenRows rows, @Nullable ColumnBuilder parent) {
        super(column, rows, parent);
    }

    /** Adds an array's elements as rows that are not open yet. */
    abstract void addArray(Primitive type, Object array, int length);

    /** Adds them one by one, by the rules for their boxes. */
    final void addEach(Primitive type, Object array, int length) {
        for (int k = 0; k < length; k++) {
            setValue(rows.next(), type.box(type.bitsAt(array, k)));
        }
    }

    @Override
    final void requireUnset(int i) {
        catchUp(i);
        open(i);
    }

    @Override
    final void hide(int i) {
        catchUp(i);
        super.hide(i);
    }

    @Override
    final void padTo(int length) {
        catchUp(length);
        super.padTo(length);
    }

    /** A number that is set in order is only stored, so the size lags behind until it is needed. */
    private void catchUp(int length) {
        if (inOrder && size < length) {
            size = length;
        }
    }
}
