package dev.arrowsmith.arrowjava;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowField;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.c.ArrowArray;
import org.apache.arrow.c.ArrowSchema;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** Receives schemas and batches from Arrow Java's exporter. */
final class FromArrowJava {
    private FromArrowJava() {}

    static ArrowField field(BufferAllocator allocator, Schema schema, DictionaryProvider dictionaries) {
        requireDictionaries(schema.getFields(), "", dictionaries);
        try (ArrowData structs = ArrowData.allocate()) {
            Data.exportSchema(allocator, schema, dictionaries, ArrowSchema.wrap(structs.schemaAddress()));
            return ArrowField.take(structs.schemaAddress());
        }
    }

    /** Moves the rows out of a root. Failure leaves them there. */
    static ArrowData batch(BufferAllocator allocator, VectorSchemaRoot root, DictionaryProvider dictionaries) {
        ArrowField field = field(allocator, currentSchema(root), dictionaries);
        try (VectorCopies copies = new VectorCopies(allocator)) {
            return batch(allocator, root, new CopiedDictionaries(copies, dictionaries), field);
        }
    }

    /**
     * A nested vector learns its children when it is first written, and its root does not notice. The root's own
     * {@code syncSchema} would drop the metadata.
     */
    private static Schema currentSchema(VectorSchemaRoot root) {
        List<Field> fields = new ArrayList<>(root.getSchema().getFields());
        for (int i = 0; i < fields.size(); i++) {
            fields.set(i, current(fields.get(i), root.getVector(i).getField()));
        }
        return new Schema(fields, root.getSchema().getCustomMetadata());
    }

    /** A sparse union's vector reports type ids of its own, whatever those of its schema and its rows are. */
    private static Field current(Field declared, Field actual) {
        List<Field> children = new ArrayList<>(actual.getChildren());
        boolean unchanged = declared.getType().getTypeID() == actual.getType().getTypeID()
                && declared.getChildren().size() == children.size();
        for (int i = 0; unchanged && i < children.size(); i++) {
            Field child = declared.getChildren().get(i);
            if (child.getName().equals(children.get(i).getName())) {
                children.set(i, current(child, children.get(i)));
            }
        }
        boolean hasTypeIds = unchanged
                && declared.getType() instanceof ArrowType.Union union
                && union.getTypeIds() != null
                && union.getTypeIds().length == children.size();
        Field typed = hasTypeIds || declared.getType().equals(actual.getType()) ? declared : actual;
        return new Field(declared.getName(), typed.getFieldType(), children);
    }

    static ArrowData batch(
            BufferAllocator allocator, VectorSchemaRoot root, DictionaryProvider dictionaries, ArrowField field) {
        try (ArrowData structs = ArrowData.allocate();
                VectorCopies copies = new VectorCopies(allocator)) {
            VectorSchemaRoot current = new VectorSchemaRoot(
                    currentSchema(root), copies.unshared(root.getFieldVectors()), root.getRowCount());
            Data.exportVectorSchemaRoot(allocator, current, dictionaries, ArrowArray.wrap(structs.arrayAddress()));
            // The export holds its own references, so a root that is filled again allocates and does not overwrite.
            root.clear();
            return ArrowData.take(field, structs.arrayAddress());
        }
    }

    private static void requireDictionaries(List<Field> fields, String prefix, DictionaryProvider dictionaries) {
        for (Field field : fields) {
            String path = prefix + field.getName();
            DictionaryEncoding encoding = field.getDictionary();
            if (encoding != null && dictionaries.lookup(encoding.getId()) == null) {
                throw new IllegalArgumentException("Column '" + path + "' needs dictionary " + encoding.getId()
                        + ". Pass a DictionaryProvider that has it");
            }
            requireDictionaries(field.getChildren(), path + ".", dictionaries);
        }
    }
}
