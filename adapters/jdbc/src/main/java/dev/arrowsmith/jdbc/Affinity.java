package dev.arrowsmith.jdbc;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;

/** How a column of SQLite converts what it is given, which follows from the letters in its declared type. */
enum Affinity {
    INTEGER,
    TEXT,
    BLOB,
    REAL,
    NUMERIC;

    private static final Pattern NUMBER =
            Pattern.compile("\\s*+[+-]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?\\s*+");
    private static final int LONG_DIGITS = 19;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss.SSSSSSSSS", Locale.ROOT);
    private static final DateTimeFormatter DATE_TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSS", Locale.ROOT);

    static Affinity of(String declaredType) {
        String type = declaredType.toUpperCase(Locale.ROOT);
        if (type.contains("INT")) {
            return INTEGER;
        }
        if (type.contains("CHAR") || type.contains("CLOB") || type.contains("TEXT")) {
            return TEXT;
        }
        if (type.contains("BLOB") || type.isEmpty()) {
            return BLOB;
        }
        return type.contains("REAL") || type.contains("FLOA") || type.contains("DOUB") ? REAL : NUMERIC;
    }

    /** Returns a value as a long, a double, text or bytes that such a column keeps, or refuses it. */
    Object stored(Object value) {
        return switch (value) {
            case Long number -> integer(number);
            case Double number -> real(number);
            case String text -> text(text);
            case byte[] bytes -> bytes;
            case Boolean truth -> truth ? 1L : 0L;
            case Float number -> real(number);
            case BigInteger number -> decimal(new BigDecimal(number));
            case BigDecimal number -> decimal(number);
            case UUID uuid -> uuid.toString();
            case LocalDate date -> date.toString();
            // Text of one length sorts as its times do.
            case LocalTime time -> TIME.format(time);
            case LocalDateTime time -> DATE_TIME.format(time);
            case Instant instant -> stored(instant.atOffset(ZoneOffset.UTC));
            case OffsetDateTime time -> DATE_TIME.format(time) + time.getOffset();
            case OffsetTime time -> TIME.format(time) + time.getOffset();
            default -> {
                if (!(value instanceof Integer || value instanceof Short || value instanceof Byte)) {
                    throw Refusal.ofType(value, "SQLite has no such type");
                }
                yield integer(((Number) value).longValue());
            }
        };
    }

    private Object integer(long number) {
        if (this == REAL && (number == Long.MAX_VALUE || (long) (double) number != number)) {
            throw Refusal.of(number, "a REAL column would round it");
        }
        return number;
    }

    private Object real(double number) {
        if (Double.isNaN(number)) {
            throw Refusal.of(number, "SQLite would store null");
        }
        // SQLite's own text of it may have fewer digits.
        return this == TEXT ? Double.toString(number) : number;
    }

    /** As text, a decimal would not compare as a number. */
    private Object decimal(BigDecimal number) {
        if (this == TEXT) {
            return number.toPlainString();
        }
        BigDecimal bare = number.stripTrailingZeros();
        if (bare.scale() <= 0
                && bare.precision() - (long) bare.scale() <= LONG_DIGITS
                && bare.toBigInteger().bitLength() < Long.SIZE) {
            return integer(bare.longValue());
        }
        double real = number.doubleValue();
        // An import reads a whole double by all of its digits, and a fraction by the shortest that identify it.
        if (!Double.isFinite(real)
                || (real == Math.rint(real) ? new BigDecimal(real) : BigDecimal.valueOf(real)).compareTo(number) != 0) {
            throw Refusal.of(number, "SQLite would round it. Store it in a TEXT column");
        }
        return real;
    }

    /** A column of numbers converts text that looks like one, which is harmless only if that reads back the same. */
    private Object text(String text) {
        if (this == TEXT || this == BLOB || !NUMBER.matcher(text).matches()) {
            return text;
        }
        double real = Double.parseDouble(text);
        if (Double.toString(real).equals(text) && (this == REAL || real != Math.rint(real))) {
            return real;
        }
        if (this != REAL && isLong(text)) {
            return text;
        }
        throw Refusal.of(text, "a column of " + this + " affinity would store a number that is spelled otherwise");
    }

    private static boolean isLong(String text) {
        try {
            return Long.toString(Long.parseLong(text)).equals(text);
        } catch (NumberFormatException e) {
            return false;
        }
    }
}
