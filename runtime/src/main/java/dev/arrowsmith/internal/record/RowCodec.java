package dev.arrowsmith.internal.record;

import dev.arrowsmith.ArrowRow;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.column.ValueReader;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.row.RowHeader;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Metadata;
import dev.arrowsmith.spi.Column;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The codec of the {@link ArrowRow}s of one schema. */
public final class RowCodec implements TypedCodec<ArrowRow> {
    private static final long serialVersionUID = 1;

    private final transient RecordType<ArrowRow> type;

    /** Takes a struct. */
    public RowCodec(Field schema) {
        this.type = new RecordType<>(() -> Column.inferredFrom(schema), rows -> rows::set, column -> {
            ValueReader<Object> rows = column.as(Object.class);
            return i -> (ArrowRow) rows.get(i);
        });
    }

    /** Takes a stream over, and reads it by its own schema. */
    public static Stream<ArrowRow> rowsOf(ArrowStream stream) {
        try {
            return new RowCodec(RowHeader.requireStruct(stream.field()))
                    .type.importStream(stream, /* selects= */ false);
        } catch (Throwable e) {
            Failures.closeAfter(e, stream);
            throw e;
        }
    }

    @Override
    public RecordType<ArrowRow> type() {
        return type;
    }

    private Object writeReplace() {
        return new Serialized(SerializedField.of(type.field()));
    }

    private record Serialized(SerializedField schema) implements Serializable {
        private Object readResolve() {
            return new RowCodec(RowHeader.requireStruct(schema.toField()));
        }
    }

    private record SerializedField(
            String name,
            String format,
            long flags,
            Map<String, String> metadata,
            List<SerializedField> children,
            @Nullable SerializedField dictionary)
            implements Serializable {
        static SerializedField of(Field field) {
            Field values = field.dictionary();
            return new SerializedField(
                    field.name(),
                    field.format(),
                    field.flags(),
                    new LinkedHashMap<>(field.metadata()),
                    field.fields().stream().map(SerializedField::of).toList(),
                    values == null ? null : of(values));
        }

        Field toField() {
            List<Field> fields = children.stream().map(SerializedField::toField).toList();
            return new Field(
                            name,
                            format,
                            flags,
                            Metadata.NONE,
                            fields,
                            dictionary == null ? null : dictionary.toField())
                    .withMetadata(metadata);
        }
    }
}
