package dev.arrowsmith.adbc.internal.batch;

import dev.arrowsmith.ArrowField;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Set;
import java.util.UUID;

/** The Java types of a parameter or a single value, each with the field that a record's component has. */
public final class ScalarFields {
    private static final Set<Class<?>> TYPES = Set.of(
            Boolean.class,
            Byte.class,
            Short.class,
            Character.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            String.class,
            byte[].class,
            UUID.class,
            BigDecimal.class,
            BigInteger.class,
            LocalDate.class,
            LocalTime.class,
            Duration.class,
            Instant.class,
            LocalDateTime.class,
            OffsetDateTime.class,
            ZonedDateTime.class);

    private ScalarFields() {}

    public static boolean has(Class<?> type) {
        return TYPES.contains(type);
    }

    /** Returns a field with no name, which is nullable unless the type is primitive. */
    public static ArrowField of(Class<?> type) {
        if (!type.isEnum() && !has(MethodType.methodType(type).wrap().returnType())) {
            throw new IllegalArgumentException(
                    type.getTypeName() + " is no number, text, bytes, date or time; read it with a record");
        }
        if (type == BigDecimal.class) {
            return ArrowField.decimal("", 38, 18);
        }
        boolean zoned = type == OffsetDateTime.class || type == ZonedDateTime.class;
        return ArrowField.of("", type.isEnum() ? String.class : zoned ? Instant.class : type);
    }
}
