package dev.arrowsmith.adbc.internal.ingest;

import static dev.arrowsmith.adbc.internal.sql.SqlText.identifier;
import static java.util.stream.Collectors.joining;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.adbc.internal.batch.Row;
import dev.arrowsmith.adbc.internal.driver.DriverError;
import dev.arrowsmith.adbc.internal.driver.Statement;
import dev.arrowsmith.adbc.internal.session.Connection;
import dev.arrowsmith.adbc.internal.sql.QualifiedName;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import dev.arrowsmith.adbc.internal.sql.SqlType;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;

/** An ingest's rows in a temporary table, on their way to their own. A rollback removes it too. */
public final class StagedRows {
    /** No user's column starts so, which keeps the joins of an upsert unambiguous. */
    private static final String COLUMN_PREFIX =
            "arrowsmith_" + UUID.randomUUID().toString().replace('-', '_') + "_";

    private final Connection connection;
    private final TableRules tables;
    private final Field source;

    /** No user's table has this name. */
    private final QualifiedName name = QualifiedName.of("arrowsmith staged " + UUID.randomUUID());

    private final long firstRow;

    /** Writes the next batches, until it has enough rows. Their members have the names in {@code labelled}. */
    StagedRows(TableRules tables, SourceBatches batches, Field labelled, long enough) {
        this.connection = tables.connection;
        this.tables = tables;
        this.firstRow = batches.rowsWritten();
        this.source = batches.sourceField();
        try (Statement statement = connection.statement()) {
            statement.setOption("adbc.ingest.target_table", name.table());
            statement.setOption("adbc.ingest.temporary", "true");
            batches.writeTo(statement, numbered(labelled), enough);
        }
    }

    /** Returns a batch's field with the names that its columns have here. */
    public static Field numbered(Field batch) {
        return batch.withChildren(IntStream.range(0, batch.fields().size())
                .mapToObj(i -> batch.fields().get(i).named(column(i)))
                .toList());
    }

    public static String column(int index) {
        return COLUMN_PREFIX + index;
    }

    QualifiedName name() {
        return name;
    }

    void create(QualifiedName table) {
        String values = IntStream.range(0, source.fields().size())
                .mapToObj(i ->
                        value(i) + " AS " + identifier(source.fields().get(i).name()))
                .collect(joining(", "));
        connection.execute("CREATE TABLE %s AS SELECT %s FROM %s".formatted(table, values, name));
    }

    /**
     * Returns each column's way to a table.
     *
     * @throws ArrowException {@code VALUE} if the table would change a value
     */
    List<ColumnTransfer> exactTransfers(ExistingTable table, Field labelled) {
        List<SqlType.Member> staged = tables.describe(name).orElseThrow().columns();
        List<ColumnTransfer> transfers = new ArrayList<>();
        for (int i = 0; i < staged.size(); i++) {
            Field column = source.fields().get(i);
            String target = labelled.fields().get(i).name();
            SqlType from = tables.typeOf(column).orElse(staged.get(i).type());
            ColumnTransfer transfer = new ColumnTransfer(column.name(), target, value(i), from, table.typeOf(target));
            transfer.leaves().forEach(leaf -> requireExact(transfer, leaf));
            transfers.add(transfer);
        }
        return transfers;
    }

    /** Returns the start of an {@code INSERT} of every transfer, up to its {@code FROM}. */
    public static String insertion(ExistingTable table, List<ColumnTransfer> transfers, TableRules tables) {
        return "INSERT INTO %s (%s) SELECT %s"
                .formatted(
                        table.name(),
                        transfers.stream()
                                .map(transfer -> identifier(transfer.target()))
                                .collect(joining(", ")),
                        transfers.stream().map(tables::stored).collect(joining(", ")));
    }

    void drop() {
        connection.execute("DROP TABLE " + name);
    }

    private String value(int index) {
        return tables.restoredType(source.fields().get(index))
                .map(type -> SqlText.cast(column(index), type.sql()))
                .orElse(column(index));
    }

    private void requireExact(ColumnTransfer transfer, ColumnTransfer.Leaf leaf) {
        Comparison comparison = tables.compare(ColumnTransfer.LEAF, leaf.from(), leaf.to());
        if (comparison == null) {
            return;
        }
        String sql = "SELECT n, %s, %s FROM (%s) AS leaves WHERE %s IS NOT NULL AND %s ORDER BY n"
                .formatted(
                        Comparison.text(ColumnTransfer.LEAF),
                        Comparison.text(comparison.kept()),
                        leaf.rows(transfer.value(), name.toString()),
                        ColumnTransfer.LEAF,
                        comparison.suspect());
        Optional<Row> changed;
        try {
            changed = tables.findSuspect(
                    sql, row -> row.isNull(2) || !comparison.harmless().test(row.text(1), row.text(2)));
        } catch (ArrowException e) {
            throw failedCast(e, leaf);
        }
        if (changed.isPresent()) {
            Row row = changed.get();
            String fate = row.isNull(2) ? " cannot be stored" : " would be stored as " + Failures.quote(row.text(2));
            throw new ArrowException(
                    Code.VALUE,
                    leaf.path(),
                    firstRow + row.number(0),
                    Failures.quote(row.text(1)) + fate + ", since the table has "
                            + leaf.to().sql() + " there. Convert it first, or widen the column");
        }
    }

    /** A database with no {@code TRY_CAST} names the value that it cannot convert, but not its column. */
    private static ArrowException failedCast(ArrowException failure, ColumnTransfer.Leaf leaf) {
        String state = DriverError.sqlStateOf(failure);
        Code code = state.startsWith("22") ? Code.VALUE : state.equals("42846") ? Code.TYPE : failure.code();
        return DriverError.placed(failure, code, leaf.path(), Failures.NO_ROW);
    }
}
