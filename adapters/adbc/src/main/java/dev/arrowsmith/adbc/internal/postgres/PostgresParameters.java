package dev.arrowsmith.adbc.internal.postgres;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.adbc.internal.session.Connection;
import dev.arrowsmith.adbc.internal.session.Parameters;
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
import org.jspecify.annotations.Nullable;

/** The types of one statement's parameters. The server converts one that was sent as text only where the SQL casts it. */
final class PostgresParameters {
    private static final Set<String> TEXT_TYPES = Set.of("text", "character varying", "bpchar", "name", "citext");

    private final Connection connection;
    private final SqlText text;
    private final Placeholders placeholders;

    /** By the casts that it was asked with, the type that the server expects of each parameter, or none. */
    private final Map<Map<Integer, String>, List<String>> expected = new HashMap<>();

    private long schemaVersion = -1;

    PostgresParameters(Connection connection, SqlText text) {
        this.connection = connection;
        this.text = text;
        this.placeholders = text.placeholders();
    }

    /**
     * Returns the type for each parameter that is sent as text, but is or meets something else. Text and null take the
     * type of what they meet. Any other value keeps its own, unless only text fits there.
     */
    Map<Integer, String> casts(List<@Nullable Object> parameters) {
        Map<Integer, String> own = new HashMap<>();
        Map<Integer, String> casts = new HashMap<>();
        for (int i = 0; i < parameters.size(); i++) {
            int index = i;
            Object value = parameters.get(i);
            String brackets = value instanceof List<?> ? "[]" : "";
            if (value instanceof List<?>) {
                casts.put(i, "text[]");
            } else if (!isSpelled(value) || placeholders.isCast(i)) {
                continue;
            }
            Parameters.present(value)
                    .findFirst()
                    .flatMap(PostgresValues::of)
                    .ifPresent(type -> own.put(index, type + brackets));
            expectedType(i)
                    .filter(type -> type.endsWith(brackets) && !isText(index))
                    .ifPresent(type -> casts.put(index, type));
        }
        Map<Integer, String> all = Map.copyOf(own);
        own.keySet().removeIf(index -> needsText(index, all));
        casts.putAll(own);
        return casts;
    }

    /** Returns the SQL with a null of each parameter's type in its place, which can be described with no values. */
    String withNulls(List<@Nullable Object> parameters, Map<Integer, String> casts) {
        return placeholders.replace((index, mark) -> {
            if (index < 0 || index >= parameters.size()) {
                return mark;
            }
            Object value = parameters.get(index);
            String sent = value == null || isSpelled(value)
                    ? "text"
                    : PostgresValues.of(value).orElseThrow();
            return SqlText.cast("NULL", casts.getOrDefault(index, sent));
        });
    }

    @Nullable
    ArrowData export(List<@Nullable Object> parameters, Map<Integer, String> casts) {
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
        return Parameters.export(sent, connection.dialect().values(), /* microInstants= */ false);
    }

    private boolean needsText(int index, Map<Integer, String> own) {
        String type = requireNonNull(own.get(index));
        return (expectedType(index).isEmpty() || isText(index))
                && expectedTypes(own).isEmpty()
                && expectedTypes(Map.of(index, type)).isEmpty()
                && !expectedTypes(Map.of(index, type.endsWith("[]") ? "text[]" : "text"))
                        .isEmpty();
    }

    boolean isText(int index) {
        return expectedType(index)
                .filter(type -> TEXT_TYPES.contains(type.replace("[]", "")))
                .isPresent();
    }

    private Optional<String> expectedType(int index) {
        return expectedTypes(Map.of()).stream().skip(index).findFirst();
    }

    private boolean isSpelled(@Nullable Object value) {
        return value == null || connection.dialect().values().parameter(value) instanceof String;
    }

    private List<String> expectedTypes(Map<Integer, String> casts) {
        if (schemaVersion != connection.schemaVersion()) {
            expected.clear();
            schemaVersion = connection.schemaVersion();
        }
        // The server would run every statement after the first.
        return text.statements().size() > 1
                ? List.of()
                : expected.computeIfAbsent(casts, key -> askServer(placeholders.withCasts(key)));
    }

    /** The block keeps a statement whose types cannot be told from aborting the transaction. */
    private List<String> askServer(String sql) {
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
                        END\
                        """.formatted(PostgresDialect.literal("PREPARE arrowsmith_probe AS " + sql))));
        // A cast to a domain or to a length would cut text in silence.
        String types = """
            SELECT (SELECT format_type(type, -1) FROM %s)
            FROM unnest(current_setting('arrowsmith.parameter_types')::regtype[])
            WITH ORDINALITY AS expected(id, position) ORDER BY position\
            """.formatted(PostgresValues.beneathDomains("expected.id", "-1"));
        return connection.rows(types).stream().map(row -> row.text(0)).toList();
    }
}
