package dev.arrowsmith.adbc.internal.duckdb;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.adbc.internal.driver.DriverError;
import dev.arrowsmith.adbc.internal.engine.Parameters;
import dev.arrowsmith.adbc.internal.engine.Plan;
import dev.arrowsmith.adbc.internal.engine.Result;
import dev.arrowsmith.adbc.internal.engine.Runner;
import dev.arrowsmith.adbc.internal.sql.Placeholders;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import dev.arrowsmith.adbc.internal.sql.SqlType;
import dev.arrowsmith.internal.schema.Field;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a statement on DuckDB, which computes lazily, has two types of instant, and hides some types from Arrow. */
final class DuckDbPlan extends Plan {
    /** DuckDB compares neither type of instant with the other, and only binding tells which a parameter meets. */
    private enum Instants {
        NANOSECONDS,
        MICROSECONDS,
        /** For a statement that has both. */
        TEXT
    }

    private static final Set<String> STATUS_COLUMNS = Set.of("Count", "Success");

    private final DuckDbDialect duckDb;
    private final boolean single;

    /** The forms that did not bind last time, and so are tried last. */
    private final Set<Instants> unbound = EnumSet.noneOf(Instants.class);

    /** The result's own types if Arrow may hide one, or else empty. */
    private List<SqlType.Member> resultTypes = List.of();

    private long schemaVersion = -1;

    DuckDbPlan(DuckDbDialect dialect, SqlText text, boolean single, Runner runner) {
        super(dialect, text, runner);
        this.duckDb = dialect;
        this.single = single;
    }

    static boolean concernsNanoseconds(ArrowException failure) {
        // The candidates that follow the first line may name the type too.
        String line = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
        return line.startsWith("Binder Error") && line.contains("TIMESTAMPTZ_NS");
    }

    @Override
    public Result query(List<@Nullable Object> parameters) {
        long version = dialect.connection.schemaVersion();
        if (schemaVersion >= 0 && schemaVersion != version) {
            runner.discard();
        }
        List<SqlType.Member> types = schemaVersion == version ? resultTypes : describe(parameters);
        Result result = bind(parameters, row -> runner.query(sql(), row));
        resultTypes = types;
        schemaVersion = version;
        result.relabel(DuckDbTypes.revealMembers(result.field(), types));
        return result;
    }

    @Override
    public long update(List<@Nullable Object> parameters) {
        Result result = bind(parameters, row -> runner.query(sql(), row));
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
        if (!single
                || !text.isQuery()
                || !runner.statementFor(sql())
                        .expectedSchema()
                        .map(DuckDbTypes::mayHideType)
                        .orElse(true)) {
            return List.of();
        }
        duckDb.tolerateBinderErrors();
        try {
            Result description =
                    bind(parameters, row -> Runner.once(dialect.connection).query("DESCRIBE " + sql(), row));
            return DuckDbTypes.columns(description.rows(row -> true, Integer.MAX_VALUE));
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
            return run.apply(Parameters.export(parameters, dialect));
        }
        duckDb.tolerateBinderErrors();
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
            return Parameters.export(parameters, dialect);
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
        return Parameters.export(sent, dialect, /* microInstants= */ true);
    }
}
