package dev.arrowsmith.internal.write;

import dev.arrowsmith.internal.abi.ArraySpec;

/** Builds an array of the null type, which has no buffers. */
final class NullColumn extends OutputColumn {
    NullColumn(Slot slot) {
        super(slot);
    }

    @Override
    public void placeholder(long row) {}

    @Override
    void blank(long row) {}

    @Override
    void reserveValues(long rows) {}

    @Override
    ArraySpec finishValues(long length, long nullCount, long bitmap) {
        return ArraySpec.of(length, length);
    }
}
