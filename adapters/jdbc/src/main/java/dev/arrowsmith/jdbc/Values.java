package dev.arrowsmith.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.jdbc.SqlType.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What holds for a value whatever its database. */
final class Values {
    static final int SCALAR_BYTES = 16;

    private static final Set<Class<?>> STANDARD = Set.of(
            Boolean.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigDecimal.class,
            String.class,
            byte[].class,
            UUID.class,
            LocalDate.class,
            LocalTime.class,
            OffsetTime.class,
            LocalDateTime.class,
            OffsetDateTime.class);

    private Values() {}

    /** Returns roughly the memory that a value takes, by which batches are bounded. */
    static long weight(@Nullable Object value, SqlType type) {
        if (value instanceof String text) {
            return SCALAR_BYTES + (long) text.length();
        }
        if (value instanceof byte[] bytes) {
            return SCALAR_BYTES + (long) bytes.length;
        }
        long weight = SCALAR_BYTES;
        if ((type.kind() == Kind.ARRAY || type.kind() == Kind.ANY) && value instanceof List<?> list) {
            for (Object element : list) {
                weight += weight(element, SqlType.ANY);
            }
        }
        return weight;
    }

    /** Returns a user's parameter as a value that a column could have. */
    static @Nullable Object ofParameter(@Nullable Object value) {
        return switch (value) {
            case Enum<?> constant -> constant.name();
            case ZonedDateTime time -> time.toOffsetDateTime();
            case String text
            when !UTF_8.newEncoder().canEncode(text) -> throw Refusal.of(text, "a lone surrogate is no text");
            case Collection<?> elements ->
                elements.stream().<@Nullable Object>map(Values::ofParameter).toList();
            case null, default -> value;
        };
    }

    /** Returns a value as JDBC's standard takes it. */
    static @Nullable Object standard(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            case BigInteger number -> new BigDecimal(number);
            case Instant instant -> instant.atOffset(ZoneOffset.UTC);
            case List<?> list ->
                list.stream().<@Nullable Object>map(Values::standard).toArray();
            default -> {
                if (!STANDARD.contains(value.getClass())) {
                    throw Refusal.ofType(
                            value,
                            "JDBC has no exact form for it. Give a number, text, bytes, or a date or time of"
                                    + " java.time");
                }
                yield value;
            }
        };
    }
}
