package dev.arrowsmith.jdbc;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowRow;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.jdbc.Executions.Parameter;
import dev.arrowsmith.jdbc.SqlType.Kind;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Matches a stream's columns with a table's, and inserts its rows. */
final class Insert {
    private Insert() {}

    static long run(Dialect dialect, TableName table, ArrowStream rows) throws SQLException {
        List<TableColumn> columns = match(rows.field(), dialect.columnsOf(table));
        String sql = "INSERT INTO " + table.sql()
                + columns.stream()
                        .map(column -> dialect.quote(column.name()))
                        .collect(Collectors.joining(", ", " (", ")"))
                + " VALUES (" + String.join(", ", Collections.nCopies(columns.size(), "?")) + ")";
        List<Parameter> parameters = columns.stream()
                .map(column -> new Parameter(column.type(), column.nullable()))
                .toList();
        try (PreparedStatement statement = dialect.connection().prepareStatement(sql)) {
            return new Executions(dialect, statement, parameters, () -> dialect.requireUnseen(sql)).run(rows);
        }
    }

    /** Returns the table's column for each of the stream's. */
    private static List<TableColumn> match(ArrowField schema, List<TableColumn> table) {
        if (!schema.format().equals("+s") || schema.children().isEmpty()) {
            throw new ArrowException(Code.TYPE, "The stream has no columns. A table takes record batches");
        }
        ArrowRow positions = positionsByName(table);
        Map<TableColumn, String> sources = new HashMap<>();
        List<TableColumn> matched = new ArrayList<>();
        for (ArrowField field : schema.children()) {
            TableColumn column = table.get((Integer) requireNonNull(positions.get(field.name())));
            String rival = sources.put(column, field.name());
            if (rival != null) {
                throw refuse(field, "it and '" + rival + "' both match the table's '" + column.name() + "'");
            }
            if (column.type().kind() == Kind.UNKNOWN) {
                throw refuse(
                        field,
                        "the table's column has the type " + column.type().name() + ", which may change a value"
                                + " unseen. Use Jdbc.write, with an INSERT that casts its parameter");
            }
            matched.add(column);
        }
        return matched;
    }

    /** A row finds a name as an import does. */
    private static ArrowRow positionsByName(List<TableColumn> table) {
        List<ArrowField> names = table.stream()
                .map(column -> ArrowField.of(column.name(), int.class))
                .toList();
        return ArrowRow.of(
                ArrowField.struct("", names),
                IntStream.range(0, names.size()).boxed().toArray());
    }

    private static ArrowException refuse(ArrowField field, String problem) {
        return new ArrowException(Code.TYPE, field.name(), -1, problem);
    }
}
