package dev.arrowsmith.internal.schema;

import java.time.OffsetDateTime;
import java.util.List;
import java.util.stream.Stream;

/** The field that each of the JDK's scalar types has where nothing else is declared. */
public final class DefaultFields {
    private DefaultFields() {}

    /** Returns a field with no name, which is nullable unless the type is primitive. */
    public static Field of(Class<?> type) {
        return bare(type).withNullable(!type.isPrimitive());
    }

    /** Returns a dictionary for the names of an enum's constants. */
    public static Field ofEnum(List<String> names) {
        return Field.encoded(names.size() <= Byte.MAX_VALUE ? "c" : "s", Field.ofConstants(names));
    }

    /** Returns the struct of an {@code OffsetDateTime} or a {@code ZonedDateTime}. Arrow's extension fixes the former's names. */
    public static Field zoned(Class<?> type, String instantFormat) {
        return type == OffsetDateTime.class
                ? Field.of("+s", member("timestamp", instantFormat), member("offset_minutes", "s"))
                        .withMetadata(Metadata.extension(Metadata.TIMESTAMP_WITH_OFFSET, ""))
                : Field.of("+s", member("timestamp", instantFormat), member("zone", "u"));
    }

    private static Field bare(Class<?> type) {
        if (type.isEnum()) {
            return ofEnum(Stream.of((Enum<?>[]) type.getEnumConstants())
                    .map(Enum::name)
                    .toList());
        }
        Primitive primitive = Primitive.of(type);
        if (primitive != null) {
            return Field.of(primitive.kind.format);
        }
        return switch (type.getName()) {
            case "java.lang.String" -> Field.of("u");
            case "[B" -> Field.of("z");
            case "java.util.UUID" -> Field.of("w:16").withMetadata(Metadata.extension("arrow.uuid", ""));
            case "java.math.BigInteger" -> Field.of("d:38,0");
            case "java.time.LocalDate" -> Field.of("tdD");
            case "java.time.LocalTime" -> Field.of("ttn");
            case "java.time.Duration" -> Field.of("tDn");
            case "java.time.Instant" -> Field.of("tsn:UTC");
            case "java.time.LocalDateTime" -> Field.of("tsn:");
            case "java.time.OffsetDateTime", "java.time.ZonedDateTime" -> zoned(type, "tsn:UTC");
            case "java.time.Period" -> Field.of("+s", member("years", "i"), member("months", "i"), member("days", "i"));
            case "dev.arrowsmith.ArrowInterval" -> Field.of("tin");
            case "java.lang.Void" -> Field.of("n");
            case "java.math.BigDecimal" ->
                throw new IllegalArgumentException(
                        "A BigDecimal needs a precision and a scale. Use ArrowField.decimal");
            default -> throw notScalar(type);
        };
    }

    public static IllegalArgumentException notScalar(Class<?> type) {
        return new IllegalArgumentException(type.getTypeName() + " is no number, text, bytes, date or time");
    }

    private static Field member(String name, String format) {
        return Field.of(format).named(name);
    }
}
