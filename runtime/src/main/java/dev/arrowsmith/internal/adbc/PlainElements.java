package dev.arrowsmith.internal.adbc;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.data.NativeData;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.stream.Concatenation;
import dev.arrowsmith.internal.write.BytesColumn;
import dev.arrowsmith.internal.write.OutputColumn;
import dev.arrowsmith.internal.write.Slot;
import java.util.Arrays;
import java.util.List;

/**
 * Turns lists of dictionary-encoded text into lists of plain text. DuckDB fails on such lists when all are empty, and
 * stores their indices when their size is fixed.
 */
public final class PlainElements {
    private PlainElements() {}

    /** Returns the field of the data that {@link #of(ArrowData)} returns. */
    public static ArrowField of(ArrowField field) {
        return plain((Field) field);
    }

    /** Takes data over and copies it, so it is for data whose field would change. */
    public static ArrowData of(ArrowData data) {
        try (ImportedArray source = NativeData.takeOver(data);
                BufferSet buffers = new BufferSet()) {
            Field field = source.field();
            ArraySpec copy = Concatenation.copyOf(source.open(), buffers);
            try (ImportedArray copied = ImportedArray.of(field, copy, buffers)) {
                return NativeData.export(plain(field), decode(copied.open(), copy, buffers), buffers);
            }
        }
    }

    private static boolean hasEncodedText(Field field) {
        Field values = field.type().isList() ? field.fields().getFirst().dictionary() : null;
        return values != null && values.type().family() == Family.TEXT;
    }

    private static Field plain(Field field) {
        List<Field> children = field.fields().stream()
                .map(child -> hasEncodedText(field)
                        ? Field.of("U").named(child.name()).withNullable(true)
                        : plain(child))
                .toList();
        return children.equals(field.fields()) ? field : field.withChildren(children);
    }

    private static ArraySpec decode(ArrayNode node, ArraySpec spec, BufferSet buffers) {
        ArraySpec[] children = new ArraySpec[node.field().fields().size()];
        Arrays.setAll(
                children,
                i -> hasEncodedText(node.field())
                        ? text(node.child(i), buffers)
                        : decode(node.child(i), spec.child(i), buffers));
        return spec.withChildren(children);
    }

    private static ArraySpec text(ArrayNode indices, BufferSet buffers) {
        BytesColumn sink = (BytesColumn)
                OutputColumn.of(Field.of("Z"), Slot.root(buffers, 0).member("", true));
        sink.reserve(indices.length());
        for (long row = 0; row < indices.length(); row++) {
            if (indices.isNull(row)) {
                sink.setNull(row);
            } else {
                sink.setBytes(row, indices.values().byteArray(indices.valueIndex(row)));
            }
        }
        return sink.finish(indices.length());
    }
}
