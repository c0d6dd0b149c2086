package dev.arrowsmith.jdbc;

import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A table's name as its database has it, and as SQL spells it. */
record TableName(@Nullable String schema, String table, String sql) {
    private static final Pattern PLAIN = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_$]*");

    /** Takes each name as it is if something has it, and else as the database stores one that has no quotes. */
    static TableName find(Dialect dialect, @Nullable String schema, String table) throws SQLException {
        DatabaseMetaData catalog = dialect.connection().getMetaData();
        String inSchema =
                schema == null ? null : stored(catalog, schema, "TABLE_SCHEM", () -> catalog.getSchemas(null, schema));
        String name = stored(catalog, table, "TABLE_NAME", () -> catalog.getTables(null, inSchema, table, null));
        return new TableName(
                inSchema, name, (inSchema == null ? "" : dialect.quote(inSchema) + ".") + dialect.quote(name));
    }

    static boolean isPlain(String name) {
        return PLAIN.matcher(name).matches();
    }

    private static String stored(DatabaseMetaData catalog, String name, String column, SqlWork<ResultSet> search)
            throws SQLException {
        String folded = catalog.storesUpperCaseIdentifiers()
                ? name.toUpperCase(Locale.ROOT)
                : catalog.storesLowerCaseIdentifiers() ? name.toLowerCase(Locale.ROOT) : name;
        if (folded.equals(name) || !isPlain(name)) {
            return name;
        }
        try (ResultSet found = search.run()) {
            while (found.next()) {
                if (name.equals(found.getString(column))) {
                    return name;
                }
            }
        }
        return folded;
    }
}
