package dev.arrowsmith.adbc;

import dev.arrowsmith.adbc.internal.driver.Driver;
import dev.arrowsmith.adbc.internal.sql.QualifiedName;
import org.jspecify.annotations.Nullable;

/**
 * The name of a table, with its schema and catalog if they are not the connection's current ones. Each part is text: it
 * has no quotes, and a dot is part of it. On SQLite the schema is an attached database.
 *
 * <p>A part that is empty, or has a NUL or a lone surrogate, is an {@link IllegalArgumentException}.
 */
public final class TableName {
    private final QualifiedName parts;

    private TableName(@Nullable String catalog, @Nullable String schema, String table) {
        this.parts = new QualifiedName(catalog, schema, checked(table, "The table name"));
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

    QualifiedName parts() {
        return parts;
    }

    @Override
    @SuppressWarnings("exports")
    public boolean equals(@Nullable Object other) {
        return other instanceof TableName that && parts.equals(that.parts);
    }

    @Override
    public int hashCode() {
        return parts.hashCode();
    }

    /** Returns the name as standard SQL, with each part in double quotes. */
    @Override
    public String toString() {
        return parts.toString();
    }
}
