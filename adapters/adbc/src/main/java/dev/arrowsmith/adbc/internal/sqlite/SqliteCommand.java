package dev.arrowsmith.adbc.internal.sqlite;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.adbc.internal.session.Command;
import dev.arrowsmith.adbc.internal.session.Connection;
import dev.arrowsmith.adbc.internal.session.Result;
import dev.arrowsmith.adbc.internal.sql.QualifiedName;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a statement on SQLite. Its driver gives a column the type of its first batch, and converts other values to that
 * or fails on them. Where that batch and the declared types leave a doubt, the query starts again in a safe form.
 */
final class SqliteCommand extends Command {
    private static final int BATCH_ROWS = 1024;

    private final SqliteCatalog catalog;

    SqliteCommand(Connection connection, SqlText text, SqliteCatalog catalog) {
        super(connection, text);
        this.catalog = catalog;
    }

    @Override
    protected long execute(List<@Nullable Object> given) {
        SqliteParameters parameters = new SqliteParameters(connection, text, catalog, given);
        return statement.execute(parameters.sql().sql(), export(parameters.values()));
    }

    @Override
    protected Result query(List<@Nullable Object> given) {
        SqliteParameters parameters = new SqliteParameters(connection, text, catalog, given);
        SqlText sql = parameters.sql();
        if (text.changesRows()) {
            List<SqliteColumn> named = catalog.namedBy(connection, text);
            return fetchedAtomically(() -> run(sql.sql(), parameters), result -> requireExact(result, named));
        }
        List<SqliteColumn> declared = text.isQuery() ? catalog.resultOf(connection, sql) : List.of();
        Result result = run(sql.sql(), parameters);
        Field names = result.field();
        if (declared.size() != names.fields().size()) {
            return result;
        }
        try {
            List<SqliteReading> readings = Collections.nCopies(declared.size(), SqliteReading.AS_IT_IS);
            for (List<SqliteReading> safer = safer(result, readings, declared, parameters);
                    !safer.equals(readings);
                    safer = safer(result, readings, declared, parameters)) {
                readings = safer;
                String again = inSafeForm(sql, result.field(), readings);
                result.close();
                result = run(again, parameters);
                result.skipFirstRow();
            }
            label(result, names, declared);
            return result;
        } catch (Throwable e) {
            result.close();
            throw e;
        }
    }

    @Override
    protected boolean meetsText(int parameter) {
        List<SqliteColumn> columns = catalog.namedBy(connection, text);
        return columns.stream().noneMatch(SqliteColumn::holdsIntegers)
                || columns.stream()
                        .anyMatch(column -> column.is(SqliteColumn.TEXT)
                                && text.placeholders().meets(parameter, column.name(), column.position()));
    }

    private Result run(String sql, SqliteParameters parameters) {
        statement.prepare(sql);
        statement.setOption("adbc.sqlite.query.batch_rows", Integer.toString(BATCH_ROWS));
        return start(sql, export(parameters.values()));
    }

    private List<SqliteReading> safer(
            Result result, List<SqliteReading> readings, List<SqliteColumn> declared, SqliteParameters parameters) {
        List<SqliteReading> safer = new ArrayList<>(readings);
        for (ArrayNode batch : result.peek()) {
            boolean more = batch.length() == BATCH_ROWS;
            for (int i = 0; i < safer.size(); i++) {
                int column = i;
                Supplier<Optional<String>> otherType = () -> otherType(parameters, readings.size(), column);
                safer.set(i, readings.get(i).after(batch.child(i), more, declared.get(i), otherType));
            }
        }
        return safer;
    }

    private Optional<String> otherType(SqliteParameters parameters, int columns, int column) {
        String sql = parameters.sql().asTable(columns)
                + "SELECT typeof(c%1$s) FROM %2$s WHERE typeof(c%1$s) NOT IN ('integer', 'null') LIMIT 1"
                        .formatted(column, SqlText.ROWS);
        return connection
                .query(sql, export(parameters.values()))
                .find(row -> true)
                .map(row -> row.text(0));
    }

    /** The first row only settles the types. */
    private static String inSafeForm(SqlText sql, Field seen, List<SqliteReading> readings) {
        List<String> samples = new ArrayList<>();
        List<String> values = new ArrayList<>();
        for (int i = 0; i < readings.size(); i++) {
            samples.add(readings.get(i).sample(seen.fields().get(i)));
            values.add(readings.get(i).value("c" + i));
        }
        // Without an OFFSET, SQLite computes a value anew at each mention, so a guard could pass one and give another.
        String rows = "(SELECT * FROM " + SqlText.ROWS + " LIMIT -1 OFFSET 0)";
        return sql.asTable(readings.size())
                + "SELECT %s UNION ALL SELECT %s FROM %s"
                        .formatted(String.join(", ", samples), String.join(", ", values), rows);
    }

    /** A change cannot run again, so a value that may have been converted undoes it. */
    private static void requireExact(Result result, List<SqliteColumn> named) {
        List<SqliteColumn> declared = result.field().fields().stream()
                .map(field -> named.stream()
                        .filter(column -> column.name().equalsIgnoreCase(field.name()))
                        .findFirst()
                        .orElse(new SqliteColumn(QualifiedName.of(""), 0, field.name(), "")))
                .toList();
        boolean later = false;
        for (ArrayNode batch : result.peek()) {
            for (int i = 0; i < declared.size(); i++) {
                long row = SqliteReading.firstSuspect(batch.child(i), later, declared.get(i));
                if (row >= 0) {
                    String problem = "the driver may have rounded it. Return a key, and read the value with a query";
                    throw batch.child(i).error(Code.VALUE, row, problem);
                }
            }
            later = true;
        }
        label(result, result.field(), declared);
    }

    private static void label(Result result, Field names, List<SqliteColumn> declared) {
        List<Field> columns = new ArrayList<>();
        for (Field column : result.field().fields()) {
            boolean durations =
                    column.format().equals("l") && declared.get(columns.size()).holdsDurations();
            columns.add((durations ? Field.of("tDn").withNullable(true) : column)
                    .named(names.fields().get(columns.size()).name()));
        }
        result.relabel(names.withChildren(columns));
    }
}
