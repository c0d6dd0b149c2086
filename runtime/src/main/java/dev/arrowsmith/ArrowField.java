package dev.arrowsmith;

import dev.arrowsmith.internal.abi.ExportedTree;
import dev.arrowsmith.internal.abi.SchemaImport;
import dev.arrowsmith.internal.schema.DefaultFields;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.source.RecordSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An immutable schema tree with value equality: the Java form of an {@code ArrowSchema}. */
public sealed interface ArrowField permits Field {
    /**
     * Creates a field with no metadata and no dictionary.
     *
     * @throws ArrowException {@code LAYOUT} if the format is malformed or takes other children
     */
    static ArrowField of(String name, String format, boolean nullable, ArrowField... children) {
        return Field.checked(name, format, nullable, children);
    }

    /**
     * Creates the field that a record's component of a scalar type has by default. It is nullable unless the type is primitive.
     *
     * @throws IllegalArgumentException if the type is no number, text, bytes, date or time, or is {@code BigDecimal}
     */
    static ArrowField of(String name, Class<?> type) {
        return DefaultFields.of(type).withName(name);
    }

    /**
     * Creates a nullable field of decimals, of 128 bits or, above 38 digits, of 256.
     *
     * @throws ArrowException {@code LAYOUT} unless the precision is from 1 to 76
     */
    static ArrowField decimal(String name, int precision, int scale) {
        return of(name, "d:" + precision + "," + scale + (precision > 38 ? ",256" : ""), true);
    }

    /** Creates a nullable field of lists. */
    static ArrowField list(String name, ArrowField element) {
        return of(name, "+l", true, element);
    }

    /** Creates a nullable field of maps. It names the two {@code key} and {@code value}, and a key is never null. */
    static ArrowField map(String name, ArrowField key, ArrowField value) {
        return of(
                name,
                "+m",
                true,
                of("entries", "+s", false, key.withName("key").withNullable(false), value.withName("value")));
    }

    /** Creates a nullable field of structs, or with an empty name the schema of a batch, which has no null rows. */
    static ArrowField struct(String name, ArrowField... members) {
        return of(name, "+s", !name.isEmpty(), members);
    }

    /** Creates a struct from a list of its members, as {@link #struct(String, ArrowField...)} does. */
    static ArrowField struct(String name, List<? extends ArrowField> members) {
        return struct(name, members.toArray(ArrowField[]::new));
    }

    /** Reads the {@code ArrowSchema} at an address and releases it, on failure too. Its memory stays the caller's. */
    static ArrowField take(long schema) {
        return SchemaImport.take(schema).validated();
    }

    /** Reads the {@code ArrowSchema} at an address and leaves it as it is. */
    static ArrowField copyOf(long schema) {
        return SchemaImport.read(schema).validated();
    }

    /** Returns the name, which is empty if the producer gave none. */
    String name();

    /** Returns the format string, such as {@code l} or {@code +s}. For a dictionary it describes the indices. */
    String format();

    /** Returns whether the nullable flag is set. */
    boolean nullable();

    /** Returns the flags: 1 for an ordered dictionary, 2 for nullable and 4 for sorted map keys. */
    long flags();

    /** Returns the metadata, in order and decoded as UTF-8. Equality and export use the original bytes. */
    Map<String, String> metadata();

    /** Returns the children, in order. */
    List<ArrowField> children();

    /** Returns the field of the dictionary's values, or null if this field is not dictionary-encoded. */
    @SuppressWarnings("exports")
    @Nullable
    ArrowField dictionary();

    /** Returns this field with another name. */
    ArrowField withName(String name);

    /** Returns this field with the nullable flag set or cleared. */
    ArrowField withNullable(boolean nullable);

    /** Returns this field with these pairs in place of its metadata, which is also where an extension type stands. */
    ArrowField withMetadata(Map<String, String> metadata);

    /** Returns this field with one pair added to its metadata, or changed in it. */
    default ArrowField withMetadata(String key, String value) {
        Map<String, String> pairs = new LinkedHashMap<>(metadata());
        pairs.put(key, value);
        return withMetadata(pairs);
    }

    /**
     * Returns a source file to start from: a public annotated record in the unnamed package, which reads this schema
     * and writes the same values under the same names. Encodings, the width of decimals, the form of unions and the
     * names of list and map children may differ, and every reference is nullable.
     *
     * @param name the record's name
     * @throws ArrowException {@code TYPE} if this is no struct, if two siblings have one name, or if a struct has more
     *     columns than a Java record holds
     * @throws IllegalArgumentException if a record cannot have that name
     */
    default String toRecordSource(String name) {
        return RecordSource.of((Field) this, name);
    }

    /** Fills the {@code ArrowSchema} at an address. The caller must release it. */
    default void exportTo(long schema) {
        ExportedTree.publish((Field) this, schema);
    }
}
