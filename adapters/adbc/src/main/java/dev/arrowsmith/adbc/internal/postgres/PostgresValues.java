package dev.arrowsmith.adbc.internal.postgres;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.adbc.internal.batch.CellValues;
import dev.arrowsmith.adbc.internal.batch.ColumnCheck;
import dev.arrowsmith.adbc.internal.batch.ColumnRule;
import dev.arrowsmith.adbc.internal.batch.ValueRules;
import dev.arrowsmith.adbc.internal.sql.SqlType;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL's types, and how Arrow's get there and back. What version 0.11 of its driver cannot send, or would change,
 * is sent as text and cast on the server.
 */
final class PostgresValues extends ValueRules {
    // The driver shifts the two infinities to the Unix epoch as any other value, which wraps both round to below these.
    private static final long LAST_INFINITE_DAY = Integer.MIN_VALUE + 10_957L;
    private static final long LAST_INFINITE_MICROSECOND = Long.MIN_VALUE + 946_684_800_000_000L;
    private static final String INFINITY = "the value is what PostgreSQL stores for infinity, which is no date or time";

    /** The driver commits the open transaction when a parameter has a time zone. */
    @Override
    public Object parameter(Object value) {
        return value instanceof Instant || value instanceof List<?> ? text(value) : super.parameter(value);
    }

    @Override
    public ColumnRule reading(Field parent, Field column) {
        return ColumnRule.keep(column).checking(finite(column));
    }

    static SqlType parse(String sql) {
        return sql.endsWith("[]") ? SqlType.list(sql, parse(sql.substring(0, sql.length() - 2))) : SqlType.scalar(sql);
    }

    /** Returns a table of one row: the {@code type} and {@code modifier} beneath the domains of a type or its element. */
    static String beneathDomains(String oid, String modifier) {
        return """
            (WITH RECURSIVE down(type, modifier, depth) AS (
               SELECT %s::oid, %s, 0
               UNION ALL
               SELECT CASE d.oid WHEN t.oid THEN base.oid ELSE base.typarray END, d.typtypmod, depth + 1
               FROM down JOIN pg_type t ON t.oid = type
               JOIN pg_type d ON d.oid = CASE t.typtype WHEN 'd' THEN t.oid ELSE t.typelem END AND d.typtype = 'd'
               JOIN pg_type base ON base.oid = d.typbasetype)
             SELECT * FROM down WHERE type <> 0 ORDER BY depth DESC LIMIT 1) AS plain\
            """.formatted(oid, modifier);
    }

    /** Returns the type that holds a column, if there is one. */
    static Optional<SqlType> of(Field column) {
        Field values = column.decoded("");
        DataType type = values.type();
        if (type.family() == Family.LIST) {
            return of(values.fields().getFirst())
                    .filter(element -> element.kind() != SqlType.Kind.LIST)
                    .map(element -> SqlType.list(element.sql() + "[]", element));
        }
        String name = switch (type.family()) {
            case BOOLEAN -> "boolean";
            case INTEGER ->
                switch (values.format()) {
                    case "c", "s" -> "smallint";
                    case "i", "C", "S" -> "integer";
                    case "l", "I" -> "bigint";
                    default -> "numeric(20,0)";
                };
            case FLOAT -> type.width() == Double.BYTES ? "double precision" : "real";
            case DECIMAL ->
                "numeric(%s,%s)"
                        .formatted(type.decimal().precision(), type.decimal().scale());
            case NULL, TEXT -> "text";
            case BINARY -> CellValues.isUuid(values) ? "uuid" : "bytea";
            case DATE -> "date";
            case TIME -> "time without time zone";
            case TIMESTAMP -> "timestamp " + (type.clock().zone().isEmpty() ? "without" : "with") + " time zone";
            case DURATION -> "interval";
            default -> null;
        };
        return Optional.ofNullable(name).map(SqlType::scalar);
    }

    /** Returns the type of a parameter that is not text, or of its elements. */
    static Optional<String> of(Object value) {
        return Optional.ofNullable(
                switch (value) {
                    case Boolean _ -> "boolean";
                    case Byte _, Short _ -> "smallint";
                    case Integer _ -> "integer";
                    case Long _ -> "bigint";
                    case Float _ -> "real";
                    case Double _ -> "double precision";
                    case BigDecimal _ -> "numeric";
                    case byte[] _ -> "bytea";
                    case UUID _ -> "uuid";
                    case LocalDate _ -> "date";
                    case LocalTime _ -> "time";
                    case LocalDateTime _ -> "timestamp";
                    case Instant _ -> "timestamptz";
                    case Duration _ -> "interval";
                    default -> null;
                });
    }

    /** Whether a column is sent as text that the server must cast. The driver writes the decimal 1.50 as 150. */
    static boolean isSpelled(Field column) {
        Field values = column.decoded("");
        boolean bindable = switch (values.type().family()) {
            case NULL, TEXT -> true;
            case BINARY -> !CellValues.isUuid(values);
            case DECIMAL, TIME, LIST -> false;
            default -> values.equals(column) && !Set.of("L", "e", "tdm").contains(column.format());
        };
        return !bindable && of(column).isPresent();
    }

    @Override
    public ColumnRule writing(Field parent, Field column) {
        ColumnCheck check = column.format().equals("tdD") || column.format().startsWith("tsu")
                ? finite(column)
                : ColumnCheck.wholeMicroseconds(column, "PostgreSQL");
        Field values = column.decoded("");
        if (isSpelled(column)
                || values.type().family() == Family.NULL
                || (values.type().family() == Family.TEXT && !isPlainText(column))) {
            return ColumnRule.convert(column, "U", PostgresValues::text).checking(check);
        }
        if (values.type().family() == Family.BINARY && !column.format().equals("z")) {
            return ColumnRule.convert(column, "z", bytes -> bytes);
        }
        if (column.type().isUnsigned() && column.dictionary() == null) {
            return ColumnRule.convert(column, column.format().equals("I") ? "l" : "i", number -> number);
        }
        return ColumnRule.keep(column).checking(check);
    }

    /** Refuses the two infinities. */
    static @Nullable ColumnCheck finite(Field column) {
        return switch (column.type().family()) {
            case DATE -> ColumnCheck.ofBits(day -> day <= LAST_INFINITE_DAY, INFINITY);
            case TIMESTAMP -> ColumnCheck.ofBits(ticks -> ticks <= LAST_INFINITE_MICROSECOND, INFINITY);
            default -> null;
        };
    }

    /** Returns the text that the server reads as a value, or as an array. */
    private static String text(Object value) {
        return switch (value) {
            case List<?> list -> list.stream().map(PostgresValues::element).collect(joining(",", "{", "}"));
            case byte[] bytes -> "\\x" + HexFormat.of().formatHex(bytes);
            default -> spell(value);
        };
    }

    private static String element(@Nullable Object value) {
        return value == null ? "NULL" : '"' + text(value).replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
