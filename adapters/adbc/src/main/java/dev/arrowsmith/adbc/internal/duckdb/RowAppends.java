package dev.arrowsmith.adbc.internal.duckdb;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.adbc.internal.driver.Statement;
import dev.arrowsmith.adbc.internal.ingest.ColumnTransfer;
import dev.arrowsmith.adbc.internal.ingest.Comparison;
import dev.arrowsmith.adbc.internal.ingest.ExistingTable;
import dev.arrowsmith.adbc.internal.ingest.SourceBatches;
import dev.arrowsmith.adbc.internal.ingest.StagedRows;
import dev.arrowsmith.adbc.internal.ingest.TableRules;
import dev.arrowsmith.adbc.internal.session.Connection;
import dev.arrowsmith.adbc.internal.sql.QualifiedName;
import dev.arrowsmith.adbc.internal.sql.SqlText;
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

    private record Insertion(Field field, Field names, String sql, Statement statement) {}

    private final Connection connection;
    private final TableRules tables;
    private final Map<QualifiedName, Insertion> byTable = new HashMap<>();
    private long schemaVersion;

    RowAppends(Connection connection, TableRules tables) {
        this.connection = connection;
        this.tables = tables;
    }

    /** Returns whether the source had one row, and that is in the table now. */
    boolean append(QualifiedName table, SourceBatches batches) {
        if (schemaVersion != connection.schemaVersion()) {
            clear();
            schemaVersion = connection.schemaVersion();
        }
        Insertion insertion = byTable.get(table);
        ArrowData row = insertion != null && insertion.field().equals(batches.field())
                ? batches.onlyRow(insertion.names())
                : null;
        if (insertion == null || row == null) {
            return false;
        }
        try {
            return insertion.statement().execute(insertion.sql(), row) == 1;
        } catch (ArrowException e) {
            if (connection.inTransaction()) {
                throw e;
            }
            // The long way fails too, in better words, unless a column was renamed.
            return false;
        }
    }

    void remember(ExistingTable table, Field field, Field labelled, List<ColumnTransfer> transfers) {

        String rowType =
                "SELECT typeof((SELECT \"whole row\" FROM %s AS \"whole row\" LIMIT 0))".formatted(table.name());
        List<String> conditions = new ArrayList<>();
        List<String> values = new ArrayList<>();
        for (ColumnTransfer transfer : transfers) {
            values.add(SqlText.cast("$" + (values.size() + 1), transfer.from().sql()) + " AS " + transfer.value());
            for (ColumnTransfer.Leaf leaf : transfer.leaves()) {
                if (!leaf.steps().isEmpty()) {
                    return;
                }
                Comparison comparison = requireNonNull(tables.compare(transfer.value(), leaf.from(), leaf.to()));
                conditions.add("(%s IS NULL OR NOT (%s))".formatted(transfer.value(), comparison.suspect()));
            }
        }
        conditions.add(rowType.substring("SELECT ".length()) + " = "
                + SqlText.literal(connection.rows(rowType).getFirst().text(0)));
        String sql = "%s FROM (SELECT %s) WHERE %s"
                .formatted(
                        StagedRows.insertion(table, transfers, tables),
                        String.join(", ", values),
                        String.join(" AND ", conditions));
        if (byTable.size() == MOST_TABLES) {
            clear();
        }
        Insertion earlier = byTable.put(
                table.name(), new Insertion(field, StagedRows.numbered(labelled), sql, connection.statement()));
        if (earlier != null) {
            earlier.statement().close();
        }
    }

    void clear() {
        if (!byTable.isEmpty()) {
            byTable.values().forEach(insertion -> insertion.statement().close());
            byTable.clear();
        }
    }
}
