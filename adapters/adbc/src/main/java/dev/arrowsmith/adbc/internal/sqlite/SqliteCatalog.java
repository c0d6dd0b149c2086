package dev.arrowsmith.adbc.internal.sqlite;

import static dev.arrowsmith.adbc.internal.sql.SqlText.identifier;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.adbc.internal.session.Connection;
import dev.arrowsmith.adbc.internal.sql.QualifiedName;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** The declared types behind one connection's statements, which the driver does not pass on. */
final class SqliteCatalog {
    private static final int MOST_STATEMENTS = 256;
    private static final QualifiedName VIEW = QualifiedName.of("temp", "arrowsmith view " + UUID.randomUUID());

    private final Map<String, List<SqliteColumn>> results = new HashMap<>();
    private final Map<String, List<SqliteColumn>> named = new HashMap<>();
    private List<String> schemas = List.of();
    private List<Long> versions = List.of();
    private long ownVersion = -1;

    /** Returns the columns of a query's result, or none if SQLite cannot make a view of it. */
    List<SqliteColumn> resultOf(Connection connection, SqlText query) {
        refresh(connection);
        return results.computeIfAbsent(query.sql(), sql -> {
            boolean readOnly = number(connection, "PRAGMA query_only") != 0;
            try {
                connection.execute("PRAGMA query_only = false");
                connection.execute(
                        "CREATE VIEW " + VIEW + " AS " + query.placeholders().replace((index, mark) -> "NULL"));
                return SqliteColumn.of(connection, VIEW);
            } catch (ArrowException e) {
                connection.cancellation().check();
                // The query is about to fail in its own words.
                return List.of();
            } finally {
                connection.executeRegardless("DROP VIEW IF EXISTS " + VIEW);
                connection.executeRegardless("PRAGMA query_only = " + readOnly);
            }
        });
    }

    /** Returns the columns of every table and view whose name stands in a statement. */
    List<SqliteColumn> namedBy(Connection connection, SqlText text) {
        refresh(connection);
        return named.computeIfAbsent(
                text.sql(),
                sql -> Stream.concat(Stream.of("temp"), schemas.stream())
                        .flatMap(schema -> connection
                                .rows("SELECT name FROM " + identifier(schema)
                                        + ".sqlite_master WHERE type IN ('table', 'view')")
                                .stream()
                                .map(row -> QualifiedName.of(schema, row.text(0))))
                        .filter(table -> text.mentions(table.table()))
                        .flatMap(table -> SqliteColumn.of(connection, table).stream())
                        .toList());
    }

    /** Forgets everything if any connection has changed a table. */
    private void refresh(Connection connection) {
        boolean changed = ownVersion != connection.schemaVersion();
        if (changed) {
            schemas = connection.rows("PRAGMA database_list").stream()
                    .map(row -> row.text(1))
                    .filter(schema -> !schema.equals("temp"))
                    .toList();
        }
        List<Long> current = schemas.stream()
                .map(schema -> number(connection, "PRAGMA " + identifier(schema) + ".schema_version"))
                .toList();
        if (changed || !current.equals(versions) || results.size() + named.size() > MOST_STATEMENTS) {
            results.clear();
            named.clear();
            // A pragma does not notice another connection's change by itself.
            schemas.forEach(
                    schema -> connection.execute("SELECT 1 FROM " + identifier(schema) + ".sqlite_master LIMIT 1"));
        }
        versions = current;
        ownVersion = connection.schemaVersion();
    }

    private static long number(Connection connection, String sql) {
        return connection.rows(sql).getFirst().number(0);
    }
}
