package dev.arrowsmith.adbc.internal.duckdb;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.adbc.internal.batch.Check;
import dev.arrowsmith.adbc.internal.batch.Row;
import dev.arrowsmith.adbc.internal.batch.Rule;
import dev.arrowsmith.adbc.internal.driver.DriverError;
import dev.arrowsmith.adbc.internal.engine.Connection;
import dev.arrowsmith.adbc.internal.engine.Dialect;
import dev.arrowsmith.adbc.internal.engine.Feed;
import dev.arrowsmith.adbc.internal.engine.Parameters;
import dev.arrowsmith.adbc.internal.engine.Plan;
import dev.arrowsmith.adbc.internal.engine.Runner;
import dev.arrowsmith.adbc.internal.sql.Move;
import dev.arrowsmith.adbc.internal.sql.QualifiedName;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import dev.arrowsmith.adbc.internal.sql.SqlType;
import dev.arrowsmith.adbc.internal.sql.Table;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** DuckDB. Its driver's own append matches columns by position and drops the error of its last rows, so none is used. */
public final class DuckDbDialect extends Dialect {
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final String INFINITY = "the value is what DuckDB stores for infinity, which is no date or time";

    private final RowAppends rowAppends = new RowAppends(connection);
    private @Nullable Boolean hasInvalidationPolicy;

    public DuckDbDialect(Connection connection) {
        super(connection, "DuckDB");
    }

    @Override
    public SqlText.Syntax syntax() {
        return SqlText.Syntax.POSTGRESQL;
    }

    @Override
    public Plan plan(SqlText text, boolean single, Runner runner) {
        return new DuckDbPlan(this, text, single, runner);
    }

    @Override
    public boolean reusesUnfinishedStatements() {
        return true;
    }

    @Override
    public ArrowException explain(ArrowException failure) {
        return DuckDbPlan.concernsNanoseconds(failure)
                ? DriverError.reworded(
                        failure,
                        failure.getMessage()
                                + "\nTIMESTAMPTZ_NS holds an Instant in its default unit, and DuckDB has few"
                                + " functions on it. Declare the component @ArrowColumn(unit = MICROS), or cast the"
                                + " column to TIMESTAMPTZ")
                : failure;
    }

    @Override
    public void beforeCommit() {
        connection.execute("SELECT 1");
    }

    /** Lets the open transaction, if any, survive a statement of ours that does not bind. */
    void tolerateBinderErrors() {
        if (!connection.inTransaction()) {
            return;
        }
        String setting = "current_transaction_invalidation_policy";
        if (hasInvalidationPolicy == null) {
            hasInvalidationPolicy = !connection
                    .rows("SELECT 1 FROM duckdb_settings() WHERE name = '" + setting + "'")
                    .isEmpty();
        }
        if (hasInvalidationPolicy) {
            connection.execute("SET " + setting + " = 'SYNTACTIC_ERRORS_DO_NOT_INVALIDATE'");
        }
    }

    @Override
    public void close() {
        rowAppends.clear();
    }

    @Override
    public boolean bindsUntypedNulls() {
        return true;
    }

    /** One text is cast to whatever it meets, but a list must have the right type. */
    @Override
    public Object parameter(Object value) {
        return value instanceof UUID
                ? spell(value)
                : requireNonNull(Parameters.map(value, part -> part instanceof Enum<?> ? spell(part) : part));
    }

    @Override
    public Rule writing(Field parent, Field column) {
        Field values = column.dictionary();
        if (values != null) {
            // DuckDB fails on lists of such text that are all empty, and stores the indices if their size is fixed.
            return parent.type().isList() && values.type().family() == Family.TEXT
                    ? Rule.convert(column, "U", text -> text)
                    : Rule.keep(column);
        }
        return Rule.keep(column)
                .checking(
                        switch (column.type().family()) {
                            case DURATION, INTERVAL -> Check.wholeMicroseconds(column, "DuckDB");
                            default -> finite(column);
                        });
    }

    @Override
    public Rule reading(Field parent, Field column) {
        return Rule.keep(column)
                .checking(
                        column.format().equals("tin")
                                ? Check.ofBits(
                                        nanos -> nanos % 1000 != 0,
                                        "the interval's time passes 292 years, and the driver has garbled it")
                                : finite(column));
    }

    private static @Nullable Check finite(Field column) {
        if (column.type().family() == Family.TIMESTAMP) {
            return Check.ofBits(ticks -> Math.abs(ticks) == Long.MAX_VALUE, INFINITY);
        }
        long ticksPerDay = column.format().equals("tdD") ? 1 : MILLIS_PER_DAY;
        long infinite = Integer.MAX_VALUE * ticksPerDay;
        return column.type().family() == Family.DATE
                ? Check.ofBits(ticks -> ticks >= infinite || ticks <= -infinite, INFINITY)
                : null;
    }

    @Override
    public void checkColumns(Field batch) {
        DuckDbTypes.requireStorable(batch, "");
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
    public Optional<Table> describe(QualifiedName table) {
        return Optional.of(new Table(table, DuckDbTypes.columns(connection.rows("DESCRIBE " + table)), null));
    }

    @Override
    public String castOrNull(String value, SqlType type) {
        return "TRY_" + SqlText.cast(value, type.sql());
    }

    @Override
    public boolean appendQuickly(QualifiedName table, Feed feed) {
        return rowAppends.append(table, feed);
    }

    @Override
    public void appendedRow(Table table, Field field, Field labelled, List<Move> moves) {
        rowAppends.remember(table, field, labelled, moves);
    }

    @Override
    public void forgetTables() {
        rowAppends.clear();
    }
}
