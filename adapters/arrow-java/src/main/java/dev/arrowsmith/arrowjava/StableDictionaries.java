package dev.arrowsmith.arrowjava;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.TransferPair;

/**
 * Leaves a stream only the dictionaries that are known before its first batch, and decodes the others. Arrow Java's
 * file writer and Flight send each dictionary once, and would pair it with the indices of all later batches.
 */
final class StableDictionaries {
    private final DictionaryProvider received;
    private final Map<Long, List<String>> constants = new HashMap<>();
    private final Schema schema;

    /** Takes a stream's schema in both forms, and the provider into which its batches' dictionaries are loaded. */
    StableDictionaries(ArrowField batch, Schema imported, DictionaryProvider received) {
        this.received = received;
        this.schema = new Schema(stable(batch.children(), imported.getFields()), imported.getCustomMetadata());
    }

    /** Returns the schema with the dictionaries that stay. */
    Schema schema() {
        return schema;
    }

    /** Fills the empty vectors of the dictionaries that stay. */
    void fill(DictionaryProvider dictionaries) {
        constants.forEach((id, texts) -> {
            VarCharVector vector = (VarCharVector) dictionaries.lookup(id).getVector();
            for (int i = 0; i < texts.size(); i++) {
                vector.setSafe(i, texts.get(i).getBytes(UTF_8));
            }
            vector.setValueCount(texts.size());
        });
    }

    /** Loads a batch into a root of {@link #schema()}, which shares all that is not decoded. */
    void load(VectorSchemaRoot batch, VectorSchemaRoot target) {
        load(batch.getSchema().getFields(), batch.getFieldVectors(), target.getFieldVectors());
        target.setRowCount(batch.getRowCount());
    }

    private List<Field> stable(List<ArrowField> ours, List<Field> fields) {
        List<Field> result = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            result.add(stable(ours.get(i), fields.get(i)));
        }
        return result;
    }

    private Field stable(ArrowField ours, Field field) {
        DictionaryEncoding encoding = field.getDictionary();
        if (encoding == null) {
            return new Field(field.getName(), field.getFieldType(), stable(ours.children(), field.getChildren()));
        }
        var dictionary = (dev.arrowsmith.internal.schema.Field) requireNonNull(ours.dictionary());
        if (!dictionary.constants().isEmpty()) {
            constants.put(encoding.getId(), dictionary.constants());
            return field;
        }
        Field values = stable(dictionary, valuesOf(encoding).getField());
        Map<String, String> metadata = new HashMap<>(values.getMetadata());
        metadata.putAll(field.getMetadata());
        FieldType type = new FieldType(field.isNullable(), values.getType(), values.getDictionary(), metadata);
        return new Field(field.getName(), type, values.getChildren());
    }

    private void load(List<Field> fields, List<FieldVector> sources, List<FieldVector> targets) {
        for (int i = 0; i < fields.size(); i++) {
            load(fields.get(i), sources.get(i), targets.get(i));
        }
    }

    private void load(Field field, FieldVector source, FieldVector target) {
        DictionaryEncoding encoding = field.getDictionary();
        if (encoding != null) {
            List<String> known = constants.get(encoding.getId());
            if (known == null) {
                decode(field.getName(), (BaseIntVector) source, valuesOf(encoding), target);
                return;
            }
            requireSame(field.getName(), known, (VarCharVector) valuesOf(encoding));
        }
        target.loadFieldBuffers(
                new ArrowFieldNode(source.getValueCount(), source.getNullCount()), source.getFieldBuffers());
        load(field.getChildren(), source.getChildrenFromFields(), target.getChildrenFromFields());
    }

    private void decode(String column, BaseIntVector indices, FieldVector dictionary, FieldVector target) {
        try (FieldVector values = target.getField().createVector(target.getAllocator())) {
            load(dictionary.getField(), dictionary, values);
            target.allocateNew();
            TransferPair copy = values.makeTransferPair(target);
            for (int row = 0; row < indices.getValueCount(); row++) {
                if (!indices.isNull(row)) {
                    long index = indices.getValueAsLong(row);
                    if (index < 0 || index >= dictionary.getValueCount()) {
                        throw new ArrowException(
                                Code.LAYOUT,
                                column,
                                row,
                                "found the index " + index + ", but the dictionary has " + dictionary.getValueCount()
                                        + " values");
                    }
                    copy.copyValueSafe((int) index, row);
                }
            }
            target.setValueCount(indices.getValueCount());
        }
    }

    /** A stream may have an enum's schema, and a batch from elsewhere. */
    private static void requireSame(String column, List<String> known, VarCharVector found) {
        boolean same = found.getValueCount() <= known.size();
        for (int i = 0; same && i < found.getValueCount(); i++) {
            same = !found.isNull(i) && found.getObject(i).toString().equals(known.get(i));
        }
        if (!same) {
            throw new ArrowException(
                    Code.VALUE,
                    column,
                    -1,
                    "the stream's schema is an enum's, but a batch has another dictionary. Import that batch and"
                            + " export it again");
        }
    }

    private FieldVector valuesOf(DictionaryEncoding encoding) {
        return received.lookup(encoding.getId()).getVector();
    }
}
