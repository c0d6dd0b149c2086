package dev.arrowsmith.internal.source;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.ArrowKind;
import dev.arrowsmith.ArrowUnit;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Kind;
import dev.arrowsmith.internal.schema.Layout;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Chooses the Java type of a value with no children, and adds the attributes that make it export the same values. */
final class Scalars {
    private static final int DEFAULT_PRECISION = 38;
    private static final int DECIMAL128_BYTES = 16;
    private static final Pattern OFFSET = Pattern.compile("([+-](?:0\\d|1[0-7])):?([0-5]\\d)");

    private Scalars() {}

    /** Takes the field as the producer sent it, and the field of its values. */
    static Class<?> of(Field encoded, Field field, boolean boxed, ValuePosition site, SourceFile file) {
        DataType type = field.type();
        AnnotationText attributes = site.attributes();
        if (isExtension(encoded, field, "arrow.uuid", "w:16")) {
            attributes.storageDiffers = true;
            return UUID.class;
        }
        if (isExtension(encoded, field, "arrow.bool8", "c")) {
            attributes.storageDiffers = true;
            return boxed ? Boolean.class : boolean.class;
        }
        return switch (type.family()) {
            case BOOLEAN, INTEGER, FLOAT -> number(requireNonNull(type.kind()), boxed, attributes);
            case DECIMAL -> decimal(type, attributes);
            case TEXT -> text(type, encoded.dictionary() != null && site.depth() < Limits.DEPTH, attributes);
            case BINARY -> binary(type, site);
            case DATE -> {
                if (type.width() == Long.BYTES) {
                    attributes.kind(ArrowKind.DATE64);
                }
                yield LocalDate.class;
            }
            case TIME, DURATION, TIMESTAMP -> clock(type, attributes, file);
            case INTERVAL -> {
                attributes.storageDiffers |= !field.format().equals("tin");
                yield ArrowInterval.class;
            }
            default -> Void.class;
        };
    }

    private static boolean isExtension(Field encoded, Field field, String name, String format) {
        return field.format().equals(format)
                && (field.extension().equals(name) || encoded.extension().equals(name));
    }

    /** An unsigned kind takes the next wider type, so that Java sees its value. {@code UINT64} has none. */
    private static Class<?> number(Kind kind, boolean boxed, AnnotationText attributes) {
        if (kind.numbers == Kind.Numbers.UNSIGNED || kind == Kind.FLOAT16) {
            attributes.kind(ArrowKind.valueOf(kind.name()));
        }
        return switch (kind) {
            case BOOL -> boxed ? Boolean.class : boolean.class;
            case INT8 -> boxed ? Byte.class : byte.class;
            case INT16, UINT8 -> boxed ? Short.class : short.class;
            case INT32, UINT16 -> boxed ? Integer.class : int.class;
            case INT64, UINT32, UINT64 -> boxed ? Long.class : long.class;
            case FLOAT16, FLOAT32 -> boxed ? Float.class : float.class;
            case FLOAT64 -> boxed ? Double.class : double.class;
        };
    }

    /** The narrow widths are not kept, since some consumers misread them. */
    private static Class<?> decimal(DataType type, AnnotationText attributes) {
        int precision = type.decimal().precision();
        if (precision != DEFAULT_PRECISION) {
            attributes.add("precision", precision);
        }
        attributes.add("scale", type.decimal().scale());
        attributes.storageDiffers |= (precision <= DEFAULT_PRECISION) != (type.width() == DECIMAL128_BYTES);
        return BigDecimal.class;
    }

    private static Class<?> text(DataType type, boolean dictionary, AnnotationText attributes) {
        if (dictionary) {
            attributes.add("dictionary", true);
        } else if (type.width() != Integer.BYTES) {
            attributes.kind(type.layout() == Layout.VIEW ? ArrowKind.UTF8_VIEW : ArrowKind.LARGE_UTF8);
        }
        return String.class;
    }

    private static Class<?> binary(DataType type, ValuePosition site) {
        AnnotationText attributes = site.attributes();
        if (type.layout() != Layout.FIXED) {
            if (type.width() != Integer.BYTES) {
                attributes.kind(type.layout() == Layout.VIEW ? ArrowKind.BINARY_VIEW : ArrowKind.LARGE_BINARY);
            }
        } else if (site.outermost()) {
            attributes.add("shape", type.width());
        } else {
            attributes.storageDiffers = true;
        }
        return byte[].class;
    }

    private static Class<?> clock(DataType type, AnnotationText attributes, SourceFile file) {
        ArrowUnit unit = switch ((int) type.clock().ticksPerSecond()) {
            case 1 -> ArrowUnit.SECONDS;
            case 1_000 -> ArrowUnit.MILLIS;
            case 1_000_000 -> ArrowUnit.MICROS;
            default -> ArrowUnit.NANOS;
        };
        if (unit != ArrowUnit.NANOS) {
            attributes.add("unit", file.use(ArrowUnit.class) + "." + unit);
        }
        if (type.family() != Family.TIMESTAMP) {
            return type.family() == Family.TIME ? LocalTime.class : Duration.class;
        }
        if (type.clock().zone().isEmpty()) {
            return LocalDateTime.class;
        }
        String zone = declarable(type.clock().zone());
        if (!zone.equals("UTC")) {
            attributes.add("timezone", JavaText.quote(zone));
        }
        attributes.storageDiffers |= !zone.equals(type.clock().zone());
        return Instant.class;
    }

    /** A zone that the processor would refuse becomes UTC, which leaves the instants as they are. */
    private static String declarable(String zone) {
        Matcher offset = OFFSET.matcher(zone);
        if (offset.matches()) {
            return offset.group(1) + ":" + offset.group(2);
        }
        return ZoneId.getAvailableZoneIds().contains(zone) ? zone : "UTC";
    }
}
