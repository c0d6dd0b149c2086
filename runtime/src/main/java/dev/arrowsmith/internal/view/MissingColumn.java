package dev.arrowsmith.internal.view;

import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.mapping.ColumnSpec;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import java.util.function.Supplier;

/** Stands in for a column that the producer lacks. */
public final class MissingColumn {
    private MissingColumn() {}

    /** Returns the column's value for that case as one run, or else nulls. */
    static <T> ImportedArray of(ColumnSpec<T> column, String name, long length) {
        Supplier<T> value = column.ifMissing();
        if (value == null || length == 0) {
            return of(name, length);
        }
        try (BufferSet buffers = new BufferSet()) {
            Buffer end = buffers.newBuffer();
            end.reserve(Long.BYTES);
            end.putLong(0, length);
            ArraySpec run = ArraySpec.of(length, 0)
                    .withChildren(
                            ArraySpec.of(1, 0, 0, end.seal(Long.BYTES)),
                            column.mapping().single(value.get(), buffers));
            return ImportedArray.of(
                    Field.of("+r", Field.of("l"), column.mapping().field("")).named(name), run, buffers);
        }
    }

    public static ImportedArray of(String name, long length) {
        try (BufferSet none = new BufferSet()) {
            return ImportedArray.of(Field.of("n").named(name).withNullable(true), ArraySpec.of(length, length), none);
        }
    }
}
