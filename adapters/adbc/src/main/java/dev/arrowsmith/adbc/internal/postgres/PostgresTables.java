package dev.arrowsmith.adbc.internal.postgres;

import static dev.arrowsmith.adbc.internal.sql.SqlText.identifier;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.adbc.internal.batch.Row;
import dev.arrowsmith.adbc.internal.driver.DriverError;
import dev.arrowsmith.adbc.internal.ingest.ExistingTable;
import dev.arrowsmith.adbc.internal.ingest.TableRules;
import dev.arrowsmith.adbc.internal.session.Connection;
import dev.arrowsmith.adbc.internal.sql.QualifiedName;
import dev.arrowsmith.adbc.internal.sql.SqlType;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's tables. */
public final class PostgresTables extends TableRules {
    private static final int NAME_BYTES = 63;
    private static final String CUTS_NAME = "PostgreSQL would cut its name to " + NAME_BYTES + " bytes. Rename it";
    private static final Map<String, Integer> INTEGER_BITS = Map.of("smallint", 16, "integer", 32, "bigint", 64);

    public PostgresTables(Connection connection) {
        super(connection);
    }

    @Override
    public Field admit(QualifiedName table, Field batch, boolean isNew) {
        if (Stream.of(table.catalog(), table.schema(), table.table()).anyMatch(PostgresTables::isTooLong)) {
            throw new IllegalArgumentException("Table " + table + ": " + CUTS_NAME);
        }
        for (Field column : batch.fields()) {
            if (isTooLong(column.name())) {
                throw Failures.at(Code.TYPE, column.name(), CUTS_NAME);
            }
        }
        return batch;
    }

    private static boolean isTooLong(@Nullable String name) {
        return name != null && name.getBytes(UTF_8).length > NAME_BYTES;
    }

    @Override
    public QualifiedName placeOfNew(QualifiedName table) {
        Row place = connection
                .rows("SELECT current_database()::text, current_schema()::text, to_regclass(%s) IS NOT NULL"
                        .formatted(PostgresDialect.literal("pg_temp." + identifier(table.table()))))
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
    public Optional<ExistingTable> describe(QualifiedName table) {
        List<Row> rows = connection.rows(columnsOf(table));
        List<SqlType.Member> columns = rows.stream()
                .map(row -> new SqlType.Member(row.text(0), PostgresValues.parse(row.text(1))))
                .toList();
        boolean copies = !rows.isEmpty() && rows.getFirst().flag(3);
        return Optional.of(new ExistingTable(
                table, columns, copies ? QualifiedName.of(rows.getFirst().text(2), table.table()) : null));
    }

    /** Asks for a table's columns, each with the type beneath its domains, and whether COPY does what INSERT does. */
    private static String columnsOf(QualifiedName table) {
        return """
            SELECT attname::text, (SELECT format_type(type, modifier) FROM %s), nspname::text,
              relkind IN ('r', 'p') AND relpersistence <> 't' AND NOT relrowsecurity AND NOT relhasrules
                AND NOT EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attidentity = 'a')
            FROM pg_attribute JOIN pg_class c ON c.oid = attrelid JOIN pg_namespace n ON n.oid = relnamespace
            WHERE c.oid = %s::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum\
            """.formatted(
                PostgresValues.beneathDomains("atttypid", "atttypmod"), PostgresDialect.literal(table.toString()));
    }

    @Override
    public Optional<SqlType> typeOf(Field column) {
        return PostgresValues.of(column);
    }

    @Override
    public Optional<SqlType> restoredType(Field column) {
        return PostgresValues.isSpelled(column) ? typeOf(column) : Optional.empty();
    }

    /** The driver sends a column's bits, whatever type the table has there. */
    @Override
    public boolean fitsAsItIs(Field column, SqlType target) {
        return !PostgresValues.isSpelled(column) && typeOf(column).equals(Optional.of(target));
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
