package dev.arrowsmith.parquet.internal.write;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.Metadata;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Decides the Arrow schema that a file declares. It is the source's own, but for what Parquet, or Spark, lacks. */
final class StorableTypes {
    private static final int SPARK_DIGITS = 38;

    private final boolean forSpark;

    private StorableTypes(boolean forSpark) {
        this.forSpark = forSpark;
    }

    static Field of(Field batch, boolean forSpark) {
        return new StorableTypes(forSpark).storable(batch, "", 0);
    }

    private Field storable(Field given, String path, int depth) {
        Field field = given.decoded(path);
        // pyarrow cannot read a nested dictionary from several row groups, or from one in which it has no value.
        boolean keepsDictionary = depth == 1
                && field.equals(given.dictionary())
                && field.rawMetadata().equals(Metadata.NONE)
                && (field.type().layout() == Layout.VARIABLE || field.type().layout() == Layout.VIEW);
        if (keepsDictionary) {
            // A row group's dictionary is in the order of first use, so an order that had a meaning is lost.
            return new Field(
                    given.name(),
                    given.format(),
                    given.flags() & Field.NULLABLE,
                    given.rawMetadata(),
                    List.of(),
                    field);
        }
        Family family = field.type().family();
        // Runs and unions have their nulls in their children.
        boolean nullable = given.nullable()
                || family == Family.NULL
                || (given.type().layout() == Layout.RUN_END && field.nullable());
        Metadata metadata = given.rawMetadata().equals(Metadata.NONE) ? field.rawMetadata() : given.rawMetadata();
        String format = format(field, path);
        boolean recast = !format.equals(field.format()) && field.fields().isEmpty();
        return new Field(
                given.name(),
                format,
                (field.flags() & Field.KEYS_SORTED) | (nullable ? Field.NULLABLE : 0),
                recast ? withoutExtension(metadata) : metadata,
                children(field, path, depth),
                null);
    }

    private List<Field> children(Field field, String path, int depth) {
        Family family = field.type().family();
        List<Field> children = new ArrayList<>();
        for (Field child : field.fields()) {
            Field stored = storable(child, Failures.join(path, field.type().isList() ? "[]" : child.name()), depth + 1);
            children.add(
                    switch (family) {
                        case UNION -> stored.withNullable(true);
                        case MAP ->
                            stored.withNullable(false)
                                    .withChildren(List.of(
                                            stored.fields().getFirst().withNullable(false),
                                            stored.fields().getLast()));
                        default -> stored;
                    });
        }
        if (family == Family.MAP
                && children.getFirst().fields().getFirst().format().equals("n")) {
            throw lacks(field, path, "Parquet has no map whose keys are null");
        }
        return children;
    }

    private String format(Field field, String path) {
        DataType type = field.type();
        if ((type.family() == Family.STRUCT || type.family() == Family.UNION)
                && field.fields().isEmpty()) {
            throw lacks(field, path, "Parquet has no struct without members. Leave it out, or give it a component");
        }
        if (field.format().equals("w:0")) {
            throw lacks(field, path, "Parquet has no binary of width 0. Remove its shape");
        }
        if (field.format().startsWith("d:")
                && (type.decimal().scale() < 0
                        || type.decimal().scale() > type.decimal().precision())) {
            throw lacks(field, path, "a decimal in Parquet has a scale from 0 to its precision. Change either");
        }
        if (type.family() == Family.UNION) {
            return "+s";
        }
        return forSpark ? sparkFormat(field, path) : field.format();
    }

    private static String sparkFormat(Field field, String path) {
        DataType type = field.type();
        return switch (type.family()) {
            case TIMESTAMP -> field.format().replaceFirst("^tsn", "tsu");
            case DURATION -> "tDu";
            // Spark has a time of day only by a setting.
            case TIME -> "u";
            case FLOAT -> field.format().equals("e") ? "f" : field.format();
            case BINARY ->
                field.format().equals("w:16") && field.extension().equals("arrow.uuid") ? "u" : field.format();
            case INTERVAL ->
                throw lacks(
                        field, path, "Spark cannot read Parquet's interval. Use a Duration, or a record of its parts");
            case DECIMAL -> {
                if (type.decimal().precision() > SPARK_DIGITS) {
                    throw lacks(
                            field,
                            path,
                            "Spark's decimals have at most " + SPARK_DIGITS + " digits. Lower its precision");
                }
                yield field.format();
            }
            default -> field.format();
        };
    }

    private static Metadata withoutExtension(Metadata metadata) {
        Map<String, String> pairs = new LinkedHashMap<>(metadata.asMap());
        return pairs.keySet().removeAll(List.of(Metadata.EXTENSION_NAME, Metadata.EXTENSION_METADATA))
                ? Metadata.of(pairs)
                : metadata;
    }

    private static ArrowException lacks(Field field, String path, String problem) {
        return Failures.at(Code.TYPE, path, "it is " + FieldText.brief(field) + ", but " + problem);
    }
}
