package dev.arrowsmith.adbc.internal.duckdb;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.adbc.internal.engine.Comparison;
import dev.arrowsmith.adbc.internal.engine.Connection;
import dev.arrowsmith.adbc.internal.engine.Dialect;
import dev.arrowsmith.adbc.internal.engine.Feed;
import dev.arrowsmith.adbc.internal.engine.Runner;
import dev.arrowsmith.adbc.internal.load.StagedRows;
import dev.arrowsmith.adbc.internal.sql.Move;
import dev.arrowsmith.adbc.internal.sql.QualifiedName;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import dev.arrowsmith.adbc.internal.sql.Table;
import dev.arrowsmith.internal.schema.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Appends single rows to DuckDB with a prepared statement for each table, where staging takes seven. The statement
 * adds nothing if the table's columns have changed, or if a value might, and then the row goes the long way.
 */
final class RowAppends {
    private static final int MOST_TABLES = 32;

    private record Insertion(Field field, Field names, String sql, Runner runner) {}

    private final Connection connection;
    private final Map<QualifiedName, Insertion> byTable = new HashMap<>();

    RowAppends(Connection connection) {
        this.connection = connection;
    }

    /** Returns whether the feed had one row, and that is in the table now. */
    boolean append(QualifiedName table, Feed feed) {
        Insertion insertion = byTable.get(table);
        ArrowData row =
                insertion != null && insertion.field().equals(feed.field()) ? feed.onlyRow(insertion.names()) : null;
        if (insertion == null || row == null) {
            return false;
        }
        try {
            return insertion.runner().execute(insertion.sql(), row) == 1;
        } catch (ArrowException e) {
            if (connection.inTransaction()) {
                throw e;
            }
            // The long way fails too, in better words, unless a column was renamed.
            return false;
        }
    }

    void remember(Table table, Field field, Field labelled, List<Move> moves) {
        Dialect dialect = connection.dialect();
        String rowType =
                "SELECT typeof((SELECT \"whole row\" FROM %s AS \"whole row\" LIMIT 0))".formatted(table.name());
        List<String> conditions = new ArrayList<>();
        List<String> values = new ArrayList<>();
        for (Move move : moves) {
            values.add(SqlText.cast("$" + (values.size() + 1), move.from().sql()) + " AS " + move.value());
            for (Move.Leaf leaf : move.leaves()) {
                if (!leaf.steps().isEmpty()) {
                    return;
                }
                Comparison comparison = requireNonNull(dialect.compare(move.value(), leaf.from(), leaf.to()));
                conditions.add("(%s IS NULL OR NOT (%s))".formatted(move.value(), comparison.suspect()));
            }
        }
        conditions.add(rowType.substring("SELECT ".length()) + " = "
                + SqlText.literal(connection.rows(rowType).getFirst().text(0)));
        String sql = "%s FROM (SELECT %s) WHERE %s"
                .formatted(
                        StagedRows.insertion(table, moves, dialect),
                        String.join(", ", values),
                        String.join(" AND ", conditions));
        if (byTable.size() == MOST_TABLES) {
            clear();
        }
        Insertion earlier = byTable.put(
                table.name(), new Insertion(field, StagedRows.numbered(labelled), sql, new Runner(connection)));
        if (earlier != null) {
            earlier.runner().close();
        }
    }

    void clear() {
        if (!byTable.isEmpty()) {
            byTable.values().forEach(insertion -> insertion.runner().close());
            byTable.clear();
        }
    }
}
