package dev.arrowsmith.adbc.internal.ingest;

import static dev.arrowsmith.adbc.internal.sql.SqlText.identifier;
import static java.util.stream.Collectors.joining;

import dev.arrowsmith.adbc.internal.sql.SqlText;
import dev.arrowsmith.adbc.internal.sql.SqlType;
import dev.arrowsmith.internal.error.Failures;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A column on its way from a stream to a table.
 *
 * @param name the column's name in the stream
 * @param target its name in the table
 * @param value the SQL for its staged value, which has the type {@code from}
 */
public record ColumnTransfer(String name, String target, String value, SqlType from, SqlType to) {
    /** The name that {@link Leaf#rows} gives each value. */
    public static final String LEAF = "v";

    /**
     * A part of the column whose type is another in the table.
     *
     * @param steps each gives the SQL for the next part down, from that of its parent
     */
    public record Leaf(String path, List<UnaryOperator<String>> steps, SqlType from, SqlType to) {
        /** Returns a query of each value, with the number of its row as {@code n}. */
        public String rows(String columnValue, String table) {
            String rows = "SELECT row_number() OVER () - 1 AS n, %s AS %s FROM %s".formatted(columnValue, LEAF, table);
            for (UnaryOperator<String> step : steps) {
                rows = "SELECT n, %s AS %s FROM (%s) AS parent".formatted(step.apply(LEAF), LEAF, rows);
            }
            return rows;
        }

        private Leaf down(String name, UnaryOperator<String> step, SqlType partFrom, SqlType partTo) {
            return new Leaf(
                    Failures.join(path, name),
                    Stream.concat(steps.stream(), Stream.of(step)).toList(),
                    partFrom,
                    partTo);
        }
    }

    public List<Leaf> leaves() {
        return leaves(new Leaf(name, List.of(), from, to)).toList();
    }

    /** Returns the SQL for the value, with text for each float that becomes a decimal. */
    public String spelledOut() {
        return leaves().stream().anyMatch(leaf -> Comparison.spellsOut(leaf.from(), leaf.to()))
                ? SqlText.cast(value, spelledOut(from, to))
                : value;
    }

    private static Stream<Leaf> leaves(Leaf part) {
        SqlType from = part.from();
        if (from.sql().equals(part.to().sql())) {
            return Stream.empty();
        }
        if (!hasSameShape(from, part.to())) {
            return Stream.of(part);
        }
        return from.members().stream()
                .flatMap(member -> leaves(part.down(
                        member.name(),
                        parent -> step(from.kind(), parent, member.name()),
                        member.type(),
                        counterpart(member, part.to()).orElseThrow())));
    }

    private static String step(SqlType.Kind kind, String parent, String member) {
        return switch (kind) {
            case LIST -> "unnest(" + parent + ")";
            case MAP -> "unnest(map_" + member + "s(" + parent + "))";
            case UNION -> "union_extract(" + parent + ", " + SqlText.literal(member) + ")";
            default -> "struct_extract(" + parent + ", " + SqlText.literal(member) + ")";
        };
    }

    private static String spelledOut(SqlType from, SqlType to) {
        if (!hasSameShape(from, to)) {
            return Comparison.spellsOut(from, to) ? "TEXT" : from.sql();
        }
        String members = from.members().stream()
                .map(member -> (from.hasNamedMembers() ? identifier(member.name()) + " " : "")
                        + spelledOut(member.type(), counterpart(member, to).orElseThrow()))
                .collect(joining(", "));
        return from.kind() == SqlType.Kind.LIST ? members + "[]" : from.kind() + "(" + members + ")";
    }

    private static boolean hasSameShape(SqlType from, SqlType to) {
        return from.kind() == to.kind()
                && !from.members().isEmpty()
                && from.members().stream()
                        .allMatch(member -> counterpart(member, to).isPresent());
    }

    private static Optional<SqlType> counterpart(SqlType.Member member, SqlType other) {
        return other.members().stream()
                .filter(candidate -> candidate.name().equals(member.name()))
                .map(SqlType.Member::type)
                .findFirst();
    }
}
