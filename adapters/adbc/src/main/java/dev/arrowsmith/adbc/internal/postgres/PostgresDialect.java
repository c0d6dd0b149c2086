package dev.arrowsmith.adbc.internal.postgres;

import static dev.arrowsmith.adbc.internal.sql.SqlText.identifier;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.adbc.internal.batch.Row;
import dev.arrowsmith.adbc.internal.batch.Rule;
import dev.arrowsmith.adbc.internal.driver.DriverError;
import dev.arrowsmith.adbc.internal.engine.Connection;
import dev.arrowsmith.adbc.internal.engine.Dialect;
import dev.arrowsmith.adbc.internal.engine.Parameters;
import dev.arrowsmith.adbc.internal.engine.Plan;
import dev.arrowsmith.adbc.internal.engine.Runner;
import dev.arrowsmith.adbc.internal.sql.QualifiedName;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import dev.arrowsmith.adbc.internal.sql.SqlType;
import dev.arrowsmith.adbc.internal.sql.Table;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.Field;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** PostgreSQL. What version 0.11 of its driver cannot send, or would change, is sent as text and cast on the server. */
public final class PostgresDialect extends Dialect {
    private static final int NAME_BYTES = 63;
    private static final Map<String, Integer> INTEGER_BITS = Map.of("smallint", 16, "integer", 32, "bigint", 64);

    private @Nullable Boolean oldDriver;

    public PostgresDialect(Connection connection) {
        super(connection, "PostgreSQL");
    }

    /** This form is text under any setting of the server. */
    public static String literal(String text) {
        return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    @Override
    public SqlText.Syntax syntax() {
        return SqlText.Syntax.POSTGRESQL;
    }

    @Override
    public Plan plan(SqlText text, boolean single, Runner runner) {
        return new PostgresPlan(this, text, single, runner);
    }

    /** Whether the driver predates 1.2, and so returns no result and no true count for a statement with parameters. */
    boolean hasOldDriver() {
        if (oldDriver == null) {
            try {
                Runner.once(connection)
                        .query("SELECT $1", Parameters.export(List.of(1), this))
                        .drain();
                oldDriver = false;
            } catch (ArrowException e) {
                if (!DriverError.says(e, "not implemented")) {
                    throw e;
                }
                oldDriver = true;
            }
        }
        return oldDriver;
    }

    @Override
    public ArrowException explain(ArrowException failure) {
        if (DriverError.says(failure, "Expected PGCOPY signature")) {
            return DriverError.reworded(
                    failure,
                    "The query failed on the server before its first row, and this version of PostgreSQL's driver drops"
                            + " the server's error. Adbc.execute shows it, and so does a current driver");
        }
        return DriverError.says(failure, "has unknown type code")
                ? DriverError.reworded(
                        failure,
                        failure.getMessage() + ". PostgreSQL's driver knows only the types that existed when it"
                                + " connected: connect again, or cast the column to text")
                : failure;
    }

    @Override
    public void beforeCommit() {
        connection.execute("SELECT 1");
    }

    /** The driver commits the open transaction when a parameter has a time zone. */
    @Override
    public Object parameter(Object value) {
        return value instanceof Instant || value instanceof List<?>
                ? PostgresTypes.spell(value)
                : super.parameter(value);
    }

    @Override
    public Rule writing(Field parent, Field column) {
        return PostgresTypes.writing(column);
    }

    @Override
    public Rule reading(Field parent, Field column) {
        return Rule.keep(column).checking(PostgresTypes.finite(column));
    }

    @Override
    public void checkColumns(Field batch) {
        for (Field column : batch.fields()) {
            if (column.name().getBytes(UTF_8).length > NAME_BYTES) {
                throw new ArrowException(
                        Code.TYPE,
                        column.name(),
                        Failures.NO_ROW,
                        "PostgreSQL would cut its name to " + NAME_BYTES + " bytes. Rename it");
            }
        }
    }

    @Override
    public QualifiedName placeOfNew(QualifiedName table) {
        Row place = connection
                .rows("SELECT current_database()::text, current_schema()::text, to_regclass(%s) IS NOT NULL"
                        .formatted(literal("pg_temp." + identifier(table.table()))))
                .getFirst();
        if (table.catalog() != null && !table.catalog().equals(place.text(0))) {
            throw new DriverError("cross-database references are not implemented: " + table, "0A000", 0).toException();
        }
        if (table.schema() != null) {
            return QualifiedName.of(table.schema(), table.table());
        }
        if (place.flag(2)) {
            throw hiddenByTemporary(table);
        }
        return place.isNull(1) ? table : QualifiedName.of(place.text(1), table.table());
    }

    @Override
    public Optional<Table> describe(QualifiedName table) {
        List<Row> rows = connection.rows(columnsOf(table));
        List<SqlType.Member> columns = rows.stream()
                .map(row -> new SqlType.Member(row.text(0), PostgresTypes.parse(row.text(1))))
                .toList();
        boolean copies = !rows.isEmpty() && rows.getFirst().flag(3);
        return Optional.of(new Table(
                table, columns, copies ? QualifiedName.of(rows.getFirst().text(2), table.table()) : null));
    }

    /** Asks for a table's columns, each with the type beneath its domains, and whether COPY does what INSERT does. */
    private static String columnsOf(QualifiedName table) {
        return """
                SELECT attname::text, (SELECT format_type(type, modifier) FROM %s), nspname::text,
                  relkind IN ('r', 'p') AND relpersistence <> 't' AND NOT relrowsecurity AND NOT relhasrules
                    AND NOT EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attidentity = 'a')
                FROM pg_attribute JOIN pg_class c ON c.oid = attrelid JOIN pg_namespace n ON n.oid = relnamespace
                WHERE c.oid = %s::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum""".formatted(PostgresTypes.beneathDomains("atttypid", "atttypmod"), literal(table.toString()));
    }

    @Override
    public Optional<SqlType> typeOf(Field column) {
        return PostgresTypes.of(column);
    }

    @Override
    public Optional<SqlType> restoredType(Field column) {
        return PostgresTypes.isSpelled(column) ? typeOf(column) : Optional.empty();
    }

    /** The driver sends a column's bits, whatever type the table has there. */
    @Override
    public boolean fitsAsItIs(Field column, SqlType target) {
        return !PostgresTypes.isSpelled(column) && typeOf(column).equals(Optional.of(target));
    }

    @Override
    public String castBackOrNull(String value, SqlType type) {
        Integer bits = INTEGER_BITS.get(type.sql());
        return bits == null
                ? castOrNull(value, type)
                : "CASE WHEN %1$s >= -(2.0 ^ %2$s) AND %1$s < 2.0 ^ %2$s THEN %3$s END"
                        .formatted(value, bits - 1, castOrNull(value, type));
    }

    /** An old driver drops an error that comes before the first row, so a row of no meaning comes first. */
    @Override
    public Optional<Row> findSuspect(String sql, Predicate<Row> test) {
        return connection.find(
                "SELECT -1, '', '' UNION ALL (" + sql + ")", row -> row.number(0) >= 0 && test.test(row));
    }

    /** The planner knows nothing of a temporary table by itself. */
    @Override
    public void beforeJoining(QualifiedName staged) {
        connection.execute("ANALYZE " + staged);
    }
}
