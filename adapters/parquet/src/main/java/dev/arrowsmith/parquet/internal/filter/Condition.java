package dev.arrowsmith.parquet.internal.filter;

import dev.arrowsmith.internal.schema.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A filter, with its columns by name. It has no negation, so a comparison with a null is simply false. */
public sealed interface Condition {
    /** Returns the names that it refers to. */
    Stream<String> columns();

    /** Binds it to one file, whose columns in their plain types the function gives, or null for one that is missing. */
    RowTest bind(Function<String, @Nullable Field> columns);

    /** How a value may stand to another. */
    enum Operator {
        EQ,
        NE,
        LT,
        LE,
        GT,
        GE;

        boolean admits(int comparison) {
            return switch (this) {
                case EQ -> comparison == 0;
                case NE -> comparison != 0;
                case LT -> comparison < 0;
                case LE -> comparison <= 0;
                case GT -> comparison > 0;
                case GE -> comparison >= 0;
            };
        }
    }

    /** Only {@code EQ} takes other than one value, and holds if any is equal. They are all of one sort. */
    record Comparison(String column, Operator operator, List<Literal> values) implements Condition {
        @Override
        public Stream<String> columns() {
            return Stream.of(column);
        }

        @Override
        public RowTest bind(Function<String, @Nullable Field> columns) {
            Field field = columns.apply(column);
            return field == null || field.format().equals("n") || values.isEmpty()
                    ? RowTest.constant(false)
                    : ValueTest.of(this, field);
        }
    }

    /** Whether a column is null, or is not. */
    record Nullness(String column, boolean isNull) implements Condition {
        @Override
        public Stream<String> columns() {
            return Stream.of(column);
        }

        @Override
        public RowTest bind(Function<String, @Nullable Field> columns) {
            return columns.apply(column) == null ? RowTest.constant(isNull) : new RowTest.ForNull(column, isNull);
        }
    }

    /** All of some conditions, or any of them. */
    record Junction(boolean all, List<Condition> parts) implements Condition {
        /** Keeps a long chain flat, so that it needs no deep stack. */
        public static Junction of(boolean all, Condition first, Condition second) {
            List<Condition> parts = new ArrayList<>();
            for (Condition part : List.of(first, second)) {
                parts.addAll(part instanceof Junction same && same.all == all ? same.parts : List.of(part));
            }
            return new Junction(all, parts);
        }

        @Override
        public Stream<String> columns() {
            return parts.stream().flatMap(Condition::columns);
        }

        @Override
        public RowTest bind(Function<String, @Nullable Field> columns) {
            return new RowTest.Joined(
                    all, parts.stream().map(part -> part.bind(columns)).toList());
        }
    }
}
