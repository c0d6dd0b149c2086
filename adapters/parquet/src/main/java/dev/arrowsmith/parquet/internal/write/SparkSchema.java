package dev.arrowsmith.parquet.internal.write;

import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Field;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;

/** Spark's own schema, as it keeps it in a footer. Without it, Spark takes a duration for a number. */
final class SparkSchema {
    private SparkSchema() {}

    static String json(Field field) {
        DataType type = requireNonNullElse(field.dictionary(), field).type();
        List<Field> children = field.fields();
        return switch (type.family()) {
            case STRUCT ->
                children.stream()
                        .map(member -> "{\"name\":" + quoted(member.name()) + ",\"type\":" + json(member)
                                + ",\"nullable\":true,\"metadata\":{}}")
                        .collect(Collectors.joining(",", "{\"type\":\"struct\",\"fields\":[", "]}"));
            case LIST -> "{\"type\":\"array\",\"elementType\":" + json(children.getFirst()) + ",\"containsNull\":true}";
            case MAP ->
                "{\"type\":\"map\",\"keyType\":"
                        + json(children.getFirst().fields().getFirst()) + ",\"valueType\":"
                        + json(children.getFirst().fields().getLast()) + ",\"valueContainsNull\":true}";
            default -> quoted(simple(type));
        };
    }

    private static String simple(DataType type) {
        return switch (type.family()) {
            case BOOLEAN -> "boolean";
            case INTEGER ->
                List.of("byte", "short", "integer", "long", "decimal(20,0)")
                        .get(Integer.numberOfTrailingZeros(type.width()) + (type.isUnsigned() ? 1 : 0));
            case FLOAT -> type.width() == Double.BYTES ? "double" : "float";
            case DECIMAL ->
                "decimal(" + type.decimal().precision() + "," + type.decimal().scale() + ")";
            case TEXT -> "string";
            case BINARY -> "binary";
            case DATE -> "date";
            case TIMESTAMP -> type.clock().zone().isEmpty() ? "timestamp_ntz" : "timestamp";
            case DURATION -> "interval day to second";
            // A column of nulls, which Spark takes for its physical type in any other file too.
            default -> "integer";
        };
    }

    private static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        text.chars()
                .forEach(c -> json.append(
                        c < ' ' || c == '"' || c == '\\'
                                ? "\\u" + HexFormat.of().toHexDigits((char) c)
                                : String.valueOf((char) c)));
        return json.append('"').toString();
    }
}
