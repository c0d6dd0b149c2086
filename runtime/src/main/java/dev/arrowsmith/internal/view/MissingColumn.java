package dev.arrowsmith.internal.view;

import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;

/** Stands in for an optional column that the producer lacks. */
public final class MissingColumn {
    private MissingColumn() {}

    public static Field field(String name) {
        return Field.of("n").named(name).withNullable(true);
    }

    public static ImportedArray of(String name, long length) {
        try (BufferSet none = new BufferSet()) {
            return ImportedArray.of(field(name), ArraySpec.of(length, length), none);
        }
    }
}
