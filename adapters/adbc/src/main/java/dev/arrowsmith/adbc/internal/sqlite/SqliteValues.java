package dev.arrowsmith.adbc.internal.sqlite;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.adbc.internal.batch.CellValues;
import dev.arrowsmith.adbc.internal.batch.ColumnCheck;
import dev.arrowsmith.adbc.internal.batch.ColumnRule;
import dev.arrowsmith.adbc.internal.batch.ValueRules;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Values in SQLite's five types. Decimals and durations are numbers, since SQLite would compare their text letter by
 * letter. The rest is text, in the forms that import reads.
 */
final class SqliteValues extends ValueRules {
    /** The metadata of a column of decimals or durations whose table has them as text. */
    static final String AS_TEXT = "arrowsmith.text";

    private static final String NAN = "found NaN, which SQLite would store as null";
    private static final int EXACT_DIGITS = 15;

    /** The driver's own text for a date overflows outside the years 1901 to 2038. */
    @Override
    public Object parameter(Object value) {
        return switch (value) {
            case List<?> list -> list.stream().map(this::json).collect(joining(",", "[", "]"));
            case Instant time -> spell(LocalDateTime.ofInstant(time, ZoneOffset.UTC));
            case LocalDate _, LocalDateTime _, Duration _ -> spell(value);
            default -> super.parameter(value);
        };
    }

    private String json(@Nullable Object element) {
        return switch (element == null ? null : parameter(element)) {
            case null -> "null";
            case String text ->
                text.chars()
                        .mapToObj(
                                c -> c < ' ' || c == '"' || c == '\\' ? "\\u%04x".formatted(c) : Character.toString(c))
                        .collect(joining("", "\"", "\""));
            case byte[] _ -> throw new IllegalArgumentException("SQLite takes a list as JSON, which holds no bytes");
            case Number number
            when Double.isNaN(number.doubleValue()) -> throw new ArrowException(Code.VALUE, "A list parameter: " + NAN);
            case Float number -> Double.toString(number);
            case Object other -> other.toString();
        };
    }

    @Override
    public ColumnRule writing(Field parent, Field column) {
        Field values = column.decoded("");
        return switch (declaredType(column)) {
            case "TEXT" ->
                isPlainText(column) ? ColumnRule.keep(column) : ColumnRule.convert(column, "U", this::parameter);
            case "BLOB" ->
                column.format().equalsIgnoreCase("z")
                        ? ColumnRule.keep(column)
                        : ColumnRule.convert(column, "z", bytes -> bytes);
            case "NUMERIC" ->
                values.type().decimal().scale() > 0
                        ? ColumnRule.convert(column, "g", number -> real((BigDecimal) number))
                        : ColumnRule.convert(column, "l", SqliteValues::integer);
            case SqliteColumn.NANOSECONDS -> ColumnRule.convert(column, "l", span -> nanoseconds((Duration) span));
            case "INTEGER" ->
                values.equals(column)
                        ? ColumnRule.keep(column)
                        : ColumnRule.convert(column, "l", SqliteValues::integer);
            case "REAL" ->
                values.equals(column)
                        ? ColumnRule.keep(column).checking(notNaN(column))
                        : ColumnRule.convert(column, "g", number -> ((Number) number).doubleValue());
            default -> ColumnRule.keep(column);
        };
    }

    /** An instant is stored in UTC with no offset, as SQLite's own functions have it. */
    @Override
    public ColumnRule reading(Field parent, Field column) {
        return ColumnRule.keep(
                column.type().family() == Family.TEXT
                        ? column.withMetadata(column.rawMetadata().with("arrowsmith.zone", "UTC"))
                        : column);
    }

    /** Returns the type of a new table's column, which is empty if SQLite has none. */
    static String declaredType(Field column) {
        Field values = column.decoded("");
        boolean asText = column.metadata().containsKey(AS_TEXT);
        return switch (values.type().family()) {
            case BOOLEAN, INTEGER -> "INTEGER";
            case FLOAT -> "REAL";
            case DECIMAL -> asText ? "TEXT" : "NUMERIC";
            case DURATION -> asText ? "TEXT" : SqliteColumn.NANOSECONDS;
            case NULL, TEXT, DATE, TIME, TIMESTAMP -> "TEXT";
            case BINARY -> CellValues.isUuid(values) ? "TEXT" : "BLOB";
            default -> "";
        };
    }

    static boolean isReal(BigDecimal number) {
        double real = Math.abs(number.doubleValue());
        // Beyond 2^53, a double is another whole number than its digits say.
        return number.signum() == 0
                || (real >= Double.MIN_NORMAL
                        && real < 0x1p53
                        && number.stripTrailingZeros().precision() <= EXACT_DIGITS);
    }

    static boolean isInteger(BigDecimal number) {
        return BigDecimal.valueOf(number.longValue()).compareTo(number) == 0;
    }

    static long nanoseconds(Duration span) {
        if (span.abs().compareTo(Duration.ofNanos(Long.MAX_VALUE)) > 0) {
            throw changed(span, "292 years of nanoseconds");
        }
        return span.toNanos();
    }

    static double real(BigDecimal number) {
        if (!isReal(number)) {
            throw changed(number, EXACT_DIGITS + " digits");
        }
        return number.doubleValue();
    }

    private static long integer(Object value) {
        if (value instanceof BigDecimal number && !isInteger(number)) {
            throw changed(number, "64 bits");
        }
        return value instanceof Number number ? number.longValue() : value.equals(true) ? 1 : 0;
    }

    private static ArithmeticException changed(Object value, String limit) {
        return new ArithmeticException(
                "found " + value + ", but SQLite's numbers keep " + limit + ". Use a column of TEXT");
    }

    private static @Nullable ColumnCheck notNaN(Field column) {
        return switch (column.format()) {
            case "f" -> ColumnCheck.ofBits(bits -> Float.isNaN(Float.intBitsToFloat((int) bits)), NAN);
            case "g" -> ColumnCheck.ofBits(bits -> Double.isNaN(Double.longBitsToDouble(bits)), NAN);
            default -> null;
        };
    }
}
