package dev.arrowsmith.column;

import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.spi.Column;
import org.jspecify.annotations.Nullable;

/** Builds an array of the null type, which has no buffers. */
final class NullBuilder extends ColumnBuilder {
    NullBuilder(Column column, OpenRows rows, @Nullable ColumnBuilder parent) {
        super(column, rows, parent);
    }

    @Override
    void setValue(int i, Object value) {
        throw wrongType(i, value);
    }

    @Override
    boolean admitsNull() {
        return true;
    }

    @Override
    void store() {}

    @Override
    ArraySpec finish(long length, long nullCount, long bitmap) {
        return ArraySpec.of(length, length);
    }

    @Override
    void digestValue(long row, Digest out) {}
}
