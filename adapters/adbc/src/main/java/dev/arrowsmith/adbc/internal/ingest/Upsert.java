package dev.arrowsmith.adbc.internal.ingest;

import static dev.arrowsmith.adbc.internal.sql.SqlText.identifier;
import static java.util.stream.Collectors.joining;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.adbc.internal.batch.Row;
import dev.arrowsmith.adbc.internal.sql.QualifiedName;
import dev.arrowsmith.internal.error.Failures;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Merges staged rows into a table, with an {@code UPDATE} and an {@code INSERT}, which need no index on the key. */
record Upsert(
        TableRules tables,
        ExistingTable table,
        QualifiedName staged,
        List<ColumnTransfer> transfers,
        List<ColumnTransfer> keys) {
    void run() {
        tables.beforeJoining(staged);
        requireDistinctKeys();
        String sameKey = keys.stream()
                .map(key -> "old." + identifier(key.target()) + " = " + tables.stored(key))
                .collect(joining(" AND "));
        String changes = transfers.stream()
                .filter(transfer -> !keys.contains(transfer))
                .map(transfer -> identifier(transfer.target()) + " = " + tables.stored(transfer))
                .collect(joining(", "));
        if (!changes.isEmpty()) {
            tables.connection.execute(
                    "UPDATE %s AS old SET %s FROM %s WHERE %s".formatted(table.name(), changes, staged, sameKey));
        }
        tables.connection.execute("%s FROM %s LEFT JOIN %s AS old ON %s WHERE old.%s IS NULL"
                .formatted(
                        StagedRows.insertion(table, transfers, tables),
                        staged,
                        table.name(),
                        sameKey,
                        identifier(keys.getFirst().target())));
    }

    private void requireDistinctKeys() {
        List<String> parts =
                IntStream.range(0, keys.size()).mapToObj(i -> "k" + i).toList();
        String key = String.join(", ", parts);
        String hasNull = parts.stream().map(part -> part + " IS NULL").collect(joining(" OR "));
        String anyFault = "SELECT 1 FROM %s GROUP BY %s HAVING count(*) > 1 OR %s LIMIT 1"
                .formatted(keysAsStored("0"), key, hasNull);
        if (tables.connection.rows(anyFault).isEmpty()) {
            return;
        }
        String texts = parts.stream().map(Comparison::text).collect(joining(", "));
        String firstFault = """
            SELECT n, first, %s FROM (SELECT *, min(n) OVER (PARTITION BY %s) AS first FROM %s) AS grouped
            WHERE n > first OR %s ORDER BY n LIMIT 1\
            """.formatted(texts, key, keysAsStored("row_number() OVER () -" + " 1"), hasNull);
        throw faultOf(tables.connection.rows(firstFault).getFirst());
    }

    /** The union with none of the table's rows gives the keys its collations, under which 'a' may be 'A'. */
    private String keysAsStored(String rowNumber) {
        String own = IntStream.range(0, keys.size())
                .mapToObj(i -> identifier(keys.get(i).target()) + " AS k" + i)
                .collect(joining(", "));
        String given = keys.stream().map(tables::stored).collect(joining(", "));
        return "(SELECT 0 AS n, %s FROM %s WHERE 0 = 1 UNION ALL SELECT %s, %s FROM %s) AS given"
                .formatted(own, table.name(), rowNumber, given, staged);
    }

    private ArrowException faultOf(Row row) {
        List<String> key = new ArrayList<>();
        for (ColumnTransfer part : keys) {
            int column = 2 + key.size();
            if (row.isNull(column)) {
                return new ArrowException(Code.NULL, part.name(), row.number(0), "found null, which is no key");
            }
            key.add(part.name() + " = " + Failures.quote(row.text(column)));
        }
        return new ArrowException(
                Code.VALUE,
                keys.getFirst().name(),
                row.number(0),
                "row " + row.number(1) + " has the same key, " + String.join(", ", key) + ". Keep one of the two");
    }
}
