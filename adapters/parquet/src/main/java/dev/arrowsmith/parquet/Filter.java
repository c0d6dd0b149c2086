package dev.arrowsmith.parquet;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.parquet.internal.filter.Condition;
import dev.arrowsmith.parquet.internal.filter.Literal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which rows a {@link ParquetScan} gives. It is exact, and skips the folders and row groups that cannot pass.
 *
 * {@snippet :
 * Filter dear = Filter.gt("price", 990).and(Filter.in("symbol", "ACME", "INIT"));
 * }
 *
 * <p>As in SQL, a null passes no comparison, not even {@link #ne}; a column that a file lacks is null there. A value is a
 * number, boolean, text, enum, {@code byte[]}, UUID or {@code java.time} value. Numbers compare by value whatever their
 * types, with NaN as in Java's operators, and text by code point. Text converts to the other side's type, as on import.
 */
public final class Filter {
    private final Condition condition;

    private Filter(Condition condition) {
        this.condition = condition;
    }

    /** Passes rows whose column equals the value. */
    public static Filter eq(String column, Object value) {
        return compare(column, Condition.Operator.EQ, value);
    }

    /** Passes rows whose column has another value. */
    public static Filter ne(String column, Object value) {
        return compare(column, Condition.Operator.NE, value);
    }

    /** Passes rows whose column is less than the value. */
    public static Filter lt(String column, Object value) {
        return compare(column, Condition.Operator.LT, value);
    }

    /** Passes rows whose column is at most the value. */
    public static Filter le(String column, Object value) {
        return compare(column, Condition.Operator.LE, value);
    }

    /** Passes rows whose column is greater than the value. */
    public static Filter gt(String column, Object value) {
        return compare(column, Condition.Operator.GT, value);
    }

    /** Passes rows whose column is at least the value. */
    public static Filter ge(String column, Object value) {
        return compare(column, Condition.Operator.GE, value);
    }

    /** Passes rows whose column equals any of the values. */
    public static Filter in(String column, Object... values) {
        return in(column, Arrays.asList(values));
    }

    /** Passes rows whose column equals any value of a collection. */
    public static Filter in(String column, Collection<?> values) {
        requireNonNull(column, "column");
        Map<Literal.Sort, List<Literal>> bySort = new EnumMap<>(Literal.Sort.class);
        values.stream()
                .map(Filter::literal)
                .forEach(value -> bySort.computeIfAbsent(value.sort(), sort -> new ArrayList<>())
                        .add(value));
        Condition any = new Condition.Comparison(column, Condition.Operator.EQ, List.of());
        for (List<Literal> alike : bySort.values()) {
            any = Condition.Junction.of(false, any, new Condition.Comparison(column, Condition.Operator.EQ, alike));
        }
        return new Filter(any);
    }

    /** Passes rows whose column is null. */
    public static Filter isNull(String column) {
        return new Filter(new Condition.Nullness(requireNonNull(column, "column"), true));
    }

    /** Passes rows whose column is not null. */
    public static Filter notNull(String column) {
        return new Filter(new Condition.Nullness(requireNonNull(column, "column"), false));
    }

    /** Passes rows that pass both filters. */
    public Filter and(Filter other) {
        return new Filter(Condition.Junction.of(true, condition, other.condition));
    }

    /** Passes rows that pass either filter. */
    public Filter or(Filter other) {
        return new Filter(Condition.Junction.of(false, condition, other.condition));
    }

    Condition condition() {
        return condition;
    }

    private static Filter compare(String column, Condition.Operator operator, Object value) {
        return new Filter(
                new Condition.Comparison(requireNonNull(column, "column"), operator, List.of(literal(value))));
    }

    private static Literal literal(@Nullable Object value) {
        return Literal.of(requireNonNull(value, "A filter's value is null. Use isNull or notNull"));
    }
}
