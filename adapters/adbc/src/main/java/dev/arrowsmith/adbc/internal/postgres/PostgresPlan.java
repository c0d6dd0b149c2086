package dev.arrowsmith.adbc.internal.postgres;

import static dev.arrowsmith.adbc.internal.sql.SqlText.identifier;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.adbc.internal.driver.DriverError;
import dev.arrowsmith.adbc.internal.engine.Connection;
import dev.arrowsmith.adbc.internal.engine.Parameters;
import dev.arrowsmith.adbc.internal.engine.Plan;
import dev.arrowsmith.adbc.internal.engine.Result;
import dev.arrowsmith.adbc.internal.engine.Runner;
import dev.arrowsmith.adbc.internal.sql.Placeholders;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Runs a statement on PostgreSQL, which converts a parameter that was sent as text only where the SQL casts it. */
final class PostgresPlan extends Plan {
    private static final Set<String> TEXT_TYPES = Set.of("text", "character varying", "bpchar", "name", "citext");

    private final PostgresDialect postgres;
    private final Connection connection;
    private final boolean single;
    private final Placeholders placeholders;

    /** The type that the server expects of each parameter, if it can tell. */
    private List<String> expectedTypes = List.of();

    private long schemaVersion = -1;

    PostgresPlan(PostgresDialect dialect, SqlText text, boolean single, Runner runner) {
        super(dialect, text, runner);
        this.postgres = dialect;
        this.connection = dialect.connection;
        this.single = single;
        this.placeholders = text.placeholders();
    }

    @Override
    public Result query(List<@Nullable Object> parameters) {
        if (parameters.isEmpty()) {
            // The driver puts a query into COPY (...), where a last comment or semicolon would not fit.
            return settled(() -> runner.query(text.body(), null));
        }
        Map<Integer, String> casts = casts(parameters);
        return text.returnsRows() && postgres.hasOldDriver()
                ? queryThroughTable(casts, parameters)
                : settled(() -> runner.query(placeholders.withCasts(casts), export(parameters, casts)));
    }

    @Override
    public long update(List<@Nullable Object> parameters) {
        Map<Integer, String> casts = casts(parameters);
        boolean old = postgres.hasOldDriver();
        if (old && text.returnsRows() && !parameters.isEmpty()) {
            return queryThroughTable(casts, parameters).drain();
        }
        long rows = runner.execute(placeholders.withCasts(casts), export(parameters, casts));
        return old ? -1 : rows;
    }

    /** An old driver binds parameters only to a statement with no result, so the result is made a table first. */
    private Result queryThroughTable(Map<Integer, String> casts, List<@Nullable Object> parameters) {
        String body = new SqlText(placeholders.withCasts(casts), dialect.syntax()).body();
        String table = identifier("arrowsmith result " + UUID.randomUUID());
        String query = text.changesRows() ? "WITH changed AS (" + body + ") SELECT * FROM changed" : body;
        try {
            return fetchedAtomically(
                    () -> {
                        Runner.once(connection)
                                .execute("CREATE TEMPORARY TABLE " + table + " AS " + query, export(parameters, casts));
                        return Runner.once(connection).query("SELECT * FROM " + table, null);
                    },
                    () -> connection.execute("DROP TABLE " + table));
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

    /** Returns the type for each parameter that is sent as text, but meets something else. */
    private Map<Integer, String> casts(List<@Nullable Object> parameters) {
        Map<Integer, String> casts = new HashMap<>();
        for (int i = 0; i < parameters.size(); i++) {
            Object value = parameters.get(i);
            Optional<String> own = Parameters.present(value).findFirst().flatMap(PostgresTypes::of);
            if (value instanceof List<?>) {
                String element = expectedType(i)
                        .filter(type -> type.endsWith("[]"))
                        .map(type -> type.substring(0, type.length() - 2))
                        .map(type -> TEXT_TYPES.contains(type) ? "text" : own.orElse(type))
                        .orElse(own.orElse("text"));
                casts.put(i, element + "[]");
            } else if (isSpelled(value) && !placeholders.isCast(i)) {
                int index = i;
                expectedType(i)
                        .filter(type -> !TEXT_TYPES.contains(type))
                        .ifPresent(type -> casts.put(index, own.orElse(type)));
            }
        }
        return casts;
    }

    private boolean isSpelled(@Nullable Object value) {
        return value == null || dialect.parameter(value) instanceof String;
    }

    private @Nullable ArrowData export(List<@Nullable Object> parameters, Map<Integer, String> casts) {
        List<@Nullable Object> sent = new ArrayList<>();
        for (Object value : parameters) {
            int index = sent.size();
            boolean typed = casts.containsKey(index) || value instanceof LocalDateTime;
            sent.add(Parameters.map(
                    value,
                    part -> typed && (part instanceof Temporal || part instanceof Duration)
                            ? Parameters.inMicroseconds(part, index, placeholders.harmlessRounding(index))
                            : part));
        }
        return Parameters.export(sent, dialect);
    }

    private Optional<String> expectedType(int parameter) {
        if (schemaVersion != connection.schemaVersion()) {
            expectedTypes = single ? askServer() : List.of();
            schemaVersion = connection.schemaVersion();
        }
        return expectedTypes.stream().skip(parameter).findFirst();
    }

    /** The block keeps a statement whose types cannot be told from aborting the transaction. */
    private List<String> askServer() {
        connection.execute("DO "
                + PostgresDialect.literal(
                        """
                BEGIN
                  PERFORM set_config('arrowsmith.parameter_types', '{}', false);
                  BEGIN
                    EXECUTE %s;
                    PERFORM set_config('arrowsmith.parameter_types', parameter_types::text, false)
                    FROM pg_prepared_statements WHERE name = 'arrowsmith_probe';
                    DEALLOCATE arrowsmith_probe;
                  EXCEPTION WHEN OTHERS THEN NULL;
                  END;
                END""".formatted(PostgresDialect.literal("PREPARE arrowsmith_probe AS " + text.body()))));
        // A cast to a domain or to a length would cut text in silence.
        String types = """
                SELECT (SELECT format_type(type, -1) FROM %s)
                FROM unnest(current_setting('arrowsmith.parameter_types')::regtype[])
                WITH ORDINALITY AS expected(id, position) ORDER BY position""".formatted(PostgresTypes.beneathDomains("expected.id", "-1"));
        return connection.rows(types).stream().map(row -> row.text(0)).toList();
    }
}
