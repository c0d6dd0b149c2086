package dev.arrowsmith.adbc.internal.batch;

import dev.arrowsmith.spi.Mapping;
import dev.arrowsmith.spi.Mappings;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.UUID;

/** The Java types of a parameter or a single value, each with the mapping that a record's component has. */
public final class ScalarMappings {
    private static final Map<Class<?>, Mapping<?>> MAPPINGS = Map.ofEntries(
            Map.entry(Boolean.class, Mappings.booleans()),
            Map.entry(Byte.class, Mappings.bytes("c")),
            Map.entry(Short.class, Mappings.shorts("s")),
            Map.entry(Character.class, Mappings.chars("S")),
            Map.entry(Integer.class, Mappings.ints("i")),
            Map.entry(Long.class, Mappings.longs("l")),
            Map.entry(Float.class, Mappings.floats("f")),
            Map.entry(Double.class, Mappings.doubles()),
            Map.entry(String.class, Mappings.strings("u")),
            Map.entry(byte[].class, Mappings.binary("z")),
            Map.entry(UUID.class, Mappings.uuids("w:16")),
            Map.entry(BigDecimal.class, Mappings.decimals("d:38,18", RoundingMode.UNNECESSARY)),
            Map.entry(BigInteger.class, Mappings.bigIntegers("d:38,0")),
            Map.entry(LocalDate.class, Mappings.dates("tdD")),
            Map.entry(LocalTime.class, Mappings.times("ttn")),
            Map.entry(Duration.class, Mappings.durations("tDn")),
            Map.entry(Instant.class, Mappings.instants("tsn:UTC")),
            Map.entry(LocalDateTime.class, Mappings.localDateTimes("tsn:")),
            Map.entry(OffsetDateTime.class, Mappings.offsetDateTimes("tsn:UTC")),
            Map.entry(ZonedDateTime.class, Mappings.zonedDateTimes("tsn:UTC")));

    private ScalarMappings() {}

    public static boolean has(Class<?> type) {
        return MAPPINGS.containsKey(type);
    }

    /** Returns a mapping that admits nulls unless the type is primitive. */
    public static Mapping<?> of(Class<?> type) {
        if (type.isEnum()) {
            return enums(type.getEnumConstants()).nullable();
        }
        Mapping<?> mapping = MAPPINGS.get(MethodType.methodType(type).wrap().returnType());
        if (mapping == null) {
            throw new IllegalArgumentException(
                    type.getTypeName() + " is no number, text, bytes, date or time; read it with a record");
        }
        return type.isPrimitive() ? mapping : mapping.nullable();
    }

    @SuppressWarnings("unchecked") // The array is an enum's own.
    private static <E extends Enum<E>> Mapping<?> enums(Object[] constants) {
        return Mappings.enumStrings((E[]) constants);
    }
}
