package dev.arrowsmith.internal.read;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Kind;
import dev.arrowsmith.internal.schema.Primitive;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.BiFunction;

/** Turns timestamps, in any form that producers give them, into Java values. No zone is ever assumed. */
public final class Timestamps {
    /** By this metadata a producer says that its times with no zone are in UTC: SQLite's text, or Spark's INT96. */
    private static final String ZONE_KEY = "arrowsmith.zone";

    private Timestamps() {}

    /** Returns a decoder of what has no zone: timestamps, dates, and text with no offset. */
    public static Decoder<LocalDateTime> local(Source source, String javaType) {
        if (source.family() == Family.DATE) {
            return Temporals.dates(source).then((node, row, date) -> date.atStartOfDay());
        }
        if (source.family() != Family.TIMESTAMP) {
            String expected = "dates, timestamps, and ISO 8601 text with no offset, such as 2024-03-04";
            return Texts.parsed(source, javaType, expected, IsoText::local);
        }
        return hasZone(source)
                ? source.mismatch(javaType, "timestamps with no zone. Use Instant")
                : inZone(ZoneOffset.UTC, LocalDateTime::ofInstant);
    }

    public static Decoder<Instant> instants(Source source) {
        // Only a count of seconds can lie beyond java.time.
        return hasZone(source) && source.type().clock().ticksPerSecond() > 1
                ? Timestamps::lazyInstants
                : zoned(source, "UTC", "Instant", (instant, zone) -> instant);
    }

    /** Returns a decoder of instants at the offset that each has in the data, or else in the declared zone. */
    public static <T> Decoder<T> zoned(
            Source source, String declared, String javaType, BiFunction<Instant, ZoneId, T> ofInstant) {
        ZoneId zone = ZoneId.of(declared);
        if (source.hasExtension("arrow.timestamp_with_offset")
                && source.family() == Family.STRUCT
                && source.field().fields().size() == 2) {
            return withOffsets(source, ofInstant);
        }
        boolean utc = "UTC".equals(source.metadata(ZONE_KEY));
        if (source.family() != Family.TIMESTAMP) {
            String expected = "timestamps, and ISO 8601 text with an offset, such as 2024-03-04T13:30:00Z";
            return Texts.parsed(source, javaType, expected, text -> IsoText.zoned(text, utc ? zone : null, ofInstant));
        }
        return hasZone(source) || utc
                ? inZone(zone, ofInstant)
                : source.mismatch(javaType, "timestamps with a zone. Use LocalDateTime");
    }

    private static boolean hasZone(Source source) {
        return source.family() == Family.TIMESTAMP
                && !source.type().clock().zone().isEmpty();
    }

    private static <T> Decoder<T> inZone(ZoneId zone, BiFunction<Instant, ZoneId, T> ofInstant) {
        return Temporals.decoder((node, row, ticks) -> {
            try {
                return ofInstant.apply(instant(node, row, ticks), zone);
            } catch (DateTimeException e) {
                throw beyondJavaTime(node, row);
            }
        });
    }

    private static <T> Decoder<T> withOffsets(Source source, BiFunction<Instant, ZoneId, T> ofInstant) {
        Decoder<Instant> instants = new ResolvingDecoder<>(instants(source.child(0)), false, null, true);
        PrimitiveReader offsets = new PrimitiveReader(Primitive.SHORT, Kind.INT16, source.child(1));
        return (node, cells) -> {
            List<Instant> read = instants.decode(node.child(0), cells);
            short[] minutes = (short[]) offsets.array(node.child(1), cells);
            Values<T> values = new Values<>(cells.count());
            for (int i = 0; i < cells.count(); i++) {
                try {
                    values.put(i, ofInstant.apply(read.get(i), ZoneOffset.ofTotalSeconds(60 * minutes[i])));
                } catch (DateTimeException e) {
                    String found = "found " + read.get(i) + " at an offset of " + minutes[i] + " minutes";
                    throw node.error(Code.VALUE, cells.at(i), found + ", which is beyond java.time");
                }
            }
            return values;
        };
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
}
