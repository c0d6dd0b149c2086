package dev.arrowsmith.internal.abi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.SchemaImage;
import java.util.List;

/**
 * Compares an {@code ArrowSchema} with a field in place, which spares a small import most of its cost. It stops at the
 * first difference, so it reads no more than {@link SchemaImport} would, and leaves every fault for that to report.
 */
final class SchemaMatch {
    private SchemaMatch() {}

    static boolean matches(long struct, Field field) {
        if (!Memory.isPlausible(struct, SchemaImage.SIZE) || !Struct.SCHEMA.isLive(struct)) {
            return false;
        }
        Field dictionary = field.dictionary();
        long dictionaryStruct = Memory.getLong(struct + SchemaImage.DICTIONARY);
        return Memory.getLong(struct + SchemaImage.FLAGS) == field.flags()
                && isText(Memory.getLong(struct + SchemaImage.FORMAT), field.format())
                && isText(Memory.getLong(struct + SchemaImage.NAME), field.name())
                && isBlob(
                        Memory.getLong(struct + SchemaImage.METADATA),
                        field.rawMetadata().blob())
                && hasChildren(struct, field.fields())
                && (dictionary == null ? dictionaryStruct == 0 : matches(dictionaryStruct, dictionary));
    }

    private static boolean hasChildren(long struct, List<Field> children) {
        long table = Memory.getLong(struct + SchemaImage.CHILDREN);
        boolean same = Memory.getLong(struct + SchemaImage.N_CHILDREN) == children.size()
                && (children.isEmpty() || Memory.isPlausible(table, (long) children.size() * Long.BYTES));
        for (int i = 0; same && i < children.size(); i++) {
            same = matches(Memory.getLong(table + (long) i * Long.BYTES), children.get(i));
        }
        return same;
    }

    /** A byte beyond ASCII is negative and equals no character, so such a name takes the long way. */
    private static boolean isText(long address, String text) {
        boolean same = Memory.isPlausible(address, text.length() + 1L);
        for (int i = 0; same && i < text.length(); i++) {
            same = Memory.ALL.get(JAVA_BYTE, address + i) == text.charAt(i);
        }
        return same && Memory.ALL.get(JAVA_BYTE, address + text.length()) == 0;
    }

    private static boolean isBlob(long address, byte[] blob) {
        boolean same = blob.length == 0 ? address == 0 : Memory.isPlausible(address, blob.length);
        for (int i = 0; same && i < blob.length; i++) {
            same = Memory.ALL.get(JAVA_BYTE, address + i) == blob[i];
        }
        return same;
    }
}
