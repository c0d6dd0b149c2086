package dev.arrowsmith.parquet.internal.filter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.Utf8;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A filter's value, apart from its Java class.
 *
 * @param number a number, a boolean as 0 or 1, or a time in seconds. It is null for NaN
 * @param floating the nearest double, for a number
 * @param bytes text as UTF-8, or any bytes
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Literal(Sort sort, String text, @Nullable BigDecimal number, double floating, byte[] bytes) {
    /** Stands for infinity, since it lies beyond every decimal and double. */
    private static final BigDecimal BEYOND = new BigDecimal("1e9999");

    /** Values of one sort compare with one another. */
    public enum Sort {
        NUMBER("a number"),
        BOOLEAN("a boolean"),
        TEXT("text"),
        BYTES("bytes"),
        UUID("a UUID"),
        LOCAL("a date or a time with no zone"),
        INSTANT("a time with a zone"),
        TIME_OF_DAY("a time of day"),
        DURATION("a duration");

        final String description;

        Sort(String description) {
            this.description = description;
        }
    }

    public static Literal of(Object value) {
        String text = value.toString();
        return switch (value) {
            case Double number -> floating(text, number);
            case Float number -> floating(text, number.doubleValue());
            case BigDecimal number -> exact(Sort.NUMBER, text, number);
            case Number whole
            when whole instanceof Long
                    || whole instanceof Integer
                    || whole instanceof Short
                    || whole instanceof Byte
                    || whole instanceof BigInteger -> exact(Sort.NUMBER, text, new BigDecimal(text));
            case Character unit -> of((int) unit.charValue());
            case Year year -> of(year.getValue());
            case Boolean flag -> exact(Sort.BOOLEAN, text, flag ? BigDecimal.ONE : BigDecimal.ZERO);
            case Enum<?> constant -> of(constant.name());
            case String string
            when Utf8.indexOfLoneSurrogate(string) < 0 -> bytes(Sort.TEXT, text, string.getBytes(UTF_8));
            case byte[] bytes -> bytes(Sort.BYTES, "0x" + HexFormat.of().formatHex(bytes), bytes.clone());
            case UUID _ -> bytes(Sort.UUID, text, HexFormat.of().parseHex(text.replace("-", "")));
            case YearMonth month -> of(month.atDay(1));
            case LocalDate date -> seconds(Sort.LOCAL, text, Duration.ofDays(date.toEpochDay()));
            case LocalDateTime time -> seconds(Sort.LOCAL, text, sinceEpoch(time.toInstant(ZoneOffset.UTC)));
            case Instant time -> seconds(Sort.INSTANT, text, sinceEpoch(time));
            case OffsetDateTime time -> of(time.toInstant());
            case ZonedDateTime time -> of(time.toInstant());
            case LocalTime time -> seconds(Sort.TIME_OF_DAY, text, Duration.ofNanos(time.toNanoOfDay()));
            case Duration time -> seconds(Sort.DURATION, text, time);
            default ->
                throw new IllegalArgumentException(
                        "A filter takes a number, boolean, text, enum, byte[], UUID or value of java.time, but not the "
                                + value.getClass().getName() + " " + Failures.quote(text));
        };
    }

    /** Reads text as an import does: plain numbers and ISO 8601. Returns null if it is not of the sort. */
    static @Nullable Literal parse(String text, Sort sort) {
        String iso = text.replace(' ', 'T');
        try {
            return switch (sort) {
                case NUMBER ->
                    List.of("NaN", "Infinity", "-Infinity").contains(text)
                            ? of(Double.valueOf(text))
                            : of(new BigDecimal(text));
                case BOOLEAN ->
                    text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false") ? of(Boolean.valueOf(text)) : null;
                case TEXT, BYTES -> of(text);
                case UUID -> of(UUID.fromString(text));
                case LOCAL -> of(iso.indexOf('T') < 0 ? LocalDate.parse(iso) : LocalDateTime.parse(iso));
                case INSTANT -> of(OffsetDateTime.parse(iso));
                case TIME_OF_DAY -> of(LocalTime.parse(text));
                case DURATION -> of(Duration.parse(text));
            };
        } catch (DateTimeException | IllegalArgumentException e) {
            return null;
        }
    }

    /** A fraction compares with a decimal as Java prints it. */
    private static Literal floating(String text, double value) {
        BigDecimal number = null;
        if (Double.isInfinite(value)) {
            number = value > 0 ? BEYOND : BEYOND.negate();
        } else if (!Double.isNaN(value)) {
            number = value == Math.rint(value) ? new BigDecimal(value) : new BigDecimal(text);
        }
        return new Literal(Sort.NUMBER, text, number, value, new byte[0]);
    }

    private static Literal exact(Sort sort, String text, BigDecimal number) {
        return new Literal(sort, text, number, number.doubleValue(), new byte[0]);
    }

    private static Literal seconds(Sort sort, String text, Duration time) {
        return exact(sort, text, BigDecimal.valueOf(time.getSeconds()).add(BigDecimal.valueOf(time.getNano(), 9)));
    }

    private static Duration sinceEpoch(Instant time) {
        return Duration.ofSeconds(time.getEpochSecond(), time.getNano());
    }

    private static Literal bytes(Sort sort, String text, byte[] bytes) {
        return new Literal(sort, text, null, Double.NaN, bytes);
    }

    /** Returns on which side of {@link #floating} the number lies. The fraction that a double prints as is that double. */
    int sideOfDouble() {
        BigDecimal exact = requireNonNull(number);
        if (Double.isInfinite(floating)) {
            return exact.abs().compareTo(BEYOND) == 0 ? 0 : -exact.signum();
        }
        boolean fraction = floating != Math.rint(floating);
        boolean printed = fraction
                && (exact.compareTo(BigDecimal.valueOf(floating)) == 0
                        || (floating == (float) floating && text.equals(Float.toString((float) floating))));
        return printed ? 0 : exact.compareTo(new BigDecimal(floating));
    }
}
