package dev.arrowsmith.adbc;

import static dev.arrowsmith.adbc.SqlText.identifier;
import static java.util.stream.Collectors.joining;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** An ingest's rows in a temporary table of DuckDB or PostgreSQL, on their way to their own table. */
final class StagedRows {
    static final String TABLE = "arrowsmith staged rows";

    /** The SQL types that a cast rounds to without an error, alone or as members of another. */
    private static final Pattern ROUNDING_TYPE =
            Pattern.compile("int|numeric|decimal|real|float|double|date|time|bool", Pattern.CASE_INSENSITIVE);

    private static final Map<String, Integer> POSTGRES_INTEGER_BITS =
            Map.of("smallint", 16, "integer", 32, "bigint", 64);

    private final Connection connection;
    private final boolean duckDb;
    private final TextColumns text;
    private final List<ArrowField> columns;

    StagedRows(Connection connection, List<ArrowField> columns) {
        this.connection = connection;
        this.duckDb = connection.engine() == Engine.DUCKDB;
        this.text = new TextColumns(connection.engine());
        this.columns = columns;
    }

    /** A staged column's value in SQL, its type, and the type of the column that it goes to. */
    private record Move(String name, String value, String from, String to) {
        /** Text is left to the database, which parses it by its own rules. */
        boolean mayRound() {
            return !from.equals(to)
                    && !from.contains("VARCHAR")
                    && ROUNDING_TYPE.matcher(from).find()
                    && ROUNDING_TYPE.matcher(to).find();
        }

        /** DuckDB's own cast from a float to a wide decimal adds stray digits. */
        String inserted() {
            boolean floating = from.equals("DOUBLE") || from.equals("FLOAT");
            return floating && to.startsWith("DECIMAL") ? cast(value, "TEXT") : value;
        }
    }

    void moveTo(String table, IngestMode mode) {
        if (mode == IngestMode.REPLACE) {
            connection.execute("DROP TABLE IF EXISTS " + identifier(table));
        }
        if (mode == IngestMode.APPEND) {
            appendTo(table);
        } else {
            String values = columns.stream()
                    .map(column -> value(column) + " AS " + identifier(column.name()))
                    .collect(joining(", "));
            connection.execute(
                    "CREATE TABLE %s AS SELECT %s FROM %s".formatted(identifier(table), values, identifier(TABLE)));
        }
        connection.execute("DROP TABLE " + identifier(TABLE));
    }

    private void appendTo(String table) {
        List<Move> moves = moves(table);
        String names = moves.stream().map(move -> identifier(move.name())).collect(joining(", "));
        String values = moves.stream().map(Move::inserted).collect(joining(", "));
        connection.execute(
                "INSERT INTO %s (%s) SELECT %s FROM %s".formatted(identifier(table), names, values, identifier(TABLE)));
        moves.stream().filter(Move::mayRound).forEach(this::requireExact);
    }

    private List<Move> moves(String table) {
        List<String> staged = types(TABLE);
        List<String> targets = types(table);
        return IntStream.range(0, columns.size())
                .mapToObj(i -> {
                    ArrowField column = columns.get(i);
                    String from = text.restoredType(column).orElse(staged.get(i));
                    return new Move(column.name(), value(column), from, targets.get(i));
                })
                .toList();
    }

    private String value(ArrowField column) {
        String name = identifier(column.name());
        return text.restoredType(column).map(type -> cast(name, type)).orElse(name);
    }

    private void requireExact(Move move) {
        List<String> changed = connection.texts("""
                SELECT concat('row ', n, ': ', CAST(given AS TEXT), ' would be stored as ', CAST(kept AS TEXT)) AS value
                FROM (SELECT row_number() OVER () - 1 AS n, %s AS given, %s AS kept FROM %s) AS numbered
                WHERE %s IS DISTINCT FROM given ORDER BY n LIMIT 1
                """.formatted(
                move.value(), cast(move.inserted(), move.to()), identifier(TABLE), castOrNull("kept", move.from())));
        if (!changed.isEmpty()) {
            throw new ArrowException(
                    Code.VALUE,
                    "Column '%s', %s, since the table has %s there. Round it first, or widen the column"
                            .formatted(move.name(), changed.getFirst(), move.to()));
        }
    }

    /** An integer may be rounded to beyond its own type's range, where a plain cast back to that type would fail. */
    private String castOrNull(String value, String type) {
        if (duckDb) {
            return "TRY_" + cast(value, type);
        }
        Integer bits = POSTGRES_INTEGER_BITS.get(type);
        return bits == null
                ? cast(value, type)
                : "CASE WHEN %1$s >= -(2.0 ^ %2$s) AND %1$s < 2.0 ^ %2$s THEN %3$s END"
                        .formatted(value, bits - 1, cast(value, type));
    }

    /** Returns the SQL type that each column has in a table, with its precision. */
    private List<String> types(String table) {
        return connection.texts(columns.stream()
                .map(column -> duckDb
                        ? "typeof((SELECT t.%s FROM %s AS t LIMIT 0))"
                                .formatted(identifier(column.name()), identifier(table))
                        : postgresType(table, column.name()))
                .collect(joining(", ", "SELECT unnest(ARRAY[", "]) AS value")));
    }

    /** Gives a column's type, or that beneath its domain. It is empty for a missing column, which the insert reports. */
    private static String postgresType(String table, String column) {
        return """
            coalesce((SELECT CASE typtype WHEN 'd' THEN format_type(typbasetype, typtypmod)
                                          ELSE format_type(atttypid, atttypmod) END
                      FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
                      WHERE attrelid = %s::regclass AND attname = %s), '')""".formatted(postgresLiteral(identifier(table)), postgresLiteral(column));
    }

    private static String cast(String value, String type) {
        return "CAST(" + value + " AS " + type + ")";
    }

    /** PostgreSQL's driver binds no parameter to a query. This form is text under any setting of the server. */
    private static String postgresLiteral(String text) {
        return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }
}
