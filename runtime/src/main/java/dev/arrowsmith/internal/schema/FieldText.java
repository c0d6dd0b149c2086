package dev.arrowsmith.internal.schema;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.internal.error.Failures;
import java.util.Locale;
import java.util.stream.Collectors;

/** Writes fields for people to read, as in {@code struct<id: int64 not null, tags: list<item: utf8>>}. */
public final class FieldText {
    private FieldText() {}

    /** Returns the name, type, nullability and metadata. */
    static String of(Field field) {
        return (field.name().isEmpty() ? "" : field.name() + ": ")
                + type(field, /* deep= */ true)
                + (field.nullable() ? "" : " not null")
                + (field.metadata().isEmpty() ? "" : " " + field.metadata());
    }

    /** Returns the type without its children, and the format, for a message. */
    public static String brief(Field field) {
        String opaque = Opaque.typeName(field);
        return (opaque == null ? "" : "the opaque type " + Failures.quote(opaque) + " over ")
                + type(field, /* deep= */ false) + " (" + Failures.quote(field.format()) + ")";
    }

    /** Returns the type, with or without its children. */
    public static String type(Field field, boolean deep) {
        Field dictionary = field.dictionary();
        if (dictionary != null) {
            return "dictionary<" + name(field.format()) + ", " + type(dictionary, deep) + ">";
        }
        return !deep || field.fields().isEmpty()
                ? name(field.format())
                : field.fields().stream()
                        .map(FieldText::of)
                        .collect(Collectors.joining(", ", name(field.format()) + "<", ">"));
    }

    private static String name(String format) {
        DataType type;
        try {
            type = Formats.parse(format);
        } catch (IllegalArgumentException e) {
            return "unknown[" + format + "]";
        }
        String size = type.layout() == Layout.VIEW || type.layout() == Layout.LIST_VIEW ? "_view" : "";
        String large = type.width() == Long.BYTES ? "large_" : "";
        return switch (type.family()) {
            case BOOLEAN, INTEGER, FLOAT -> lowerCase(requireNonNull(type.kind()));
            case DECIMAL ->
                "decimal" + 8 * type.width() + "(" + type.decimal().precision() + ", "
                        + type.decimal().scale() + ")";
            case TEXT -> large + "utf8" + size;
            case BINARY, LIST ->
                type.layout() == Layout.FIXED || type.layout() == Layout.FIXED_LIST
                        ? lowerCase(type.family()) + "[" + type.width() + "]"
                        : large + lowerCase(type.family()) + size;
            case DATE -> "date" + 8 * type.width();
            case TIME, TIMESTAMP, DURATION -> lowerCase(type.family()) + "[" + clock(format, type.clock()) + "]";
            case INTERVAL ->
                (type.width() == 4 ? "month" : type.width() == 8 ? "day_time" : "month_day_nano") + "_interval";
            case UNION -> lowerCase(type.layout());
            case NULL, MAP, STRUCT, RUN_END -> lowerCase(type.family());
        };
    }

    private static String clock(String format, DataType.Clock clock) {
        String unit = format.charAt(2) == 's' ? "s" : format.charAt(2) + "s";
        return clock.zone().isEmpty() ? unit : unit + ", " + clock.zone();
    }

    private static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
