package dev.arrowsmith.adbc.internal.duckdb;

import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.adbc.internal.batch.Row;
import dev.arrowsmith.adbc.internal.ingest.ColumnTransfer;
import dev.arrowsmith.adbc.internal.ingest.ExistingTable;
import dev.arrowsmith.adbc.internal.ingest.SourceBatches;
import dev.arrowsmith.adbc.internal.ingest.TableRules;
import dev.arrowsmith.adbc.internal.session.Connection;
import dev.arrowsmith.adbc.internal.sql.QualifiedName;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import dev.arrowsmith.adbc.internal.sql.SqlType;
import dev.arrowsmith.internal.schema.Field;
import java.util.List;
import java.util.Optional;

/** DuckDB's tables. Its driver's own append matches columns by position and drops the error of its last rows. */
public final class DuckDbTables extends TableRules {
    private static final long ROWS_PER_GROUP = 122_880;

    private final RowAppends rowAppends;

    public DuckDbTables(Connection connection) {
        super(connection);
        this.rowAppends = new RowAppends(connection, this);
        connection.beforeClose(rowAppends::clear);
    }

    @Override
    public Field admit(QualifiedName table, Field batch, boolean isNew) {
        DuckDbTypes.requireStorable(batch, "", /* encoded= */ false);
        return batch;
    }

    @Override
    public long rowsToLearnFrom() {
        return ROWS_PER_GROUP;
    }

    /** Staged rows stay in memory up to DuckDB's limit. None are needed if the columns agree and no row can fail. */
    @Override
    public Optional<QualifiedName> directTarget(ExistingTable table, List<ColumnTransfer> transfers) {
        if (!transfers.stream()
                .map(column -> new SqlType.Member(column.target(), column.from()))
                .toList()
                .equals(table.columns())) {
            return Optional.empty();
        }
        List<Row> namesakes =
                connection.rows("""
                    SELECT database_name, schema_name, table_name, NOT temporary AND index_count = 0
                      AND (database_name, table_oid) NOT IN (SELECT (database_name, table_oid) FROM duckdb_constraints())
                    FROM duckdb_tables() WHERE lower(table_name) = lower(%1$s)
                    UNION ALL SELECT '', '', '', false FROM duckdb_views() WHERE lower(view_name) = lower(%1$s)\
                    """.formatted(SqlText.literal(table.name().table())));
        return namesakes.stream()
                .filter(row -> namesakes.size() == 1 && row.flag(3))
                .map(row -> QualifiedName.of(row.text(0), row.text(1), row.text(2)))
                .findFirst();
    }

    /** The driver would write to the first database, whatever {@code USE} has chosen since. */
    @Override
    public QualifiedName placeOfNew(QualifiedName table) {
        String schema = table.schema();
        if (table.catalog() != null) {
            return table;
        }
        String exists = schema == null
                ? "FROM (SELECT table_name FROM duckdb_tables() WHERE temporary UNION ALL"
                        + " SELECT view_name FROM duckdb_views() WHERE temporary) WHERE lower(table_name) = lower(%s)"
                : "FROM duckdb_databases() WHERE lower(database_name) = lower(%s)";
        Row place = connection
                .rows("SELECT current_database(), current_schema(), EXISTS (%s)"
                        .formatted(exists.formatted(SqlText.literal(requireNonNullElse(schema, table.table())))))
                .getFirst();
        if (schema != null) {
            // As in SQL, the first of two parts may be an attached database.
            return place.flag(2)
                    ? QualifiedName.of(schema, "main", table.table())
                    : QualifiedName.of(place.text(0), schema, table.table());
        }
        if (place.flag(2)) {
            throw hiddenByTemporary(table);
        }
        return QualifiedName.of(place.text(0), place.text(1), table.table());
    }

    @Override
    public Optional<ExistingTable> describe(QualifiedName table) {
        return Optional.of(new ExistingTable(table, DuckDbTypes.columns(connection.rows("DESCRIBE " + table)), null));
    }

    @Override
    public String castOrNull(String value, SqlType type) {
        return "TRY_" + SqlText.cast(value, type.sql());
    }

    @Override
    public boolean appendQuickly(QualifiedName table, SourceBatches batches) {
        return rowAppends.append(table, batches);
    }

    @Override
    public void appendedRow(ExistingTable table, Field field, Field labelled, List<ColumnTransfer> transfers) {
        rowAppends.remember(table, field, labelled, transfers);
    }
}
