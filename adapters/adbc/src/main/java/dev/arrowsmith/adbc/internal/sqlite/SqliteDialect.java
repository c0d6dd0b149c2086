package dev.arrowsmith.adbc.internal.sqlite;

import static java.util.regex.Pattern.CASE_INSENSITIVE;
import static java.util.stream.Collectors.joining;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.adbc.internal.batch.Cells;
import dev.arrowsmith.adbc.internal.batch.Check;
import dev.arrowsmith.adbc.internal.batch.Rule;
import dev.arrowsmith.adbc.internal.driver.DriverError;
import dev.arrowsmith.adbc.internal.driver.Statement;
import dev.arrowsmith.adbc.internal.engine.Comparison;
import dev.arrowsmith.adbc.internal.engine.Connection;
import dev.arrowsmith.adbc.internal.engine.Dialect;
import dev.arrowsmith.adbc.internal.engine.Plan;
import dev.arrowsmith.adbc.internal.engine.Runner;
import dev.arrowsmith.adbc.internal.sql.Move;
import dev.arrowsmith.adbc.internal.sql.QualifiedName;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import dev.arrowsmith.adbc.internal.sql.SqlType;
import dev.arrowsmith.adbc.internal.sql.Table;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SQLite, which has five types. Everything else is stored as text, in the forms that import reads. */
public final class SqliteDialect extends Dialect {
    private static final Pattern NUMBERED_PLACEHOLDER = Pattern.compile("(?<![\\p{L}\\w$])\\$(\\d++)(?![\\p{L}\\w])");
    private static final Pattern ANY = Pattern.compile("=\\s*+ANY\\s*+\\(\\s*+(\\?\\d*+)\\s*+\\)", CASE_INSENSITIVE);
    private static final String NAN = "found NaN, which SQLite would store as null";

    // A column's affinity, which decides how it converts what it is given.
    private static final SqlType NUMERIC = SqlType.scalar("NUMERIC");
    private static final SqlType REAL = SqlType.scalar("REAL");
    private static final SqlType TEXT = SqlType.scalar("TEXT");
    private static final SqlType BLOB = SqlType.scalar("BLOB");

    public SqliteDialect(Connection connection) {
        super(connection, "SQLite");
    }

    @Override
    public SqlText.Syntax syntax() {
        return SqlText.Syntax.SQLITE;
    }

    /** SQLite takes {@code $2} for a name, which it numbers as it comes, and has JSON in place of arrays. */
    @Override
    public Plan plan(SqlText text, boolean single, Runner runner) {
        if (!single) {
            throw new IllegalArgumentException(
                    "The SQL has " + text.statements().size()
                            + " statements, and SQLite's driver would run only the first. Give each a call of its own");
        }
        SqlText own = text.replace(NUMBERED_PLACEHOLDER, found -> "?" + found.group(1))
                .replace(ANY, found -> " IN (SELECT +value FROM json_each(" + found.group(1) + "))");
        return new Plan(this, own, runner);
    }

    /** The driver's own text for a date overflows outside the years 1901 to 2038. */
    @Override
    public Object parameter(Object value) {
        return switch (value) {
            case List<?> list -> list.stream().map(this::json).collect(joining(",", "[", "]"));
            case Instant time -> spell(LocalDateTime.ofInstant(time, ZoneOffset.UTC));
            case LocalDate _, LocalDateTime _, Duration _ -> spell(value);
            default -> super.parameter(value);
        };
    }

    private String json(@Nullable Object element) {
        return switch (element == null ? null : parameter(element)) {
            case null -> "null";
            case String text ->
                text.chars()
                        .mapToObj(
                                c -> c < ' ' || c == '"' || c == '\\' ? "\\u%04x".formatted(c) : Character.toString(c))
                        .collect(joining("", "\"", "\""));
            case byte[] _ -> throw new IllegalArgumentException("SQLite takes a list as JSON, which holds no bytes");
            case Number number
            when Double.isNaN(number.doubleValue()) -> throw new ArrowException(Code.VALUE, "A list parameter: " + NAN);
            case Float number -> Double.toString(number);
            case Object other -> other.toString();
        };
    }

    @Override
    public Rule writing(Field parent, Field column) {
        Field values = column.decoded("");
        SqlType type = typeOf(column).orElse(null);
        if (type == null) {
            return Rule.keep(column);
        }
        if (type.equals(TEXT)) {
            boolean bindable =
                    values.format().equalsIgnoreCase("u") && column.type().family() != Family.RUN_END;
            return bindable ? Rule.keep(column) : Rule.convert(column, "U", this::parameter);
        }
        if (type.equals(BLOB) && !column.format().equalsIgnoreCase("z")) {
            return Rule.convert(column, "z", bytes -> bytes);
        }
        return Rule.keep(column)
                .checking(
                        switch (column.format()) {
                            case "f" -> Check.ofBits(bits -> Float.isNaN(Float.intBitsToFloat((int) bits)), NAN);
                            case "g" -> Check.ofBits(bits -> Double.isNaN(Double.longBitsToDouble(bits)), NAN);
                            default -> null;
                        });
    }

    /** An instant is stored in UTC with no offset, as SQLite's own functions have it. */
    @Override
    public Rule reading(Field parent, Field column) {
        return Rule.keep(
                column.type().family() == Family.TEXT
                        ? column.withMetadata(column.rawMetadata().with("arrowsmith.zone", "UTC"))
                        : column);
    }

    @Override
    public QualifiedName placeOfNew(QualifiedName table) {
        if (schemaOf(table) == null && isTemporary(table)) {
            throw hiddenByTemporary(table);
        }
        return table;
    }

    @Override
    public void target(Statement ingest, QualifiedName table) {
        String schema = schemaOf(table);
        if (schema != null) {
            ingest.setOption("adbc.ingest.target_catalog", schema);
        }
    }

    @Override
    public Optional<Table> describe(QualifiedName table) {
        String schema = schemaOf(table);
        String name = SqlText.literal(table.table());
        List<SqlType.Member> columns = connection
                .rows("SELECT name, upper(type) FROM pragma_table_info(%s%s)"
                        .formatted(name, schema == null ? "" : ", " + SqlText.literal(schema)))
                .stream()
                .map(row -> new SqlType.Member(row.text(0), affinity(row.text(1))))
                .toList();
        if (columns.isEmpty()) {
            throw new DriverError("no such table: " + table, null, 0).toException();
        }
        // Without a schema, the driver appends to the main database, wherever a query would look.
        boolean found = schema != null || (has("main", table) && !isTemporary(table));
        return Optional.of(new Table(table, columns, found ? table : null));
    }

    @Override
    public Optional<SqlType> typeOf(Field column) {
        Field values = column.decoded("");
        return Optional.ofNullable(
                switch (values.type().family()) {
                    case BOOLEAN, INTEGER -> NUMERIC;
                    case FLOAT -> REAL;
                    case TEXT, DECIMAL, DATE, TIME, TIMESTAMP, DURATION -> TEXT;
                    case BINARY -> Cells.isUuid(values) ? TEXT : BLOB;
                    default -> null;
                });
    }

    @Override
    public boolean fitsAsItIs(Field column, SqlType target) {
        return compare("", typeOf(column).orElse(BLOB), target) == null;
    }

    /** An insert converts by itself, but an upsert compares keys first. The sign takes the staged affinity away. */
    @Override
    public String stored(Move move) {
        String value = move.value();
        if (move.from().equals(TEXT) && move.to().isNumber()) {
            return "CASE WHEN %1$s = %2$s THEN %1$s ELSE %2$s END".formatted(SqlText.cast(value, "NUMERIC"), value);
        }
        return move.from().isNumber() && move.to().equals(TEXT) ? Comparison.text(value) : "+" + value;
    }

    @Override
    public @Nullable Comparison compare(String value, SqlType from, SqlType to) {
        String kept = SqlText.cast(value, to.sql());
        if (from.equals(TEXT) && to.isNumber()) {
            // The first condition holds only for text that is a number. Other text is stored as it is.
            String respelled = "%1$s = %2$s AND %3$s <> %2$s"
                    .formatted(SqlText.cast(value, "NUMERIC"), value, Comparison.text(kept));
            return new Comparison(kept, respelled, Comparison::sameNumber);
        }
        boolean rounds = (from.equals(NUMERIC) && to.equals(REAL)) || (from.equals(REAL) && to.equals(TEXT));
        return rounds ? Comparison.strict(kept, SqlText.cast(kept, "REAL") + " <> " + value) : null;
    }

    private static SqlType affinity(String declared) {
        if (declared.contains("INT")) {
            return NUMERIC;
        }
        if (Stream.of("CHAR", "CLOB", "TEXT").anyMatch(declared::contains)) {
            return TEXT;
        }
        if (declared.isEmpty() || declared.contains("BLOB")) {
            return BLOB;
        }
        return Stream.of("REAL", "FLOA", "DOUB").anyMatch(declared::contains) ? REAL : NUMERIC;
    }

    private boolean isTemporary(QualifiedName table) {
        return has("temp", table);
    }

    private boolean has(String schema, QualifiedName table) {
        return !connection
                .rows("SELECT 1 FROM pragma_table_info(%s, '%s')".formatted(SqlText.literal(table.table()), schema))
                .isEmpty();
    }

    private static @Nullable String schemaOf(QualifiedName table) {
        if (table.catalog() != null) {
            throw new IllegalArgumentException(
                    "SQLite has no catalogs, so " + table + " has a part too many. Its schema is an attached database");
        }
        return table.schema();
    }
}
