package dev.arrowsmith.internal.abi;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldRules;
import dev.arrowsmith.internal.schema.Metadata;
import dev.arrowsmith.internal.schema.SchemaImage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies an {@code ArrowSchema} tree into fields. It checks pointers, counts and limits, but not yet formats. */
public final class SchemaImport {
    private long fields = 1;
    private long textBytes;

    private SchemaImport() {}

    /** Reads a schema and releases it, on failure too. */
    public static Field take(long schema) {
        try {
            return read(schema);
        } finally {
            Struct.SCHEMA.release(schema);
        }
    }

    public static Field read(long schema) {
        return new SchemaImport().field(Struct.SCHEMA.requireLive(schema), 0);
    }

    /** Reads a schema, and returns {@code likely} itself if the two are equal. */
    public static Field read(long schema, @Nullable Field likely) {
        return likely != null && SchemaMatch.matches(schema, likely) ? likely : read(schema);
    }

    private Field field(long struct, int depth) {
        long namePointer = Memory.getLong(struct + SchemaImage.NAME);
        String name = namePointer == 0 ? "" : text(namePointer, "name", "");
        String format = text(Memory.getLong(struct + SchemaImage.FORMAT), "format", name);
        Metadata metadata = metadata(Memory.getLong(struct + SchemaImage.METADATA), name);
        long count = Memory.getLong(struct + SchemaImage.N_CHILDREN);
        long dictionary = Memory.getLong(struct + SchemaImage.DICTIONARY);
        if (count < 0) {
            throw Failures.at(Code.LAYOUT, name, "the schema has " + count + " children");
        }
        fields += Math.min(count, Limits.FIELDS) + (dictionary == 0 ? 0 : 1);
        FieldRules.requireWithinLimits(depth, fields);

        Field[] children = new Field[(int) count];
        long table = count == 0
                ? 0
                : pointer(Memory.getLong(struct + SchemaImage.CHILDREN), count * Long.BYTES, "children", name);
        for (int i = 0; i < children.length; i++) {
            children[i] = nested(Memory.getLong(table + (long) i * Long.BYTES), depth, "child", name);
        }
        return new Field(
                name,
                format,
                Memory.getLong(struct + SchemaImage.FLAGS),
                metadata,
                List.of(children),
                dictionary == 0 ? null : nested(dictionary, depth, "dictionary", name));
    }

    private Field nested(long struct, int parentDepth, String role, String parent) {
        if (!Struct.SCHEMA.isLive(pointer(struct, SchemaImage.SIZE, role, parent))) {
            throw Failures.at(Code.STATE, parent, "the schema's " + role + " is released or moved");
        }
        return field(struct, parentDepth + 1);
    }

    private String text(long address, String role, String name) {
        byte[] bytes = Memory.cString(pointer(address, Limits.SCHEMA_BYTES, role, name), Limits.SCHEMA_BYTES + 1);
        textBytes += bytes.length;
        FieldRules.requireTextWithinLimit(textBytes);
        return new String(bytes, UTF_8);
    }

    private Metadata metadata(long address, String name) {
        int pairs = address == 0 ? 0 : size(pointer(address, 2L * Limits.SCHEMA_BYTES, "metadata", name), name);
        if (pairs == 0) {
            return Metadata.NONE;
        }
        FieldRules.requireTextWithinLimit(2L * pairs * Integer.BYTES);
        long length = Integer.BYTES;
        for (int i = 0; i < 2 * pairs; i++) {
            length += (long) Integer.BYTES + size(address + length, name);
            FieldRules.requireTextWithinLimit(textBytes + length);
        }
        textBytes += length;
        return Metadata.ofBlob(Memory.bytes(address, (int) length));
    }

    private static int size(long address, String name) {
        int size = Memory.ALL.get(JAVA_INT_UNALIGNED, address);
        if (size < 0) {
            throw Failures.at(Code.LAYOUT, name, "the metadata holds the negative count or length " + size);
        }
        return size;
    }

    private static long pointer(long address, long bytes, String role, String name) {
        if (!Memory.isPlausible(address, bytes)) {
            throw Failures.at(Code.NULL, name, "the schema's " + role + " pointer is NULL or invalid");
        }
        return address;
    }
}
