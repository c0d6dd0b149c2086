package dev.arrowsmith.adbc;

import static java.util.stream.Collectors.joining;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The name of a table, with its schema and catalog if they are not the connection's current ones. Each part is text: it
 * has no quotes, and a dot is part of it. On SQLite the schema is an attached database.
 *
 * <p>A part that is empty, or has a NUL or a lone surrogate, is an {@link IllegalArgumentException}.
 */
public final class TableName {
    private final @Nullable String catalog;
    private final @Nullable String schema;
    private final String table;

    private TableName(@Nullable String catalog, @Nullable String schema, String table) {
        this.catalog = catalog;
        this.schema = schema;
        this.table = checked(table, "The table name");
    }

    /** Names a table as a query does that gives no schema. */
    public static TableName of(String table) {
        return new TableName(null, null, table);
    }

    /** Names a table in a schema. */
    public static TableName of(String schema, String table) {
        return new TableName(null, checked(schema, "The schema name"), table);
    }

    /** Names a table in a schema of a catalog. */
    public static TableName of(String catalog, String schema, String table) {
        return new TableName(checked(catalog, "The catalog name"), checked(schema, "The schema name"), table);
    }

    private static String checked(String part, String subject) {
        if (Driver.checkText(part, subject).isEmpty()) {
            throw new IllegalArgumentException(subject + " is empty");
        }
        return part;
    }

    @Nullable
    String catalog() {
        return catalog;
    }

    @Nullable
    String schema() {
        return schema;
    }

    String table() {
        return table;
    }

    @Override
    @SuppressWarnings("exports")
    public boolean equals(@Nullable Object other) {
        return other instanceof TableName that
                && Objects.equals(catalog, that.catalog)
                && Objects.equals(schema, that.schema)
                && table.equals(that.table);
    }

    @Override
    public int hashCode() {
        return Objects.hash(catalog, schema, table);
    }

    /** Returns the name as standard SQL, with each part in double quotes. */
    @Override
    public String toString() {
        return Stream.of(catalog, schema, table)
                .filter(Objects::nonNull)
                .map(SqlText::identifier)
                .collect(joining("."));
    }
}
