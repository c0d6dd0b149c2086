package dev.arrowsmith.internal.convert;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Metadata;
import dev.arrowsmith.internal.schema.Names;
import dev.arrowsmith.spi.Column;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.function.BiFunction;

/** Turns timestamps, in any form that producers give them, into Java values. No zone is ever assumed. */
public final class Timestamps {
    /** By this metadata a producer says that its times with no zone are in UTC: SQLite's text, or Spark's INT96. */
    private static final String ZONE_KEY = "arrowsmith.zone";

    private Timestamps() {}

    /** Returns whether a field is a struct of instants and their offsets. */
    public static boolean hasOffsets(Field field) {
        return field.fields().size() == 2 && field.extension().equals(Metadata.TIMESTAMP_WITH_OFFSET);
    }

    /** Returns the rule of what has no zone: timestamps, dates, and text with no offset. */
    static ValueRule<LocalDateTime> local(Match match, String javaType) {
        if (match.family() == Family.DATE) {
            return Temporals.dates(match).then((node, row, date) -> date.atStartOfDay());
        }
        if (match.family() != Family.TIMESTAMP) {
            String expected = "dates, timestamps, and ISO 8601 text with no offset, such as 2024-03-04";
            return Temporals.parsed(match, javaType, expected, IsoText::local);
        }
        return hasZone(match)
                ? match.mismatch(javaType, "timestamps with no zone. Use Instant")
                : inZone(ZoneOffset.UTC, LocalDateTime::ofInstant);
    }

    /** Returns the rule of instants at the offset that each has in the data, or else in the declared zone. */
    static <T> ValueRule<T> zoned(Match match, String javaType, BiFunction<Instant, ZoneId, T> ofInstant) {
        if (match.family() == Family.STRUCT && match.field().fields().size() == 2) {
            // Databases and Parquet files drop the extension, and keep the names.
            Names members = Names.ofChildren(match.field());
            if (match.hasExtension(Metadata.TIMESTAMP_WITH_OFFSET)) {
                return withOffsets(List.of(match.child(0), match.child(1)), ofInstant);
            } else if (!members.matches("offset_minutes").isEmpty()) {
                return withOffsets(Members.of(match.self(Column.of(OffsetDateTime.class), null)), ofInstant);
            } else if (!members.matches("zone").isEmpty()) {
                return withZones(Members.of(match.self(Column.of(ZonedDateTime.class), null)), ofInstant);
            }
        }
        ZoneId zone = javaType.equals("Instant") ? ZoneOffset.UTC : zoneOf(match);
        boolean utc = "UTC".equals(match.metadata(ZONE_KEY));
        if (match.family() != Family.TIMESTAMP) {
            String expected = "timestamps, and ISO 8601 text with an offset, such as 2024-03-04T13:30:00Z";
            return Temporals.parsed(
                    match, javaType, expected, text -> IsoText.zoned(text, utc ? zone : null, ofInstant));
        }
        return hasZone(match) || utc
                ? inZone(zone, ofInstant)
                : match.mismatch(javaType, "timestamps with a zone. Use LocalDateTime");
    }

    /** Returns the declared zone, or else the producer's. */
    private static ZoneId zoneOf(Match match) {
        DataType type = match.declaredType().family() == Family.TIMESTAMP ? match.declaredType() : match.type();
        String zone = type.detail() instanceof DataType.Clock clock ? clock.zone() : "";
        try {
            return zone.isEmpty() ? ZoneOffset.UTC : ZoneId.of(zone);
        } catch (DateTimeException e) {
            throw match.error(
                    Code.TYPE, "found the zone " + Failures.quote(zone) + ", which Java does not know. Use Instant");
        }
    }

    public static boolean hasZone(Match match) {
        return match.family() == Family.TIMESTAMP
                && !match.type().clock().zone().isEmpty();
    }

    private static <T> ValueRule<T> inZone(ZoneId zone, BiFunction<Instant, ZoneId, T> ofInstant) {
        return (node, row) -> {
            try {
                return ofInstant.apply(instant(node, row), zone);
            } catch (DateTimeException e) {
                throw beyondJavaTime(node, row);
            }
        };
    }

    private static <T> ValueRule<T> withOffsets(List<Match> members, BiFunction<Instant, ZoneId, T> ofInstant) {
        ValueRule<Short> offsets = ScalarRules.member(Short.class, members.get(1));
        return ScalarRules.member(Instant.class, members.get(0)).then((node, row, instant) -> {
            int minutes = offsets.read(node, row);
            try {
                return ofInstant.apply(instant, ZoneOffset.ofTotalSeconds(60 * minutes));
            } catch (DateTimeException e) {
                String found = "found " + instant + " at an offset of " + minutes + " minutes";
                throw members.get(1).nodeIn(node).error(Code.VALUE, row, found + ", which is beyond java.time");
            }
        });
    }

    private static <T> ValueRule<T> withZones(List<Match> members, BiFunction<Instant, ZoneId, T> ofInstant) {
        ValueRule<String> zones = ScalarRules.member(String.class, members.get(1));
        return ScalarRules.member(Instant.class, members.get(0)).then((node, row, instant) -> {
            String zone = zones.read(node, row);
            try {
                return ofInstant.apply(instant, ZoneId.of(zone));
            } catch (DateTimeException e) {
                throw members.get(1)
                        .nodeIn(node)
                        .error(
                                Code.VALUE,
                                row,
                                "found " + instant + " in " + Failures.quote(zone)
                                        + ", which is no time zone or beyond java.time");
            }
        });
    }

    static Instant instant(ArrayNode node, long row) {
        long ticks = node.integer(row);
        int perSecond = (int) node.type().clock().ticksPerSecond();
        if (perSecond == 1 && (ticks < Instant.MIN.getEpochSecond() || ticks > Instant.MAX.getEpochSecond())) {
            throw beyondJavaTime(node, row);
        }
        return instant(ticks, perSecond);
    }

    /** Converts ticks. Only a count of seconds can lie beyond java.time. */
    public static Instant instant(long ticks, int perSecond) {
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
