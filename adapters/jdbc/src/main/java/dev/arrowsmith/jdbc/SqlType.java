package dev.arrowsmith.jdbc;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowField;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A database's type, in the terms that all dialects share.
 *
 * @param name the database's own, for messages
 * @param size an integer's bits, a decimal's digits, or the greatest length of text or bytes; 0 for no limit
 * @param scale a decimal's or a second's digits after the point
 * @param element the type of an array's elements
 * @param labels an enum's values
 */
record SqlType(
        Kind kind,
        String name,
        int size,
        int scale,
        @Nullable SqlType element,
        Set<String> labels) {
    static final int MICROS = 6;
    static final int NANOS = 9;

    /** Stands for a parameter, which takes each value as it is. */
    static final SqlType ANY = new SqlType(Kind.ANY, "a parameter");

    private static final int MAX_ARROW_DIGITS = 76;

    /** Each kind has the class that its column takes on an append. */
    enum Kind {
        NULL(Object.class),
        BOOLEAN(Boolean.class),
        SIGNED(Long.class),
        UNSIGNED(BigInteger.class),
        YEAR(Long.class),
        FLOAT(Float.class),
        DOUBLE(Double.class),
        DECIMAL(BigDecimal.class),
        /** A decimal whose scale varies by row. */
        NUMBER(BigDecimal.class),
        TEXT(String.class),
        PADDED_TEXT(String.class),
        TRIMMED_TEXT(String.class),
        ENUM(String.class),
        JSON(String.class),
        BYTES(byte[].class),
        PADDED_BYTES(byte[].class),
        GUID(UUID.class),
        DATE(LocalDate.class),
        TIME(LocalTime.class),
        OFFSET_TIME(String.class),
        TIMESTAMP(LocalDateTime.class),
        INSTANT(Instant.class),
        OFFSET_TIMESTAMP(OffsetDateTime.class),
        ARRAY(List.class),
        ANY(Object.class),
        UNKNOWN(Object.class);

        final Class<?> javaType;

        Kind(Class<?> javaType) {
            this.javaType = javaType;
        }
    }

    SqlType(Kind kind, String name) {
        this(kind, name, 0, 0);
    }

    SqlType(Kind kind, String name, int size, int scale) {
        this(kind, name, size, scale, null, Set.of());
    }

    static SqlType arrayOf(SqlType element, String name) {
        return element.kind == Kind.UNKNOWN
                ? new SqlType(Kind.UNKNOWN, name)
                : new SqlType(Kind.ARRAY, name, 0, 0, element, Set.of());
    }

    /** Returns whether this is a decimal that Arrow holds only as text. */
    boolean isWideDecimal() {
        return kind == Kind.NUMBER || (kind == Kind.DECIMAL && arrowDigits() > MAX_ARROW_DIGITS);
    }

    /** Parquet admits neither a negative scale nor one above the precision. */
    private int arrowDigits() {
        return scale < 0 ? size - scale : Math.max(size, scale);
    }

    /** Returns the field of its values. It is nullable, since drivers misreport the columns of an outer join. */
    ArrowField field(String column) {
        String unit = scale > MICROS ? "n" : "u";
        return switch (kind) {
            case NULL -> ArrowField.of(column, Void.class);
            case BOOLEAN, FLOAT, DOUBLE, GUID, DATE, BYTES, PADDED_BYTES -> ArrowField.of(column, kind.javaType);
            case SIGNED -> ArrowField.of(column, integerFormat(), true);
            case UNSIGNED -> ArrowField.of(column, integerFormat().toUpperCase(Locale.ROOT), true);
            case YEAR -> ArrowField.of(column, Short.class);
            case DECIMAL, NUMBER ->
                isWideDecimal()
                        ? ArrowField.of(column, String.class)
                        : ArrowField.decimal(column, arrowDigits(), Math.max(scale, 0));
            case TEXT, PADDED_TEXT, TRIMMED_TEXT, ENUM, OFFSET_TIME -> ArrowField.of(column, String.class);
            case JSON ->
                ArrowField.of(column, String.class)
                        .withMetadata("ARROW:extension:name", "arrow.json")
                        .withMetadata("ARROW:extension:metadata", "");
            case TIME -> ArrowField.of(column, "tt" + unit, true);
            case TIMESTAMP -> ArrowField.of(column, "ts" + unit + ":", true);
            case INSTANT -> ArrowField.of(column, "ts" + unit + ":UTC", true);
            case OFFSET_TIMESTAMP -> withOffsets(column, unit);
            case ARRAY -> ArrowField.list(column, requireNonNull(element).field("item"));
            case ANY, UNKNOWN -> throw new IllegalStateException(name + " has no field");
        };
    }

    private String integerFormat() {
        return switch (Math.ceilDiv(size, Byte.SIZE)) {
            case 1 -> "c";
            case 2 -> "s";
            case 3, 4 -> "i";
            default -> "l";
        };
    }

    private static ArrowField withOffsets(String column, String unit) {
        ArrowField nanos = ArrowField.of(column, OffsetDateTime.class);
        ArrowField instant = ArrowField.of(nanos.children().getFirst().name(), "ts" + unit + ":UTC", false);
        return ArrowField.of(column, "+s", true, instant, nanos.children().getLast())
                .withMetadata(nanos.metadata());
    }
}
