package dev.arrowsmith.internal.read;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Family;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;

/** Turns stored dates, times of day, durations and intervals into Java values. */
public final class Temporals {
    public static final long NANOS_PER_SECOND = 1_000_000_000;
    public static final long SECONDS_PER_DAY = 86_400;
    public static final long MILLIS_PER_DAY = 1000 * SECONDS_PER_DAY;

    private Temporals() {}

    /** Converts the ticks of a row. */
    @FunctionalInterface
    interface Converter<T> {
        T convert(ArrayNode node, long row, long ticks);
    }

    static <T> Decoder<T> decoder(Converter<T> converter) {
        return (node, cells) -> {
            long[] ticks = Numbers.raw(node, cells);
            Values<T> values = new Values<>(cells.count());
            for (int i = 0; i < cells.count(); i++) {
                values.put(i, converter.convert(node, cells.at(i), ticks[i]));
            }
            return values;
        };
    }

    public static Decoder<LocalDate> dates(Source source) {
        if (source.family() == Family.DATE) {
            return source.type().width() == Integer.BYTES ? Temporals::days : decoder(Temporals::date);
        }
        return Timestamps.local(source, "LocalDate").then((node, row, time) -> {
            if (!time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
                throw node.error(Code.VALUE, row, "found " + time + ", but a date is a whole day. Use LocalDateTime");
            }
            return time.toLocalDate();
        });
    }

    private static List<LocalDate> days(ArrayNode node, Cells cells) {
        long[] days = Numbers.raw(node, cells);
        return new LazyValues<>(cells.count()) {
            @Override
            public LocalDate get(int position) {
                return LocalDate.ofEpochDay(days[position]);
            }
        };
    }

    public static LocalDate date(ArrayNode node, long row, long ticks) {
        if (node.type().width() == Integer.BYTES) {
            return LocalDate.ofEpochDay(ticks);
        }
        requireWholeDay(node, row, ticks);
        return LocalDate.ofEpochDay(ticks / MILLIS_PER_DAY);
    }

    public static void requireWholeDay(ArrayNode node, long row, long millis) {
        if (millis % MILLIS_PER_DAY != 0) {
            throw node.error(Code.VALUE, row, "found " + Instant.ofEpochMilli(millis) + ", but a date is a whole day");
        }
    }

    public static Decoder<LocalTime> times(Source source) {
        return source.family() == Family.TIME
                ? decoder(Temporals::time)
                : Texts.parsed(
                        source, "LocalTime", "times of day, and ISO 8601 text such as 13:30:00", LocalTime::parse);
    }

    public static LocalTime time(ArrayNode node, long row, long ticks) {
        requireWithinDay(node, row, ticks);
        return LocalTime.ofNanoOfDay(
                ticks * (NANOS_PER_SECOND / node.type().clock().ticksPerSecond()));
    }

    public static void requireWithinDay(ArrayNode node, long row, long ticks) {
        if (ticks < 0 || ticks >= SECONDS_PER_DAY * node.type().clock().ticksPerSecond()) {
            throw node.error(
                    Code.VALUE,
                    row,
                    "found " + duration(node, ticks) + " after midnight, but a LocalTime lies within one day");
        }
    }

    public static Decoder<Duration> durations(Source source) {
        if (source.family() == Family.INTERVAL) {
            return Decoder.perCell(Temporals::durationOfInterval);
        }
        String expected = "durations, intervals with no months, and ISO 8601 text such as PT1H30M";
        return source.family() == Family.DURATION
                ? decoder((node, row, ticks) -> duration(node, ticks))
                : Texts.parsed(source, "Duration", expected, Duration::parse);
    }

    public static Duration duration(ArrayNode node, long ticks) {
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

    public static Decoder<ArrowInterval> intervals(Source source) {
        return source.family() == Family.INTERVAL
                ? Decoder.perCell(Temporals::interval)
                : source.mismatch("ArrowInterval", "intervals");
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
