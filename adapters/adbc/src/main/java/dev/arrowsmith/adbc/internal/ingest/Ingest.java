package dev.arrowsmith.adbc.internal.ingest;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.adbc.internal.driver.Statement;
import dev.arrowsmith.adbc.internal.session.Connection;
import dev.arrowsmith.adbc.internal.sql.QualifiedName;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Names;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Writes one stream to one table, all or nothing. Each way returns the number of rows. */
public final class Ingest {
    private static final long ALL_ROWS = Long.MAX_VALUE;

    private final Connection connection;
    private final TableRules tables;
    private final QualifiedName name;
    private final ArrowStream source;

    public Ingest(Connection connection, TableRules tables, QualifiedName name, ArrowStream source) {
        this.connection = connection;
        this.tables = tables;
        this.name = name;
        this.source = source;
    }

    public long create(boolean replace) {
        Field field = admitted(/* isNew= */ true);
        for (Field column : field.fields()) {
            if (column.name().isEmpty()) {
                int number = field.fields().indexOf(column) + 1;
                throw new ArrowException(Code.TYPE, "Column " + number + " has an empty name, which no table can have");
            }
        }
        try (SourceBatches batches = new SourceBatches(source, field, connection)) {
            return atomically(batches, () -> createFrom(batches, replace));
        }
    }

    public long append() {
        try (SourceBatches batches = new SourceBatches(source, admitted(/* isNew= */ false), connection)) {
            return tables.appendQuickly(name, batches) ? 1 : atomically(batches, () -> appendFrom(batches));
        }
    }

    public long upsert(List<String> keyColumns) {
        Field field = admitted(/* isNew= */ false);
        List<Integer> keys = keyColumns.stream()
                .map(Names.ofChildren(field)::require)
                .distinct()
                .toList();
        try (SourceBatches batches = new SourceBatches(source, field, connection)) {
            return atomically(batches, () -> upsertFrom(batches, keys));
        }
    }

    private Field admitted(boolean isNew) {
        return tables.admit(name, SourceBatches.batchField(source, "Table " + name), isNew);
    }

    /** The source is closed before a rollback, since it may be what fills the heap. */
    private long atomically(SourceBatches batches, Runnable work) {
        return connection.atomically(() -> SourceBatches.takingOver(source, () -> {
            work.run();
            return batches.rowsWritten();
        }));
    }

    private void createFrom(SourceBatches batches, boolean replace) {
        connection.forgetTables();
        Field field = batches.sourceField();
        QualifiedName place = tables.placeOfNew(name);
        if (tables.create(place, field, replace)) {
            writeDirectly(place, batches, batches.field(), "append");
        } else if (field.fields().stream().map(tables::restoredType).allMatch(Optional::isEmpty)) {
            writeDirectly(place, batches, batches.field(), replace ? "replace" : "create");
        } else {
            StagedRows staged = new StagedRows(tables, batches, batches.field(), ALL_ROWS);
            if (replace) {
                connection.execute("DROP TABLE IF EXISTS " + place);
            }
            staged.create(place);
            staged.drop();
        }
    }

    private void appendFrom(SourceBatches batches) {
        ExistingTable table = tables.describe(name).orElse(null);
        if (table == null) {
            writeDirectly(name, batches, batches.field(), "append");
            return;
        }
        Field labelled = table.label(batches.field());
        if (table.ingestible() != null && fitsAsItIs(batches.sourceField(), labelled, table)) {
            writeDirectly(table.ingestible(), batches, labelled, "append");
            return;
        }
        List<ColumnTransfer> transfers = insert(table, batches, labelled, tables.rowsToLearnFrom());
        if (batches.hasNext()) {
            tables.directTarget(table, transfers)
                    .ifPresentOrElse(
                            target -> writeDirectly(target, batches, labelled, "append"),
                            () -> insert(table, batches, labelled, ALL_ROWS));
        } else if (batches.rowsWritten() == 1) {
            tables.appendedRow(table, batches.field(), labelled, transfers);
        }
    }

    private List<ColumnTransfer> insert(ExistingTable table, SourceBatches batches, Field labelled, long enough) {
        StagedRows staged = new StagedRows(tables, batches, labelled, enough);
        List<ColumnTransfer> transfers = staged.exactTransfers(table, labelled);
        connection.execute(StagedRows.insertion(table, transfers, tables) + " FROM " + staged.name());
        staged.drop();
        return transfers;
    }

    private void upsertFrom(SourceBatches batches, List<Integer> keyColumns) {
        ExistingTable table = tables.describe(name)
                .orElseThrow(() -> new ArrowException(
                        Code.STREAM,
                        "The SQL of the driver "
                                + connection.database().driver().libraryName()
                                + " is not known, so it cannot upsert. Ingest to another table, and run its"
                                + " own MERGE"));
        Field labelled = table.label(batches.field());
        StagedRows staged = new StagedRows(tables, batches, labelled, ALL_ROWS);
        List<ColumnTransfer> transfers = staged.exactTransfers(table, labelled);
        List<ColumnTransfer> keys = keyColumns.stream().map(transfers::get).toList();
        new Upsert(tables, table, staged.name(), transfers, keys).run();
        staged.drop();
    }

    private boolean fitsAsItIs(Field field, Field labelled, ExistingTable table) {
        return IntStream.range(0, field.fields().size())
                .allMatch(i -> tables.fitsAsItIs(
                        field.fields().get(i),
                        table.typeOf(labelled.fields().get(i).name())));
    }

    private void writeDirectly(QualifiedName table, SourceBatches batches, Field names, String mode) {
        try (Statement statement = connection.statement()) {
            statement.setOption("adbc.ingest.target_table", table.table());
            tables.target(statement, table);
            statement.setOption("adbc.ingest.mode", "adbc.ingest.mode." + mode);
            batches.writeTo(statement, names, ALL_ROWS);
        }
    }
}
