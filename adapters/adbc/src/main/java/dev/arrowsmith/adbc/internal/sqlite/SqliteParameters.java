package dev.arrowsmith.adbc.internal.sqlite;

import static dev.arrowsmith.adbc.internal.sql.SqlText.identifier;
import static java.util.regex.Pattern.CASE_INSENSITIVE;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.adbc.internal.batch.ValueRules;
import dev.arrowsmith.adbc.internal.ingest.Comparison;
import dev.arrowsmith.adbc.internal.session.Connection;
import dev.arrowsmith.adbc.internal.session.Parameters;
import dev.arrowsmith.adbc.internal.sql.Placeholders;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run's parameters, and the SQL that takes them. SQLite compares a number with a column of text as text, and older
 * tables have their decimals and durations as text. So each parameter gets a form that compares rightly, or is refused.
 */
final class SqliteParameters {
    private static final Pattern ANY = Pattern.compile("=\\s*+ANY\\s*+\\(\\s*+(\\?\\d*+)\\s*+\\)", CASE_INSENSITIVE);
    private static final Pattern CAST_ANY =
            Pattern.compile("=\\s*+ANY\\s*+\\(\\s*+CAST\\((\\?\\d*+) AS NUMERIC\\)\\s*+\\)", CASE_INSENSITIVE);
    private static final Pattern ORDERS =
            Pattern.compile("<(?!>)|(?<![<-])>|\\bBETWEEN\\b|\\b(?:min|max)\\s*+\\([^()]*\\?", CASE_INSENSITIVE);

    /** The places where SQLite ignores a cast's affinity. */
    private static final Pattern IGNORES_CAST =
            Pattern.compile("\\b(?:IN|min|max|nullif)\\s*+\\((?!\\s*+SELECT)[^()]*\\?", CASE_INSENSITIVE);

    private static final Pattern DECIMAL = Pattern.compile("-?\\d++(?:\\.\\d++)?");
    private static final Pattern FRACTION = Pattern.compile("-?\\d++\\.\\d++");
    private static final Pattern DURATION = Pattern.compile("PT[-\\d.HMS]++");

    private final Connection connection;
    private final SqlText text;
    private final SqliteCatalog catalog;
    private final Map<Integer, String> casts = new HashMap<>();
    private final List<@Nullable Object> values = new ArrayList<>();
    private @Nullable List<SqliteColumn> columns;

    SqliteParameters(Connection connection, SqlText text, SqliteCatalog catalog, List<@Nullable Object> given) {
        this.connection = connection;
        this.text = text;
        this.catalog = catalog;
        for (Object value : given) {
            int index = values.size();
            try {
                values.add(
                        switch (Parameters.present(value).findFirst().orElse(null)) {
                            case BigDecimal _ -> decimals(index, value);
                            case Duration _ -> durations(index, value);
                            case Number _ -> number(index, value);
                            case null, default -> value;
                        });
            } catch (ArithmeticException e) {
                throw new ArrowException(Code.VALUE, Parameters.name(index) + ": " + e.getMessage());
            }
        }
    }

    List<@Nullable Object> values() {
        return values;
    }

    /** SQLite has JSON in place of arrays. */
    SqlText sql() {
        SqlText cast =
                casts.isEmpty() ? text : new SqlText(text.placeholders().withCasts(casts), SqlText.Syntax.SQLITE);
        return cast.replace(ANY, found -> " IN (SELECT +value FROM json_each(" + found.group(1) + "))")
                .replace(
                        CAST_ANY,
                        found -> " IN (SELECT CAST(value AS NUMERIC) FROM json_each(" + found.group(1) + "))");
    }

    /** The cast has SQLite convert the text on the other side. */
    private @Nullable Object number(int index, @Nullable Object value) {
        Placeholders uses = text.placeholders();
        if (uses.isOnlyStored(index)) {
            return value;
        }
        requireNoComputedBound(index);
        Optional<SqliteColumn> decimals = uses.isBound(index)
                ? Optional.empty()
                : columns()
                        .filter(column ->
                                column.is(SqliteColumn.TEXT) && uses.meets(index, column.name(), column.position()))
                        .filter(column -> holds(column, FRACTION))
                        .findFirst();
        if (decimals.isPresent() && text.has(IGNORES_CAST)) {
            throw comparesAsText(decimals.get());
        }
        if (decimals.isPresent() || uses.isBound(index)) {
            casts.put(index, "NUMERIC");
        }
        return value;
    }

    private @Nullable Object decimals(int index, @Nullable Object value) {
        boolean stored = text.placeholders().isOnlyStored(index);
        boolean meetsNumbers = columns().anyMatch(SqliteColumn::holdsDecimals);
        if (stored && (!meetsNumbers || value instanceof List<?>)) {
            return value;
        }
        requireNoComputedBound(index);
        List<BigDecimal> numbers =
                Parameters.present(value).map(BigDecimal.class::cast).toList();
        List<SqliteColumn> texts = stored
                ? List.of()
                : columns()
                        .filter(column -> text.mentions(column.name()) && holds(column, DECIMAL))
                        .toList();
        boolean wide =
                numbers.stream().anyMatch(number -> !SqliteValues.isReal(number) && !SqliteValues.isInteger(number));
        boolean asText = wide && !texts.isEmpty() && !meetsNumbers && !text.has(ORDERS);
        for (SqliteColumn column : texts) {
            if ((!asText && text.has(IGNORES_CAST))
                    || numbers.stream().anyMatch(number -> hasFalseMatch(column, number, asText))) {
                throw comparesAsText(column);
            }
        }
        if (asText) {
            return value;
        }
        if (!(value instanceof List<?>) || text.has(ANY)) {
            casts.put(index, "NUMERIC");
        }
        return Parameters.map(value, part -> {
            BigDecimal number = (BigDecimal) part;
            boolean whole = SqliteValues.isInteger(number) && (number.scale() <= 0 || !SqliteValues.isReal(number));
            return whole ? (Object) number.longValue() : (Object) SqliteValues.real(number);
        });
    }

    private @Nullable Object durations(int index, @Nullable Object value) {
        boolean stored = text.placeholders().isOnlyStored(index);
        boolean meetsNumbers = columns().anyMatch(SqliteColumn::holdsDurations);
        boolean needsNumber = meetsNumbers || (!stored && text.has(ORDERS));
        if (!needsNumber) {
            return value;
        }
        requireNoColumn(column -> text.mentions(column.name()) && holds(column, DURATION));
        return Parameters.map(value, span -> SqliteValues.nanoseconds((Duration) span));
    }

    /** What is computed from a cast has no affinity, so SQLite would turn it into text. */
    private void requireNoComputedBound(int index) {
        if (text.has(ORDERS)) {
            requireNoColumn(column -> column.is(SqliteColumn.TEXT)
                    && text.placeholders().isWithinBoundOf(index, column.name())
                    && holds(column, DECIMAL));
        }
    }

    private void requireNoColumn(Predicate<SqliteColumn> comparedAsText) {
        columns().filter(comparedAsText).findFirst().ifPresent(column -> {
            throw comparesAsText(column);
        });
    }

    /** Returns whether a column can keep text, and its first value is of a form. */
    private boolean holds(SqliteColumn column, Pattern form) {
        String sql = "SELECT %1$s FROM %2$s WHERE %1$s IS NOT NULL LIMIT 1"
                .formatted(identifier(column.name()), column.table());
        return (column.is(SqliteColumn.TEXT) || (form.equals(DURATION) && !column.holdsDurations()))
                && connection
                        .find(sql, row -> form.matcher(row.text(0)).matches())
                        .isPresent();
    }

    /** Returns whether SQLite, by a double or else by the text, would misjudge if one of a column's values is a number. */
    private boolean hasFalseMatch(SqliteColumn column, BigDecimal number, boolean asText) {
        String given = ValueRules.spell(number);
        String sql = "SELECT DISTINCT %1$s FROM %2$s WHERE %1$s = CAST(%3$s AS NUMERIC)"
                .formatted(identifier(column.name()), column.table(), SqlText.literal(given));
        return connection
                .find(sql, row -> Comparison.sameNumber(given, row.text(0)) != (!asText || given.equals(row.text(0))))
                .isPresent();
    }

    private Stream<SqliteColumn> columns() {
        if (columns == null) {
            columns = catalog.namedBy(connection, text);
        }
        return columns.stream();
    }

    private static ArithmeticException comparesAsText(SqliteColumn column) {
        return new ArithmeticException(
                "column %s of %s has such values as text, which this statement could compare wrongly. Read the table, and ingest it again"
                        .formatted(identifier(column.name()), column.table()));
    }
}
