package dev.arrowsmith.adbc.internal.load;

import static dev.arrowsmith.adbc.internal.sql.SqlText.identifier;
import static java.util.stream.Collectors.joining;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.adbc.internal.batch.Row;
import dev.arrowsmith.adbc.internal.driver.DriverError;
import dev.arrowsmith.adbc.internal.driver.Statement;
import dev.arrowsmith.adbc.internal.engine.Comparison;
import dev.arrowsmith.adbc.internal.engine.Connection;
import dev.arrowsmith.adbc.internal.engine.Dialect;
import dev.arrowsmith.adbc.internal.engine.Feed;
import dev.arrowsmith.adbc.internal.sql.Move;
import dev.arrowsmith.adbc.internal.sql.QualifiedName;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import dev.arrowsmith.adbc.internal.sql.SqlType;
import dev.arrowsmith.adbc.internal.sql.Table;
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
    private final Dialect dialect;
    private final Field source;

    /** No user's table has this name. */
    private final QualifiedName name = QualifiedName.of("arrowsmith staged " + UUID.randomUUID());

    private final long rows;

    /** Writes a feed whose members have the names in {@code labelled}. */
    StagedRows(Connection connection, Field source, Feed feed, Field labelled) {
        this.connection = connection;
        this.dialect = connection.dialect();
        this.source = source;
        try (Statement statement = connection.statement()) {
            statement.setOption("adbc.ingest.target_table", name.table());
            statement.setOption("adbc.ingest.temporary", "true");
            this.rows = feed.writeTo(statement, numbered(labelled));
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

    public QualifiedName name() {
        return name;
    }

    public long rows() {
        return rows;
    }

    public void create(QualifiedName table) {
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
    List<Move> exactMoves(Table table, Field labelled) {
        List<SqlType.Member> staged = dialect.describe(name).orElseThrow().columns();
        List<Move> moves = new ArrayList<>();
        for (int i = 0; i < staged.size(); i++) {
            Field column = source.fields().get(i);
            String target = labelled.fields().get(i).name();
            SqlType from = dialect.typeOf(column).orElse(staged.get(i).type());
            Move move = new Move(column.name(), target, value(i), from, table.typeOf(target));
            move.leaves().forEach(leaf -> requireExact(move, leaf));
            moves.add(move);
        }
        return moves;
    }

    /** Returns the start of an {@code INSERT} of every move, up to its {@code FROM}. */
    public static String insertion(Table table, List<Move> moves, Dialect dialect) {
        return "INSERT INTO %s (%s) SELECT %s"
                .formatted(
                        table.name(),
                        moves.stream().map(move -> identifier(move.target())).collect(joining(", ")),
                        moves.stream().map(dialect::stored).collect(joining(", ")));
    }

    void drop() {
        connection.execute("DROP TABLE " + name);
    }

    private String value(int index) {
        return dialect.restoredType(source.fields().get(index))
                .map(type -> SqlText.cast(column(index), type.sql()))
                .orElse(column(index));
    }

    private void requireExact(Move move, Move.Leaf leaf) {
        Comparison comparison = dialect.compare(Move.LEAF, leaf.from(), leaf.to());
        if (comparison == null) {
            return;
        }
        String sql = "SELECT n, %s, %s FROM (%s) AS leaves WHERE %s IS NOT NULL AND %s ORDER BY n"
                .formatted(
                        Comparison.text(Move.LEAF),
                        Comparison.text(comparison.kept()),
                        leaf.rows(move.value(), name.toString()),
                        Move.LEAF,
                        comparison.suspect());
        Optional<Row> changed;
        try {
            changed = dialect.findSuspect(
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
                    row.number(0),
                    Failures.quote(row.text(1)) + fate + ", since the table has "
                            + leaf.to().sql() + " there. Convert it first, or widen the column");
        }
    }

    /** A database with no {@code TRY_CAST} names the value that it cannot convert, but not its column. */
    private static ArrowException failedCast(ArrowException failure, Move.Leaf leaf) {
        String state = DriverError.sqlStateOf(failure);
        Code code = state.startsWith("22") ? Code.VALUE : state.equals("42846") ? Code.TYPE : failure.code();
        return DriverError.placed(failure, code, leaf.path(), Failures.NO_ROW);
    }
}
