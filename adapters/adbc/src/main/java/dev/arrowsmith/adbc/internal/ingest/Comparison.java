package dev.arrowsmith.adbc.internal.ingest;

import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.adbc.internal.sql.SqlText;
import dev.arrowsmith.adbc.internal.sql.SqlType;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values that a cast would change.
 *
 * @param kept the SQL for what the table would hold
 * @param suspect the SQL condition that holds for every value that changes
 * @param harmless tells by their texts that a suspect value is the same as what is kept
 */
public record Comparison(String kept, String suspect, BiPredicate<String, String> harmless) {
    private static final Pattern CLOCK = Pattern.compile("(\\d\\d?):(\\d\\d)(?::(\\d\\d(?:\\.\\d+)?))?");
    private static final Pattern OFFSET =
            Pattern.compile(":\\d\\d(?:\\.\\d+)?\\s*+(?:[+-][0:]*+[1-9]|(?!Z|UTC|[AP]M)[A-Z]{3}|[A-Za-z]++/)");
    private static final Pattern DAY = Pattern.compile("\\d[-/]\\d+[-/]\\d");
    private static final Pattern BEYOND_MICROSECONDS = Pattern.compile(
            "(?i)\\.\\d{6}0*+[1-9]|\\.\\d{3}0*+[1-9]\\d*+\\s*+(?:ms|milli)|\\.0*+[1-9]\\d*+\\s*+(?:us|micro)");

    /** Returns the comparison for a database that converts with {@code CAST}, or null if none is needed. */
    static @Nullable Comparison ofCast(String value, SqlType from, SqlType to, TableRules tables) {
        if (from.sql().equals(to.sql())) {
            return null;
        }
        String kept = tables.castOrNull(spellsOut(from, to) ? text(value) : value, to);
        String respelled = text(kept) + " IS DISTINCT FROM " + text(value);
        boolean fromText = from.kind() == SqlType.Kind.TEXT || from.sql().equals("JSON");
        if ((fromText && to.isNumber()) || (from.kind() == SqlType.Kind.DECIMAL && to.kind() == SqlType.Kind.FLOAT)) {
            return new Comparison(kept, respelled, Comparison::sameNumber);
        }
        if (fromText && to.kind() == SqlType.Kind.TIME) {
            SqlType finest = finest(to);
            String whole = finest.equals(to)
                    ? kept
                    : "CASE WHEN %s = %2$s THEN %2$s END".formatted(tables.castOrNull(value, finest), kept);
            return new Comparison(whole, respelled, (given, stored) -> sameTime(given, stored, to));
        }
        if (fromText && to.kind() == SqlType.Kind.PARSED) {
            return strict(kept, kept + " IS NULL");
        }
        String back = to.isNumber() ? tables.castBackOrNull(kept, from) : tables.castOrNull(kept, from);
        return strict(kept, back + " IS DISTINCT FROM " + value);
    }

    public static Comparison strict(String kept, String changes) {
        return new Comparison(kept, changes, (given, stored) -> false);
    }

    /** Whether a value goes by way of text, since a direct cast from a float to a decimal adds or drops digits. */
    public static boolean spellsOut(SqlType from, SqlType to) {
        return from.kind() == SqlType.Kind.FLOAT && to.kind() == SqlType.Kind.DECIMAL;
    }

    public static String text(String value) {
        return SqlText.cast(value, "TEXT");
    }

    /** What is no number on either side is an infinity or NaN. */
    public static boolean sameNumber(String given, String kept) {
        BigDecimal first = number(given);
        BigDecimal second = number(kept);
        if (first == null || second == null) {
            return first == null && second == null;
        }
        return first.compareTo(second) == 0;
    }

    private static @Nullable BigDecimal number(String text) {
        try {
            return new BigDecimal(text.strip());
        } catch (NumberFormatException e) {
            return null;
        }
    }

    /** Returns the type that keeps the fields and digits which a narrower one of its kind drops. */
    private static SqlType finest(SqlType time) {
        return SqlType.scalar(time.sql()
                .replaceFirst("^interval.++", "interval")
                .replaceFirst("(?i)^(?:date|timestamp_m?s)$", "timestamp")
                .replaceFirst("\\(\\d\\)", ""));
    }

    /** Databases parse a time and then drop what the type lacks: the day, the clock, digits of a second, the zone. */
    private static boolean sameTime(String given, String kept, SqlType type) {
        String name = type.sql().toLowerCase(Locale.ROOT);
        Matcher givenClock = CLOCK.matcher(given);
        Matcher keptClock = CLOCK.matcher(kept);
        if (!name.endsWith("_ns") && BEYOND_MICROSECONDS.matcher(given).find()) {
            return false;
        }
        if (!givenClock.find()) {
            return true;
        }
        boolean zoned = name.contains("with time zone") || name.contains("tz");
        if (!zoned && !name.startsWith("interval") && OFFSET.matcher(given).find()) {
            return false;
        }
        if (name.matches("ts.*range")) {
            return true;
        }
        if (!keptClock.find()) {
            return name.startsWith("interval") || givenClock.group().matches("[0:.]+");
        }
        boolean dropsDay = DAY.matcher(given).find() && !DAY.matcher(kept).find();
        return !dropsDay
                && sameNumber(
                        requireNonNullElse(givenClock.group(3), "0"), requireNonNullElse(keptClock.group(3), "0"));
    }
}
