package dev.arrowsmith.adbc.internal.duckdb;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.adbc.internal.batch.Row;
import dev.arrowsmith.adbc.internal.driver.DriverError;
import dev.arrowsmith.adbc.internal.session.Command;
import dev.arrowsmith.adbc.internal.session.Connection;
import dev.arrowsmith.adbc.internal.session.Parameters;
import dev.arrowsmith.adbc.internal.session.Result;
import dev.arrowsmith.adbc.internal.sql.Placeholders;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import dev.arrowsmith.adbc.internal.sql.SqlType;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.Field;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a statement on DuckDB, which computes lazily, has two types of instant, and hides some types from Arrow. */
final class DuckDbCommand extends Command {
    /** DuckDB compares neither type of instant with the other, and only binding tells which a parameter meets. */
    private enum Instants {
        NANOSECONDS,
        MICROSECONDS,
        /** For a statement that has both. */
        TEXT
    }

    private static final Pattern NUMBERED_NAME = Pattern.compile("(.+)_\\d++", Pattern.DOTALL);
    private static final Set<String> STATUS_COLUMNS = Set.of("Count", "Success");

    private final DuckDbDialect dialect;
    private final boolean attaches;

    /** The forms that did not bind last time, and so are tried last. */
    private final Set<Instants> unbound = EnumSet.noneOf(Instants.class);

    /** Whether the last result needed a description. */
    private @Nullable Boolean lastWasDoubtful;

    private List<Row> columns = List.of();
    private long schemaVersion = -1;

    DuckDbCommand(Connection connection, SqlText text, DuckDbDialect dialect) {
        super(connection, text);
        this.dialect = dialect;
        this.attaches = WrittenFiles.areChangedBy(text);
    }

    static boolean concernsNanoseconds(ArrowException failure) {
        // The candidates that follow the first line may name the type too.
        String line = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
        return line.startsWith("Binder Error") && line.contains("TIMESTAMPTZ_NS");
    }

    @Override
    protected Result query(List<@Nullable Object> parameters) {
        if (!attaches) {
            return revealed(parameters);
        }
        return WrittenFiles.change(connection, text, () -> {
            Result result = revealed(parameters);
            result.fetchAll();
            return result;
        });
    }

    private Result revealed(List<@Nullable Object> parameters) {
        dialect.exportLosslessly(connection, /* lossless= */ false);
        boolean describable = single && text.isQuery();
        if (!describable) {
            // A prepared statement keeps its first schema, whatever has become of its table.
            statement.discard();
        }
        boolean doubtful = (describable && lastWasDoubtful != null) ? lastWasDoubtful : expectsDoubt();
        List<SqlType.Member> types = doubtful && describable ? describe(parameters) : List.of();
        requireOwnNames(types.stream().map(SqlType.Member::name).toList());
        boolean lossless = doubtful && types.isEmpty();
        dialect.exportLosslessly(connection, lossless);
        Result result = bind(parameters, row -> start(text.sql(), row));
        lastWasDoubtful = lossless || isDoubtful(result.field());
        if (describable && !doubtful && lastWasDoubtful) {
            // A type has changed since the last run.
            result.close();
            return revealed(parameters);
        }
        Field field = result.field();
        result.relabel(lossless ? DuckDbTypes.fromLossless(field) : DuckDbTypes.revealMembers(field, types));
        return result;
    }

    /** DuckDB does not tell a parameter's type, so the columns of the tables in the SQL decide. */
    @Override
    protected boolean meetsText(int parameter) {
        if (schemaVersion != connection.schemaVersion()) {
            String sql = "SELECT table_name, column_name, column_index - 1, data_type FROM duckdb_columns() WHERE NOT"
                    + " internal";
            columns = connection.rows(sql).stream()
                    .filter(row -> text.mentions(row.text(0)))
                    .toList();
            schemaVersion = connection.schemaVersion();
        }
        return columns.stream().noneMatch(row -> row.text(3).contains("USMALLINT"))
                || columns.stream()
                        .anyMatch(row -> row.text(3).equals("VARCHAR")
                                && text.placeholders().meets(parameter, row.text(1), (int) row.number(2)));
    }

    private boolean expectsDoubt() {
        statement.prepare(text.sql());
        try {
            return isDoubtful(statement.expectedSchema(text.sql()));
        } catch (ArrowException unknown) {
            return true;
        }
    }

    private boolean isDoubtful(Field result) {
        return DuckDbTypes.mayHideType(result)
                || !numberedTwins(result.fields().stream().map(Field::name).toList())
                        .isEmpty();
    }

    /** Returns the names such as {@code A_1} beside an {@code a}, which DuckDB makes of an {@code A} in a subquery or file. */
    private List<String> numberedTwins(List<String> names) {
        return names.stream()
                .filter(name -> {
                    Matcher parts = NUMBERED_NAME.matcher(name);
                    String stem = parts.matches() ? parts.group(1) : name;
                    return !names.contains(stem)
                            && names.stream().anyMatch(stem::equalsIgnoreCase)
                            && !text.mentions(name);
                })
                .toList();
    }

    private void requireOwnNames(List<String> names) {
        for (String name : numberedTwins(names)) {
            if (connection
                    .rows("SELECT 1 FROM duckdb_columns() WHERE column_name = " + SqlText.literal(name))
                    .isEmpty()) {
                String problem = "DuckDB gives such a name to a column that differs from another in case alone, and"
                        + " the other would be read in its place. Select it by this name, with AS and the one that you"
                        + " want";
                throw Failures.at(Code.TYPE, name, problem);
            }
        }
    }

    @Override
    protected long execute(List<@Nullable Object> parameters) {
        return attaches ? WrittenFiles.change(connection, text, () -> drained(parameters)) : drained(parameters);
    }

    private long drained(List<@Nullable Object> parameters) {
        dialect.exportLosslessly(connection, /* lossless= */ false);
        Result result = bind(parameters, row -> start(text.sql(), row));
        if (single && (text.changesRows() || (!text.isQuery() && isStatus(result.field())))) {
            // The work is committed, so a cancel must not report it as undone.
            result.ignoreCancels();
        }
        long rows = result.drain();
        // With no RETURNING, the result is one row with the count, and the driver reports a count of 0 as unknown.
        return text.returnsRows() ? rows : Math.max(result.driverCount(), 0);
    }

    /** Whether this is the result of a statement such as {@code CREATE} or {@code COPY}, which is never lazy. */
    private static boolean isStatus(Field result) {
        return result.fields().size() == 1
                && STATUS_COLUMNS.contains(result.fields().getFirst().name());
    }

    private List<SqlType.Member> describe(List<@Nullable Object> parameters) {

        dialect.tolerateBinderErrors(connection);
        try {
            Result description = bind(parameters, row -> connection.query("DESCRIBE " + text.sql(), row));
            return DuckDbTypes.columns(description.rows());
        } catch (ArrowException e) {
            // Either the query has no description, as a PIVOT may not, or it is about to fail in its own words.
            return List.of();
        }
    }

    private Result bind(List<@Nullable Object> parameters, Function<@Nullable ArrowData, Result> run) {
        List<Object> instants = parameters.stream()
                .flatMap(Parameters::present)
                .filter(Instant.class::isInstance)
                .toList();
        if (instants.isEmpty()) {
            return run.apply(export(parameters));
        }
        dialect.tolerateBinderErrors(connection);
        ArrowException first = null;
        for (Instants form : formsOf(instants)) {
            try {
                Result result = run.apply(export(parameters, form));
                unbound.remove(form);
                return result;
            } catch (ArrowException e) {
                if (!concernsNanoseconds(e) && (first == null || !DriverError.says(e, "Binder Error"))) {
                    throw first != null && e.code() == Code.VALUE && form == Instants.TEXT ? first : e;
                }
                unbound.add(form);
                first = first == null ? e : first;
            }
        }
        throw requireNonNull(first);
    }

    /** Microseconds come first where they are exact, since nanoseconds narrow the years of a column that they meet. */
    private List<Instants> formsOf(List<Object> instants) {
        boolean whole = instants.stream().allMatch(instant -> ((Instant) instant).get(NANO_OF_SECOND) % 1000 == 0);
        Stream<Instants> forms = whole
                ? Stream.of(Instants.MICROSECONDS, Instants.NANOSECONDS, Instants.TEXT)
                : Stream.of(Instants.values());
        return forms.sorted(comparing(unbound::contains)).toList();
    }

    private @Nullable ArrowData export(List<@Nullable Object> parameters, Instants form) {
        if (form == Instants.NANOSECONDS) {
            return export(parameters);
        }
        Placeholders placeholders = text.placeholders();
        List<@Nullable Object> sent = new ArrayList<>();
        for (Object parameter : parameters) {
            int index = sent.size();
            RoundingMode rounding =
                    form == Instants.MICROSECONDS ? placeholders.harmlessRounding(index) : RoundingMode.UNNECESSARY;
            sent.add(Parameters.map(parameter, value -> {
                Object fitted = value instanceof Instant ? Parameters.inMicroseconds(value, index, rounding) : value;
                return form == Instants.TEXT && value instanceof Instant ? fitted.toString() : fitted;
            }));
        }
        return Parameters.export(sent, dialect.values(), /* microInstants= */ true);
    }
}
