package dev.arrowsmith.adbc.internal.postgres;

import static dev.arrowsmith.adbc.internal.sql.SqlText.identifier;
import static java.util.stream.Collectors.joining;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.adbc.internal.driver.DriverError;
import dev.arrowsmith.adbc.internal.session.Command;
import dev.arrowsmith.adbc.internal.session.Connection;
import dev.arrowsmith.adbc.internal.session.Result;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import dev.arrowsmith.internal.schema.Field;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a statement on PostgreSQL. Its driver reads a result by {@code COPY (...)}, which takes only some statements. */
final class PostgresCommand extends Command {
    private static final Set<String> CHANGE_SETTINGS = Set.of("SET", "RESET", "DISCARD");

    private final PostgresDialect dialect;
    private final PostgresParameters types;

    PostgresCommand(Connection connection, SqlText text, PostgresDialect dialect) {
        super(connection, text);
        this.dialect = dialect;
        this.types = new PostgresParameters(connection, text);
    }

    @Override
    protected Result query(List<@Nullable Object> parameters) {
        Map<Integer, String> casts = types.casts(parameters);
        SqlText cast = new SqlText(text.placeholders().withCasts(casts), dialect.syntax());
        if (!text.returnsRows()) {
            return parameters.isEmpty() ? report() : start(cast.sql(), types.export(parameters, casts));
        }
        PostgresColumns columns =
                new PostgresColumns(connection, new SqlText(types.withNulls(parameters, casts), dialect.syntax()));
        Supplier<@Nullable ArrowData> row = () -> types.export(parameters, casts);
        if (!parameters.isEmpty() && dialect.hasOldDriver(connection)) {
            return columns.checked(queryThroughTable(columns.exactQuery(cast, /* selects= */ true), row));
        }
        return columns.checked(settled(() -> start(columns.exactQuery(cast, /* selects= */ false), row.get())));
    }

    @Override
    protected long execute(List<@Nullable Object> parameters) {
        boolean old = dialect.hasOldDriver(connection);
        if (old && text.returnsRows() && !parameters.isEmpty()) {
            return query(parameters).drain();
        }
        Map<Integer, String> casts = types.casts(parameters);
        long rows = statement.execute(text.placeholders().withCasts(casts), types.export(parameters, casts));
        if (!single || CHANGE_SETTINGS.contains(text.verb())) {
            dialect.afterConnect(connection);
        }
        return old ? -1 : rows;
    }

    @Override
    protected boolean meetsText(int parameter) {
        return types.isText(parameter);
    }

    /** Returns the rows of a statement such as {@code SHOW} or {@code EXPLAIN}, as text. */
    private Result report() {
        List<Field> columns = PostgresColumns.describe(connection, text.sql()).fields();
        if (columns.isEmpty()) {
            execute(List.of());
            return connection.query("SELECT WHERE false", null);
        }
        String collect = """
            DECLARE one record; rows json[] := '{}';
            BEGIN
              FOR one IN EXECUTE %s LOOP rows := array_append(rows, to_json(one)); END LOOP;
              PERFORM set_config('arrowsmith.rows', to_json(rows)::text, false);
            END\
            """.formatted(PostgresDialect.literal(text.body()));
        connection.execute("DO " + PostgresDialect.literal(collect));
        String values = IntStream.range(0, columns.size())
                .mapToObj(i -> "(SELECT value FROM json_each_text(one) OFFSET %s LIMIT 1) AS %s"
                        .formatted(i, identifier(columns.get(i).name())))
                .collect(joining(", "));
        return connection.query(
                "SELECT " + values + " FROM json_array_elements(current_setting('arrowsmith.rows')::json) AS one",
                null);
    }

    /** An old driver binds parameters only to a statement with no result, so the result is made a table first. */
    private Result queryThroughTable(String query, Supplier<@Nullable ArrowData> parameters) {
        String table = identifier("arrowsmith result " + UUID.randomUUID());
        try {
            return fetchedAtomically(
                    () -> {
                        statement.execute("CREATE TEMPORARY TABLE " + table + " AS " + query, parameters.get());
                        return connection.query("SELECT * FROM " + table, null);
                    },
                    result -> connection.execute("DROP TABLE " + table));
        } catch (ArrowException failure) {
            // Two columns with one name, a read-only transaction, or no right to make a temporary table.
            if (Set.of("42701", "25006", "42501").contains(DriverError.sqlStateOf(failure))) {
                throw DriverError.reworded(
                        failure,
                        failure.getMessage() + "\nThis version of PostgreSQL's driver needs a temporary table for a"
                                + " query with parameters. Version 1.2 and later do not");
            }
            throw failure;
        }
    }
}
