package dev.arrowsmith.internal.read;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import java.lang.foreign.MemorySegment;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.BiFunction;

/** Turns stored dates, times and intervals into Java values. */
public final class Temporals {
    public static final long NANOS_PER_SECOND = 1_000_000_000;
    public static final long SECONDS_PER_DAY = 86_400;
    public static final long MILLIS_PER_DAY = 1000 * SECONDS_PER_DAY;

    private Temporals() {}

    /** Converts the ticks of a row. */
    @FunctionalInterface
    private interface Converter<T> {
        T convert(ArrayNode node, long row, long ticks);
    }

    private static <T> Decoder<T> decoder(Converter<T> converter) {
        return (node, cells) -> {
            long[] ticks = Numbers.raw(node, cells);
            Values<T> values = new Values<>(cells.count());
            for (int i = 0; i < cells.count(); i++) {
                values.put(i, converter.convert(node, cells.at(i), ticks[i]));
            }
            return values;
        };
    }

    public static Decoder<LocalDate> dates(Source source, Field declared) {
        // Polars gives DATE64 back as a timestamp with the same bits.
        if (!declared.format().equals("tdm") || !source.field().format().equals("tsm:")) {
            source.require(Family.DATE, "LocalDate", "dates");
        }
        return source.type().width() == Integer.BYTES ? Temporals::days : decoder(Temporals::date);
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
        if (ticks % MILLIS_PER_DAY != 0) {
            throw node.error(Code.VALUE, row, "found " + Instant.ofEpochMilli(ticks) + ", but a date is a whole day");
        }
        return LocalDate.ofEpochDay(ticks / MILLIS_PER_DAY);
    }

    public static Decoder<LocalTime> times(Source source) {
        source.require(Family.TIME, "LocalTime", "times of day");
        return decoder(Temporals::time);
    }

    public static LocalTime time(ArrayNode node, long row, long ticks) {
        long perSecond = node.type().clock().ticksPerSecond();
        if (ticks < 0 || ticks >= SECONDS_PER_DAY * perSecond) {
            throw node.error(
                    Code.VALUE,
                    row,
                    "found " + duration(node, ticks) + " after midnight, but a LocalTime lies within one day");
        }
        return LocalTime.ofNanoOfDay(ticks * (NANOS_PER_SECOND / perSecond));
    }

    public static Decoder<Duration> durations(Source source) {
        if (source.family() == Family.INTERVAL) {
            return Decoder.perCell(Temporals::durationOfInterval);
        }
        source.require(Family.DURATION, "Duration", "durations, and intervals with no months");
        return decoder((node, row, ticks) -> duration(node, ticks));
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

    public static Decoder<Instant> instants(Source source) {
        requireTimestamp(source, "Instant", /* zoned= */ true);
        // Only a count of seconds can lie beyond java.time.
        return source.type().clock().ticksPerSecond() == 1 ? decoder(Temporals::instant) : Temporals::lazyInstants;
    }

    private static List<Instant> lazyInstants(ArrayNode node, Cells cells) {
        int perSecond = (int) node.type().clock().ticksPerSecond();
        long[] ticks = Numbers.raw(node, cells);
        return new LazyValues<>(cells.count()) {
            @Override
            public Instant get(int position) {
                return instant(ticks[position], perSecond);
            }
        };
    }

    /** Returns a decoder of timestamps in the zone of a {@code declared} field, or as if in UTC if that has none. */
    public static <T> Decoder<T> inZone(
            Source source, Field declared, String javaType, BiFunction<Instant, ZoneId, T> ofInstant) {
        String name = declared.type().clock().zone();
        requireTimestamp(source, javaType, /* zoned= */ !name.isEmpty());
        ZoneId zone = name.isEmpty() ? ZoneOffset.UTC : ZoneId.of(name);
        return decoder((node, row, ticks) -> {
            try {
                return ofInstant.apply(instant(node, row, ticks), zone);
            } catch (DateTimeException e) {
                throw beyondJavaTime(node, row);
            }
        });
    }

    private static void requireTimestamp(Source source, String javaType, boolean zoned) {
        source.require(Family.TIMESTAMP, javaType, "timestamps");
        if (source.type().clock().zone().isEmpty() == zoned) {
            throw source.mismatch(
                    javaType,
                    zoned ? "timestamps with a zone. Use LocalDateTime" : "timestamps with no zone. Use Instant");
        }
    }

    public static Instant instant(ArrayNode node, long row, long ticks) {
        int perSecond = (int) node.type().clock().ticksPerSecond();
        if (perSecond == 1 && (ticks < Instant.MIN.getEpochSecond() || ticks > Instant.MAX.getEpochSecond())) {
            throw beyondJavaTime(node, row);
        }
        return instant(ticks, perSecond);
    }

    private static Instant instant(long ticks, int perSecond) {
        // Each unit has its own branch, because a division by a constant costs a fraction of any other.
        return switch (perSecond) {
            case 1_000_000_000 -> Instant.ofEpochSecond(0, ticks);
            case 1_000_000 -> Instant.ofEpochSecond(ticks / 1_000_000, ticks % 1_000_000 * 1000);
            case 1000 -> Instant.ofEpochMilli(ticks);
            default -> Instant.ofEpochSecond(ticks);
        };
    }

    private static ArrowException beyondJavaTime(ArrayNode node, long row) {
        return node.error(
                Code.VALUE,
                row,
                "found the timestamp " + node.integer(row) + ", which is beyond the years of java.time");
    }

    public static Decoder<ArrowInterval> intervals(Source source) {
        source.require(Family.INTERVAL, "ArrowInterval", "intervals");
        return Decoder.perCell(Temporals::interval);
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
