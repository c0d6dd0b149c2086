package dev.arrowsmith;

import dev.arrowsmith.internal.abi.ExportedTree;
import dev.arrowsmith.internal.abi.SchemaImport;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.source.RecordSource;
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
