package dev.arrowsmith.internal.convert;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Parses a date with an optional time and offset. A space may stand for the {@code T}, as it does in SQL. */
final class IsoText {
    private static final DateTimeFormatter FORMAT = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart()
            .appendLiteral('T')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .optionalStart()
            // Admits +01, +0100 and +01:00.
            .parseLenient()
            .appendOffset("+HH", "Z")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private IsoText() {}

    static LocalDateTime local(String text) {
        TemporalAccessor parsed = FORMAT.parse(text.replace(' ', 'T'));
        if (parsed.query(TemporalQueries.offset()) != null) {
            throw new DateTimeException("The offset would be lost");
        }
        return dateTime(parsed);
    }

    /** Text with no offset is refused, unless it is known to be in UTC. Then it is given in the zone {@code ifUtc}. */
    static <T> T zoned(String text, @Nullable ZoneId ifUtc, BiFunction<Instant, ZoneId, T> ofInstant) {
        TemporalAccessor parsed = FORMAT.parse(text.replace(' ', 'T'));
        return ifUtc != null && parsed.query(TemporalQueries.offset()) == null
                ? ofInstant.apply(dateTime(parsed).toInstant(ZoneOffset.UTC), ifUtc)
                : ofInstant.apply(Instant.from(parsed), ZoneOffset.from(parsed));
    }

    private static LocalDateTime dateTime(TemporalAccessor parsed) {
        return parsed.query(TemporalQueries.localTime()) == null
                ? LocalDate.from(parsed).atStartOfDay()
                : LocalDateTime.from(parsed);
    }
}
