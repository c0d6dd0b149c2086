package dev.arrowsmith.jdbc;

import dev.arrowsmith.jdbc.SqlType.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.OffsetTime;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import org.jspecify.annotations.Nullable;

/** Refuses what a column would round, cut or pad, as databases do without a word. */
final class ColumnLimits {
    private static final int FIRST_YEAR = 1901;
    private static final int LAST_YEAR = 2155;
    private static final int[] NANOS_PER_DIGIT = {
        1_000_000_000, 100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1000, 100, 10, 1
    };

    private ColumnLimits() {}

    /** Checks a value of the class that its column's kind takes, and returns what is to be bound. */
    static Object fit(Object value, SqlType type) {
        Object typed = type.kind() == Kind.OFFSET_TIME ? offsetTime((String) value) : value;
        String change = change(typed, type);
        if (change != null) {
            throw Refusal.of(value, "the column, of type " + type.name() + ", " + change);
        }
        return typed;
    }

    /** Returns whether a time has no more than so many digits after the second. */
    static boolean hasDigits(TemporalAccessor time, int digits) {
        return time.get(ChronoField.NANO_OF_SECOND) % NANOS_PER_DIGIT[Math.clamp(digits, 0, SqlType.NANOS)] == 0;
    }

    private static @Nullable String change(Object value, SqlType type) {
        int size = type.size();
        return switch (type.kind()) {
            case SIGNED -> {
                long sign = (Long) value >> (size - 1);
                yield unless(sign == 0 || sign == -1, "cannot hold it");
            }
            case UNSIGNED ->
                unless(value instanceof BigInteger n && n.signum() >= 0 && n.bitLength() <= size, "cannot hold it");
            case YEAR ->
                unless(value instanceof Long n && (n == 0 || (n >= FIRST_YEAR && n <= LAST_YEAR)), "cannot hold it");
            case DECIMAL -> changeOfDecimal((BigDecimal) value, type);
            case NUMBER ->
                unless(size == 0 || ((BigDecimal) value).stripTrailingZeros().precision() <= size, "would round it");
            case TEXT, PADDED_TEXT, TRIMMED_TEXT -> changeOfText((String) value, type);
            case ENUM -> unless(type.labels().contains((String) value), "has no value that is spelled so");
            case BYTES, PADDED_BYTES -> changeOfLength(((byte[]) value).length, type);
            case TIME, OFFSET_TIME, TIMESTAMP, INSTANT, OFFSET_TIMESTAMP ->
                hasDigits((TemporalAccessor) value, type.scale())
                        ? null
                        : "keeps " + type.scale() + " digits after the second. Truncate the value, or declare a unit";
            default -> null;
        };
    }

    private static @Nullable String changeOfDecimal(BigDecimal value, SqlType type) {
        if (value.signum() == 0) {
            return null;
        }
        if ((long) value.precision() - value.scale() > type.size() - type.scale()) {
            return "has room for " + type.size() + " digits at a scale of " + type.scale();
        }
        return value.scale() <= type.scale() || value.stripTrailingZeros().scale() <= type.scale()
                ? null
                : "would round it to a scale of " + type.scale();
    }

    private static @Nullable String changeOfText(String text, SqlType type) {
        return type.kind() == Kind.TRIMMED_TEXT && text.endsWith(" ")
                ? "would drop its last space"
                : changeOfLength(text.codePointCount(0, text.length()), type);
    }

    private static @Nullable String changeOfLength(int length, SqlType type) {
        if (type.size() > 0 && length > type.size()) {
            return "holds a length of " + type.size() + " at most";
        }
        boolean pads = type.kind() == Kind.PADDED_TEXT || type.kind() == Kind.PADDED_BYTES;
        return pads && length < type.size() ? "would pad it to a length of " + type.size() : null;
    }

    private static OffsetTime offsetTime(String text) {
        try {
            return OffsetTime.parse(text);
        } catch (DateTimeException e) {
            throw Refusal.of(text, "a time with a zone reads ISO 8601 text, such as 13:30:00+01:00");
        }
    }

    private static @Nullable String unless(boolean fits, String change) {
        return fits ? null : change;
    }
}
