package dev.arrowsmith.internal.view;

import dev.arrowsmith.column.LongBuilder;
import dev.arrowsmith.column.RootBuilder;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.spi.Column;

/** Stands in for a column that the producer lacks. */
public final class MissingColumn {
    private MissingColumn() {}

    /** Returns the column's value for that case as one run, or else nulls. */
    static ImportedArray of(Column column, String name, long length) {
        Object value = column.missingValue();
        if (value == null || length == 0) {
            return nulls(name, length);
        }
        try (RootBuilder single = new RootBuilder(column, null)) {
            int i = single.next();
            if (single.column() instanceof LongBuilder integers) {
                // The processor has checked its range, and a kind of the same width keeps its bits.
                integers.setBits(
                        i, value instanceof Character letter ? letter.charValue() : ((Number) value).longValue());
            } else {
                single.column().set(i, value);
            }
            return single.finish((values, buffers) -> {
                Buffer end = buffers.newBuffer(1, Long.BYTES);
                end.putLong(0, length);
                ArraySpec run =
                        ArraySpec.of(length, 0).withChildren(ArraySpec.of(1, 0, 0, end.seal(Long.BYTES)), values);
                return ImportedArray.of(
                        Field.of("+r", Field.of("l"), column.field().named("")).named(name), run, buffers);
            });
        }
    }

    public static ImportedArray nulls(String name, long length) {
        try (BufferSet none = new BufferSet()) {
            return ImportedArray.of(Field.of("n").named(name).withNullable(true), ArraySpec.of(length, length), none);
        }
    }
}
