package dev.arrowsmith.jdbc;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.jdbc.SqlType.Kind;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.time.zone.ZoneRules;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Dates and times to and from MariaDB, whose driver would pass them through the JVM's zone. The server gives and takes a
 * {@code TIMESTAMP} as a local time in the session's zone.
 */
final class MariaDbTimes {
    private static final String USE_UTC = "Run SET time_zone = '+00:00' first";
    private static final int LAST_YEAR = 9999;
    private static final DateTimeFormatter DATE_TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

    private final String zoneName;
    private final @Nullable ZoneId zone;

    /** A server names its system's zone only by an abbreviation, which tells nothing of its rules unless it is UTC. */
    MariaDbTimes(String zoneName) {
        this.zoneName = zoneName;
        this.zone = zoneName.equals("SYSTEM UTC") ? ZoneOffset.UTC : known(zoneName);
    }

    private static @Nullable ZoneId known(String zone) {
        try {
            return ZoneId.of(zone);
        } catch (DateTimeException e) {
            return null;
        }
    }

    ZoneId requireZone() {
        if (zone == null) {
            throw new Refusal(
                    Code.TYPE,
                    "an instant needs the rules of the session's zone, " + zoneName + ", which are unknown. "
                            + USE_UTC);
        }
        return zone;
    }

    Instant instant(LocalDateTime time) {
        List<ZoneOffset> offsets = requireZone().getRules().getValidOffsets(time);
        if (offsets.size() != 1) {
            throw Refusal.of(time, "the session's zone, " + zoneName + ", has that time twice or never. " + USE_UTC);
        }
        return time.toInstant(offsets.getFirst());
    }

    String text(Instant instant) {
        LocalDateTime time = LocalDateTime.ofInstant(instant, requireZone());
        instant(time);
        return localText(time);
    }

    static String localText(Temporal time) {
        if (time.isSupported(ChronoField.YEAR)
                && (time.get(ChronoField.YEAR) < 1 || time.get(ChronoField.YEAR) > LAST_YEAR)) {
            throw Refusal.of(time, "MariaDB's years are from 1 to " + LAST_YEAR);
        }
        if (time.isSupported(ChronoField.NANO_OF_SECOND) && !ColumnLimits.hasDigits(time, SqlType.MICROS)) {
            throw Refusal.of(time, "MariaDB keeps microseconds. Truncate the value");
        }
        return switch (time) {
            case LocalDate date -> date.toString();
            case LocalTime clock -> DateTimeFormatter.ISO_LOCAL_TIME.format(clock);
            case LocalDateTime both -> DATE_TIME.format(both);
            default -> throw Refusal.ofType(time, "MariaDB has no such type");
        };
    }

    /** Reads a column of dates, times or both. */
    static @Nullable Temporal local(ResultSet row, int column, SqlType type) throws SQLException {
        boolean both = type.kind() != Kind.DATE && type.kind() != Kind.TIME;
        LocalDateTime time = both ? row.getObject(column, LocalDateTime.class) : null;
        if (time != null) {
            return mayBeShifted(time)
                    ? LocalDateTime.ofInstant(
                            row.getTimestamp(column, utcCalendar()).toInstant(), ZoneOffset.UTC)
                    : time;
        }
        // A zero date is null to all other getters.
        String text = row.getString(column);
        if (text == null) {
            return null;
        }
        try {
            return type.kind() == Kind.TIME ? LocalTime.parse(text) : LocalDate.parse(text);
        } catch (DateTimeException e) {
            throw Refusal.of(text, "that is no date or time of day. Select NULLIF of it, or cast it to CHAR");
        }
    }

    /** Version 3 of the driver moves a time that the clocks of the JVM's zone skip. */
    private static boolean mayBeShifted(LocalDateTime time) {
        ZoneRules rules = ZoneId.systemDefault().getRules();
        return !rules.getOffset(time).equals(rules.getOffset(time.minusDays(1)));
    }

    private static Calendar utcCalendar() {
        return new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
    }
}
