package dev.arrowsmith.jdbc;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** What PostgreSQL's driver sends unchanged, and the text of the rest. */
final class PostgresValues {
    /** The driver sends an earlier date as minus infinity. */
    private static final LocalDate FIRST_DAY = LocalDate.of(-4712, 1, 2);

    private static final LocalDate LAST_DAY = LocalDate.of(5_874_897, 12, 31);
    private static final int MAX_WHOLE_DIGITS = 131_072;
    private static final int MAX_SCALE = 16_383;

    private PostgresValues() {}

    static void requireExact(Object value) {
        switch (value) {
            case String text -> {
                if (text.indexOf('\0') >= 0) {
                    throw Refusal.of(text, "PostgreSQL's text cannot hold NUL");
                }
            }
            case BigDecimal number -> {
                if (number.scale() > MAX_SCALE || (long) number.precision() - number.scale() > MAX_WHOLE_DIGITS) {
                    throw Refusal.of(number, "PostgreSQL's numeric cannot hold it");
                }
            }
            case Instant instant -> requireTime(instant, Math.floorDiv(instant.getEpochSecond(), 86_400));
            case LocalDate date -> requireDay(date, date.toEpochDay());
            case LocalDateTime time -> requireTime(time, time.toLocalDate().toEpochDay());
            case OffsetDateTime time -> requireTime(time, time.toLocalDate().toEpochDay());
            case LocalTime time -> requireTime(time, 0);
            case OffsetTime time -> requireTime(time, 0);
            default -> {}
        }
    }

    private static void requireTime(Temporal time, long day) {
        requireDay(time, day);
        if (!ColumnLimits.hasDigits(time, SqlType.MICROS)) {
            throw Refusal.of(time, "PostgreSQL keeps microseconds. Truncate the value");
        }
    }

    private static void requireDay(Temporal time, long day) {
        if (day < FIRST_DAY.toEpochDay() || day > LAST_DAY.toEpochDay()) {
            throw Refusal.of(time, "PostgreSQL's dates are from " + FIRST_DAY + " to " + LAST_DAY);
        }
    }

    /** The driver places a local time in the JVM's zone, and so moves one that the clocks skip there. */
    static boolean isSkippedByDefaultZone(LocalDateTime time) {
        return ZoneId.systemDefault().getRules().getValidOffsets(time).isEmpty();
    }

    /** Returns a value as the server parses it. */
    static String text(Object value) {
        requireExact(value);
        return switch (value) {
            case String text -> text;
            case List<?> list -> array(list);
            case byte[] bytes -> "\\x" + HexFormat.of().formatHex(bytes);
            case LocalDate date -> dated(date, "");
            case LocalDateTime time -> dated(time.toLocalDate(), " " + time.toLocalTime());
            case Instant instant -> text(instant.atOffset(ZoneOffset.UTC));
            case OffsetDateTime time -> dated(time.toLocalDate(), " " + time.toOffsetTime());
            default -> String.valueOf(Values.standard(value));
        };
    }

    private static String dated(LocalDate date, String time) {
        return String.format(
                Locale.ROOT,
                "%04d-%02d-%02d%s%s",
                date.get(ChronoField.YEAR_OF_ERA),
                date.getMonthValue(),
                date.getDayOfMonth(),
                time,
                date.getYear() < 1 ? " BC" : "");
    }

    private static String array(List<?> elements) {
        StringJoiner array = new StringJoiner(",", "{", "}");
        for (Object element : elements) {
            array.add(
                    switch (element) {
                        case null -> "NULL";
                        case List<?> inner -> array(inner);
                        default -> '"' + text(element).replace("\\", "\\\\").replace("\"", "\\\"") + '"';
                    });
        }
        return array.toString();
    }
}
