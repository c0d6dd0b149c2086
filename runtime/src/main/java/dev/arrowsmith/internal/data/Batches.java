package dev.arrowsmith.internal.data;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.memory.Owner;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.node.Reexport;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Takes several arrays over at once. */
public final class Batches {
    private Batches() {}

    /** Takes every argument over. If one fails, all are closed. */
    public static List<ImportedArray> takeOver(List<ArrowData> arguments) {
        List<ImportedArray> taken = new ArrayList<>(arguments.size());
        try {
            for (ArrowData argument : arguments) {
                taken.add(NativeData.takeOver(argument));
            }
            return taken;
        } catch (Throwable e) {
            for (int i = 0; i < arguments.size(); i++) {
                Failures.closeAfter(e, arguments.get(i));
            }
            Owner.closeAll(taken);
            throw e;
        }
    }

    /** Takes columns over as one record batch. */
    public static ArrowData ofColumns(List<String> names, ArrowData... columns) {
        List<ImportedArray> arrays = takeOver(Arrays.asList(columns));
        try (BufferSet buffers = new BufferSet()) {
            if (names.size() != columns.length) {
                throw new IllegalArgumentException(
                        "There are " + names.size() + " names for " + columns.length + " columns");
            }
            List<Field> fields = new ArrayList<>(columns.length);
            ArraySpec[] specs = new ArraySpec[columns.length];
            long length = 0;
            for (String name : names) {
                ImportedArray array = arrays.get(fields.size());
                Field field = array.field().named(FieldRules.requireCString(name, "name"));
                ArrayNode column = array.open(Memory.ALL, field, 0);
                if (!fields.isEmpty() && column.length() != length) {
                    throw Failures.unequalColumns(name, column.length(), names.getFirst(), length);
                }
                length = column.length();
                specs[fields.size()] = Reexport.of(column);
                fields.add(field);
                buffers.borrow(array);
            }
            return NativeData.export(
                    Field.of("+s", fields), ArraySpec.of(length, 0, 0).withChildren(specs), buffers);
        } finally {
            Owner.closeAll(arrays);
        }
    }
}
