package dev.arrowsmith.adbc.internal.postgres;

import static dev.arrowsmith.adbc.internal.sql.SqlText.identifier;
import static java.util.stream.Collectors.joining;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.adbc.internal.driver.Statement;
import dev.arrowsmith.adbc.internal.session.Connection;
import dev.arrowsmith.adbc.internal.session.Result;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.Reexport;
import dev.arrowsmith.internal.schema.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The columns of a result, some of which the driver would misread: it takes {@code money} for a {@code bigint} and an
 * {@code oid} for an {@code integer}, and makes an array of several dimensions flat.
 */
final class PostgresColumns {
    /** A value within a column. Its SQL takes the first element of each array. */
    private record Part(int column, String sql, Field field, boolean inRecord, boolean inArray) {}

    private final List<Field> columns;
    private final Map<Integer, String> casts = new HashMap<>();
    private final List<Part> arrays = new ArrayList<>();

    /** Asks the server about a query that has no parameters, without running it. */
    PostgresColumns(Connection connection, SqlText query) {
        columns = describe(connection, query.sql()).fields();
        List<Part> numbers = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            collect(new Part(i, "c" + i, columns.get(i), /* inRecord= */ false, /* inArray= */ false), numbers);
        }
        if (numbers.isEmpty()) {
            return;
        }
        // These widen a true integer, but money stays money and an oid an oid.
        String widened = numbers.stream()
                .map(part -> (isInt(part.field()) ? "coalesce(%s, 0::bigint)" : "%s * 1::float8").formatted(part.sql()))
                .collect(joining(", "));
        List<Field> wide = describe(connection, select(query, widened)).fields();
        for (int i = 0; i < numbers.size(); i++) {
            Part part = numbers.get(i);
            if (wide.get(i).format().equals(part.field().format())) {
                requireOutsideRecord(part, "money or an oid");
                casts.put(part.column(), (isInt(part.field()) ? "bigint" : "numeric") + (part.inArray() ? "[]" : ""));
            }
        }
    }

    static Field describe(Connection connection, String sql) {
        try (Statement statement = connection.statement()) {
            return statement.expectedSchema(sql);
        }
    }

    /** Returns SQL for the query's exact values and then its arrays' dimensions, as a {@code SELECT} if it must be one. */
    String exactQuery(SqlText query, boolean selects) {
        if (casts.isEmpty() && arrays.isEmpty() && !(selects && query.changesRows())) {
            // A last comment or semicolon would not fit into the driver's COPY.
            return query.body();
        }
        List<String> values = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            String value = casts.containsKey(i) ? SqlText.cast("c" + i, casts.get(i)) : "c" + i;
            values.add(value + " AS " + identifier(columns.get(i).name()));
        }
        arrays.forEach(array -> values.add("array_ndims(%s) AS arrowsmith_%s".formatted(array.sql(), values.size())));
        return select(query, String.join(", ", values));
    }

    /** Makes the result of {@link #exactQuery} refuse an array of several dimensions, and hide their number. */
    Result checked(Result result) {
        if (!arrays.isEmpty()) {
            result.relabel(result.field().withChildren(result.field().fields().subList(0, columns.size())));
            result.edit((batch, firstRow, buffers) -> {
                for (int i = 0; i < arrays.size(); i++) {
                    requireOneDimension(batch.child(arrays.get(i).column()), batch.child(columns.size() + i));
                }
                return Reexport.of(batch, IntStream.range(0, columns.size()).toArray());
            });
        }
        return result;
    }

    private static void requireOneDimension(ArrayNode column, ArrayNode dimensions) {
        for (long row = 0; row < dimensions.length(); row++) {
            if (dimensions.isValid(row) && dimensions.integer(row) > 1) {
                String found = "found an array of " + dimensions.integer(row) + " dimensions";
                throw column.error(Code.VALUE, row, found + ", which the driver makes flat. Cast it to text");
            }
        }
    }

    private void collect(Part part, List<Part> numbers) {
        Field field = part.field();
        boolean array = field.format().equals("+l");
        if (isInt(field)
                || field.format().equals("l")
                || "money".equals(field.metadata().get("ADBC:postgresql:typname"))) {
            numbers.add(part);
        } else if (array) {
            if (part.inArray()) {
                requireOutsideRecord(part, "an array, within another,");
            }
            arrays.add(part);
        }
        for (Field child : field.fields()) {
            String sql = "(" + part.sql() + (array ? ")[1]" : ")." + identifier(child.name()));
            collect(new Part(part.column(), sql, child, part.inRecord() || !array, part.inArray() || array), numbers);
        }
    }

    private void requireOutsideRecord(Part part, String what) {
        if (part.inRecord()) {
            String problem = "the driver may misread " + what + " in a composite type. Cast the column to text";
            throw Failures.at(Code.TYPE, columns.get(part.column()).name(), problem);
        }
    }

    private String select(SqlText query, String values) {
        return query.asTable(columns.size()) + "SELECT " + values + " FROM " + SqlText.ROWS;
    }

    private static boolean isInt(Field field) {
        return field.format().equals("i");
    }
}
