package dev.arrowsmith.processor.parse;

import dev.arrowsmith.processor.model.Mapping.Scalar;
import dev.arrowsmith.processor.model.ScalarType;
import dev.arrowsmith.processor.report.Message;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Units and time zones. */
final class TimeParser {
    private static final Map<String, String> UNITS = Map.of("SECONDS", "s", "MILLIS", "m", "MICROS", "u", "NANOS", "n");

    /** Java's offsets end at 18 hours. */
    private static final Pattern OFFSET = Pattern.compile("[+-]((0\\d|1[0-7]):[0-5]\\d|18:00)");

    /** The tz database has dropped these zones, and Java has kept them. */
    private static final String SYSTEM_V = "SystemV/";

    /** What stands for each of those that have summer time. The others are plain offsets. */
    private static final Map<String, String> SUCCESSORS = Map.of(
            "SystemV/AST4ADT", "America/Halifax",
            "SystemV/CST6CDT", "America/Chicago",
            "SystemV/EST5EDT", "America/New_York",
            "SystemV/MST7MDT", "America/Denver",
            "SystemV/PST8PDT", "America/Los_Angeles",
            "SystemV/YST9YDT", "America/Anchorage");

    private TimeParser() {}

    /** Returns the unit's letter in a format. */
    static String unit(TypePosition site) {
        return unit(site, "NANOS");
    }

    private static String unit(TypePosition site, String ofType) {
        String unit = site.attributes()
                .take(Attribute.UNIT, String.class)
                .or(site.defaults()::unit)
                .orElse(ofType);
        return UNITS.getOrDefault(unit, "n");
    }

    /** Parses an instant, which has the unit {@code ofType} if nothing names another. */
    static Scalar instant(TypePosition site, String ofType) {
        return new Scalar(
                ScalarType.INSTANT, "ts" + unit(site, ofType) + ":" + zone(site).orElse("UTC"));
    }

    /** Parses a time with a zone: a timestamp in the zone that is declared, or else a struct with each row's own. */
    static Scalar zoned(ScalarType own, TypePosition site) {
        return zone(site)
                .map(zone -> timestamp(ScalarType.TIME_IN_ZONE, zone, site))
                .orElseGet(() -> timestamp(own, "UTC", site));
    }

    static Scalar timestamp(ScalarType scalar, String zone, TypePosition site) {
        return new Scalar(scalar, "ts" + unit(site) + ":" + zone);
    }

    private static Optional<String> zone(TypePosition site) {
        // Arrow has no zone named Z.
        Optional<String> zone =
                site.attributes().take(Attribute.TIMEZONE, String.class).map(id -> id.equals("Z") ? "UTC" : id);
        zone.ifPresent(id -> check(id, site));
        return zone;
    }

    private static void check(String zone, TypePosition site) {
        Set<String> known = ZoneId.getAvailableZoneIds();
        if (known.contains(zone) && zone.startsWith(SYSTEM_V)) {
            site.warn(Message.JAVA_ONLY_TIMEZONE, Message.quote(zone), portable(zone));
        }
        if (known.contains(zone) || OFFSET.matcher(zone).matches()) {
            return;
        }
        String spelling = zone.replace(' ', '_');
        known.stream()
                .filter(id -> id.equalsIgnoreCase(spelling)
                        || id.substring(id.lastIndexOf('/') + 1).equalsIgnoreCase(spelling))
                .map(TimeParser::portable)
                .min(Comparator.naturalOrder())
                .ifPresentOrElse(
                        id -> site.report(Attribute.TIMEZONE, Message.MISSPELT_TIMEZONE, Message.quote(zone), id),
                        () -> site.report(Attribute.TIMEZONE, Message.UNKNOWN_TIMEZONE, Message.quote(zone)));
    }

    private static String portable(String zone) {
        return zone.startsWith(SYSTEM_V)
                ? SUCCESSORS.getOrDefault(zone, ZoneId.of(zone).normalized().getId())
                : zone;
    }
}
