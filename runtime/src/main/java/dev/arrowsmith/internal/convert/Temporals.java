package dev.arrowsmith.internal.convert;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.spi.Column;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Period;
import java.util.List;
import java.util.function.Function;

/** Turns stored dates, times of day, durations and intervals into Java values. */
public final class Temporals {
    public static final long NANOS_PER_SECOND = 1_000_000_000;
    public static final long SECONDS_PER_DAY = 86_400;
    public static final long MILLIS_PER_DAY = 1000 * SECONDS_PER_DAY;

    private Temporals() {}

    /** Returns the rule of text as a date or a time, unless an extension type may give it another meaning. */
    static <T> ValueRule<T> parsed(Match match, String javaType, String form, Function<String, T> parser) {
        String extension = match.unknownExtension();
        return extension != null
                ? unknownExtension(match, javaType, extension)
                : Texts.parsed(match, javaType, form, parser);
    }

    static <T> Mismatch<T> unknownExtension(Match match, String javaType, String extension) {
        return match.mismatch(
                javaType,
                "no extension type " + Failures.quote(extension)
                        + ", whose values only its producer knows. Cast it there, or read it as a number or text");
    }

    static ValueRule<LocalDate> dates(Match match) {
        if (match.family() == Family.DATE) {
            return Temporals::date;
        }
        return Timestamps.local(match, "LocalDate").then((node, row, time) -> {
            if (!time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
                throw node.error(Code.VALUE, row, "found " + time + ", but a date is a whole day. Use LocalDateTime");
            }
            return time.toLocalDate();
        });
    }

    static LocalDate date(ArrayNode node, long row) {
        boolean days = node.type().width() == Integer.BYTES;
        return LocalDate.ofEpochDay(days ? node.integer(row) : wholeDayMillis(node, row) / MILLIS_PER_DAY);
    }

    /** Reads a date in milliseconds, which does not admit every number. */
    public static long wholeDayMillis(ArrayNode node, long row) {
        long millis = node.integer(row);
        if (millis % MILLIS_PER_DAY != 0) {
            throw node.error(Code.VALUE, row, "found " + Instant.ofEpochMilli(millis) + ", but a date is a whole day");
        }
        return millis;
    }

    static ValueRule<LocalTime> times(Match match) {
        return match.family() == Family.TIME
                ? Temporals::time
                : parsed(match, "LocalTime", "times of day, and ISO 8601 text such as 13:30:00", LocalTime::parse);
    }

    static LocalTime time(ArrayNode node, long row) {
        return LocalTime.ofNanoOfDay(ticksWithinDay(node, row)
                * (NANOS_PER_SECOND / node.type().clock().ticksPerSecond()));
    }

    /** Reads a time of day, which does not admit every number. */
    public static long ticksWithinDay(ArrayNode node, long row) {
        long ticks = node.integer(row);
        if (ticks < 0 || ticks >= SECONDS_PER_DAY * node.type().clock().ticksPerSecond()) {
            throw node.error(
                    Code.VALUE,
                    row,
                    "found " + duration(node, row) + " after midnight, but a LocalTime lies within one day");
        }
        return ticks;
    }

    static ValueRule<Duration> durations(Match match) {
        if (match.family() == Family.INTERVAL) {
            return Temporals::durationOfInterval;
        }
        String expected = "durations, intervals with no months, and ISO 8601 text such as PT1H30M";
        return match.family() == Family.DURATION
                ? Temporals::duration
                : parsed(match, "Duration", expected, Duration::parse);
    }

    static Duration duration(ArrayNode node, long row) {
        long ticks = node.integer(row);
        long perSecond = node.type().clock().ticksPerSecond();
        return Duration.ofSeconds(ticks / perSecond, ticks % perSecond * (NANOS_PER_SECOND / perSecond));
    }

    private static Duration durationOfInterval(ArrayNode node, long row) {
        ArrowInterval interval = interval(node, row);
        if (interval.months() != 0) {
            throw node.error(
                    Code.VALUE, row, "found " + interval + ", but a Duration has no months. Use ArrowInterval");
        }
        return Duration.ofDays(interval.days()).plusNanos(interval.nanos());
    }

    static ValueRule<Period> periods(Match match) {
        if (match.family() == Family.INTERVAL) {
            return Temporals::periodOfInterval;
        }
        if (match.family() != Family.STRUCT) {
            return match.mismatch("Period", "intervals, and structs of years, months and days");
        }
        List<ValueRule<Integer>> parts = Members.of(match.self(Column.of(Period.class), null)).stream()
                .map(part -> ScalarRules.member(Integer.class, part))
                .toList();
        return (node, row) -> Period.of(
                parts.get(0).read(node, row),
                parts.get(1).read(node, row),
                parts.get(2).read(node, row));
    }

    private static Period periodOfInterval(ArrayNode node, long row) {
        ArrowInterval value = interval(node, row);
        if (value.nanos() != 0) {
            throw node.error(Code.VALUE, row, "found " + value + ", but a Period has no time. Use ArrowInterval");
        }
        return Period.of(0, value.months(), value.days()).normalized();
    }

    static ValueRule<ArrowInterval> intervals(Match match) {
        return match.family() == Family.INTERVAL ? Temporals::interval : match.mismatch("ArrowInterval", "intervals");
    }

    public static ArrowInterval interval(ArrayNode node, long row) {
        MemorySegment value = node.bytes(row);
        int first = value.get(JAVA_INT_UNALIGNED, 0);
        return switch (node.type().width()) {
            case 4 -> new ArrowInterval(first, 0, 0);
            case 8 -> new ArrowInterval(0, first, value.get(JAVA_INT_UNALIGNED, 4) * 1_000_000L);
            default -> new ArrowInterval(first, value.get(JAVA_INT_UNALIGNED, 4), value.get(JAVA_LONG_UNALIGNED, 8));
        };
    }
}
