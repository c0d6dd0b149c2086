package dev.arrowsmith.adbc.internal.sql;

import static java.util.stream.Collectors.joining;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parts of a table's name, each as text. */
public record QualifiedName(
        @Nullable String catalog, @Nullable String schema, String table) {
    public static QualifiedName of(String table) {
        return new QualifiedName(null, null, table);
    }

    public static QualifiedName of(String schema, String table) {
        return new QualifiedName(null, schema, table);
    }

    public static QualifiedName of(String catalog, String schema, String table) {
        return new QualifiedName(catalog, schema, table);
    }

    /** Returns the name as standard SQL. */
    @Override
    public String toString() {
        return Stream.of(catalog, schema, table)
                .filter(Objects::nonNull)
                .map(SqlText::identifier)
                .collect(joining("."));
    }
}
