package dev.arrowsmith.adbc.internal.sqlite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Field;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** The form in which a result's column is read, so that the driver converts none of its values. From narrow to wide. */
enum SqliteReading {
    AS_IT_IS("%s"),
    /**
     * An integer that no double holds turns into text, which either widens the column or fails the result. The first
     * case only spares most values the call of a function.
     */
    REAL("CASE WHEN +%1$s BETWEEN -9007199254740992 AND 9007199254740992 THEN %1$s"
            + " WHEN typeof(%1$s) = 'integer' AND %1$s <> %1$s + 0.0 THEN CAST(%1$s AS TEXT) ELSE %1$s END"),
    TEXT("CASE typeof(%1$s) WHEN 'real' THEN quote(%1$s) ELSE %1$s END"),
    BYTES(TEXT.template);

    /** How the driver writes a double among text: with seven digits. */
    private static final Pattern ROUNDED = Pattern.compile("-?\\d[.,]\\d{6}e[-+]\\d{2,3}");

    /** After the first batch it lets SQLite write it, which may keep only 15. */
    private static final Pattern ROUNDED_LATER = Pattern.compile("-?\\d++\\.\\d++(?:e[-+]\\d{2,3})?");

    private static final int LONGEST_ROUNDED = "-1.2345678901234567e+123".length();

    private final String template;

    SqliteReading(String template) {
        this.template = template;
    }

    String value(String column) {
        return template.formatted(column);
    }

    /** Returns a value that makes the driver choose this form's type, or the one that it chose before. */
    String sample(Field seen) {
        return switch (this == AS_IT_IS ? of(seen) : this) {
            case AS_IT_IS -> "NULL";
            case REAL -> "0.5";
            case TEXT -> "''";
            case BYTES -> "x'00'";
        };
    }

    /**
     * Returns the form that is needed, given the first batch in this one.
     *
     * @param more whether other batches may follow
     * @param otherType looks through the whole result for a value that is no integer, and gives its type
     */
    SqliteReading after(ArrayNode first, boolean more, SqliteColumn declared, Supplier<Optional<String>> otherType) {
        SqliteReading seen = of(first.field());
        if (seen != AS_IT_IS) {
            boolean doubtful =
                    !isSure(seen, declared) && (more || firstSuspect(first, /* later= */ false, declared) >= 0);
            return seen.compareTo(this) > 0 && (doubtful || this != AS_IT_IS) ? seen : this;
        }
        if (!more || declared.holdsIntegers() || (first.nullCount() < first.length() && !declared.holdsDecimals())) {
            return this;
        }
        return switch (otherType.get().orElse("")) {
            case "real" -> REAL;
            case "text" -> TEXT;
            case "blob" -> BYTES;
            default -> this;
        };
    }

    /** Returns the first row whose value may be one that the driver has rounded, or -1. */
    static long firstSuspect(ArrayNode column, boolean later, SqliteColumn declared) {
        Pattern rounded = later ? ROUNDED_LATER : ROUNDED;
        SqliteReading seen = of(column.field());
        return LongStream.range(0, isSure(seen, declared) ? 0 : column.length())
                .filter(column::isValid)
                .filter(row -> seen == REAL
                        ? Math.abs(Double.longBitsToDouble(column.integer(row))) >= 0x1p53
                        : column.size(row) <= LONGEST_ROUNDED
                                && rounded.matcher(new String(column.byteArray(row), ISO_8859_1))
                                        .matches())
                .findFirst()
                .orElse(-1);
    }

    /** A column of text holds no numbers, and one of reals no integers. */
    private static boolean isSure(SqliteReading seen, SqliteColumn declared) {
        return seen == AS_IT_IS || declared.is(seen == REAL ? SqliteColumn.REAL : SqliteColumn.TEXT);
    }

    private static SqliteReading of(Field field) {
        return switch (field.format()) {
            case "g" -> REAL;
            case "u" -> TEXT;
            case "z" -> BYTES;
            default -> AS_IT_IS;
        };
    }
}
