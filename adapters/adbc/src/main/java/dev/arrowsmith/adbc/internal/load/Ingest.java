package dev.arrowsmith.adbc.internal.load;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.adbc.IngestMode;
import dev.arrowsmith.adbc.internal.driver.Statement;
import dev.arrowsmith.adbc.internal.engine.Connection;
import dev.arrowsmith.adbc.internal.engine.Dialect;
import dev.arrowsmith.adbc.internal.engine.Feed;
import dev.arrowsmith.adbc.internal.sql.Move;
import dev.arrowsmith.adbc.internal.sql.QualifiedName;
import dev.arrowsmith.adbc.internal.sql.Table;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** Writes one stream to one table, all or nothing. */
public final class Ingest {
    private final Connection connection;
    private final Dialect dialect;
    private final QualifiedName name;
    private final ArrowStream source;

    public Ingest(Connection connection, QualifiedName name, ArrowStream source) {
        this.connection = connection;
        this.dialect = connection.dialect();
        this.name = name;
        this.source = source;
    }

    /** Returns the number of rows. */
    public long write(IngestMode mode) {
        Field field = Feed.batchField(source, "Table " + name);
        dialect.checkColumns(field);
        try (Feed feed = new Feed(source, field, connection)) {
            if (mode != IngestMode.APPEND) {
                return atomically(() -> create(field, feed, mode));
            }
            return dialect.appendQuickly(name, feed) ? 1 : atomically(() -> append(field, feed));
        }
    }

    /** Returns the number of rows. */
    public long upsert(List<String> keyColumns) {
        Field field = Feed.batchField(source, "Table " + name);
        dialect.checkColumns(field);
        int[] keys = keyColumns.stream()
                .mapToInt(Names.ofChildren(field)::require)
                .distinct()
                .toArray();
        try (Feed feed = new Feed(source, field, connection)) {
            return atomically(() -> upsert(field, feed, keys));
        }
    }

    /** The source is closed before a rollback, since it may be what fills the heap. */
    private long atomically(LongSupplier work) {
        return connection.atomically(() -> Feed.takingOver(source, work));
    }

    private long create(Field field, Feed feed, IngestMode mode) {
        for (Field column : field.fields()) {
            if (column.name().isEmpty()) {
                throw new ArrowException(
                        Code.TYPE,
                        "Column " + (field.fields().indexOf(column) + 1)
                                + " has an empty name, which no table can have");
            }
        }
        connection.forgetTables();
        QualifiedName place = dialect.placeOfNew(name);
        if (field.fields().stream()
                .allMatch(column -> dialect.restoredType(column).isEmpty())) {
            return writeDirectly(place, feed, feed.field(), mode);
        }
        StagedRows staged = new StagedRows(connection, field, feed, feed.field());
        if (mode == IngestMode.REPLACE) {
            connection.execute("DROP TABLE IF EXISTS " + place);
        }
        staged.create(place);
        staged.drop();
        return staged.rows();
    }

    private long append(Field field, Feed feed) {
        Table table = dialect.describe(name).orElse(null);
        if (table == null) {
            return writeDirectly(name, feed, feed.field(), IngestMode.APPEND);
        }
        Field labelled = table.label(feed.field());
        if (table.ingestible() != null && fitsAsItIs(field, labelled, table)) {
            return writeDirectly(table.ingestible(), feed, labelled, IngestMode.APPEND);
        }
        StagedRows staged = new StagedRows(connection, field, feed, labelled);
        List<Move> moves = staged.exactMoves(table, labelled);
        connection.execute(StagedRows.insertion(table, moves, dialect) + " FROM " + staged.name());
        staged.drop();
        if (staged.rows() == 1) {
            dialect.appendedRow(table, feed.field(), labelled, moves);
        }
        return staged.rows();
    }

    private long upsert(Field field, Feed feed, int[] keys) {
        Table table = dialect.describe(name)
                .orElseThrow(() -> new ArrowException(
                        Code.STREAM,
                        "The SQL of the driver " + dialect.driverName() + " is not known, so it cannot upsert."
                                + " Ingest to another table, and run its own MERGE"));
        Field labelled = table.label(feed.field());
        StagedRows staged = new StagedRows(connection, field, feed, labelled);
        List<Move> moves = staged.exactMoves(table, labelled);
        new Upsert(
                        connection,
                        table,
                        staged.name(),
                        moves,
                        Arrays.stream(keys).mapToObj(moves::get).toList())
                .run();
        staged.drop();
        return staged.rows();
    }

    private boolean fitsAsItIs(Field field, Field labelled, Table table) {
        return IntStream.range(0, field.fields().size())
                .allMatch(i -> dialect.fitsAsItIs(
                        field.fields().get(i),
                        table.typeOf(labelled.fields().get(i).name())));
    }

    private long writeDirectly(QualifiedName table, Feed feed, Field names, IngestMode mode) {
        try (Statement statement = connection.statement()) {
            statement.setOption("adbc.ingest.target_table", table.table());
            dialect.target(statement, table);
            statement.setOption(
                    "adbc.ingest.mode", "adbc.ingest.mode." + mode.name().toLowerCase(Locale.ROOT));
            return feed.writeTo(statement, names);
        }
    }
}
