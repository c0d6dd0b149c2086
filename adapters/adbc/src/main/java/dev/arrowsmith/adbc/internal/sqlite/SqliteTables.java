package dev.arrowsmith.adbc.internal.sqlite;

import static dev.arrowsmith.adbc.internal.sql.SqlText.identifier;
import static dev.arrowsmith.adbc.internal.sqlite.SqliteColumn.BLOB;
import static dev.arrowsmith.adbc.internal.sqlite.SqliteColumn.NUMERIC;
import static dev.arrowsmith.adbc.internal.sqlite.SqliteColumn.REAL;
import static dev.arrowsmith.adbc.internal.sqlite.SqliteColumn.TEXT;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.adbc.internal.batch.Row;
import dev.arrowsmith.adbc.internal.driver.DriverError;
import dev.arrowsmith.adbc.internal.driver.Statement;
import dev.arrowsmith.adbc.internal.ingest.ColumnTransfer;
import dev.arrowsmith.adbc.internal.ingest.Comparison;
import dev.arrowsmith.adbc.internal.ingest.ExistingTable;
import dev.arrowsmith.adbc.internal.ingest.TableRules;
import dev.arrowsmith.adbc.internal.session.Connection;
import dev.arrowsmith.adbc.internal.sql.QualifiedName;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import dev.arrowsmith.adbc.internal.sql.SqlType;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** SQLite's tables, whose columns convert what they are given by their affinity. */
public final class SqliteTables extends TableRules {
    private static final int STRICT_COLUMN = 5;

    public SqliteTables(Connection connection) {
        super(connection);
    }

    /** Decimals and durations go as text to a column that was not made for their numbers. */
    @Override
    public Field admit(QualifiedName table, Field batch, boolean isNew) {
        if (table.catalog() != null) {
            throw new IllegalArgumentException(
                    "SQLite has no catalogs, so " + table + " has a part too many. Its schema is an attached database");
        }
        List<Field> columns = new ArrayList<>(batch.fields());
        List<Family> families = columns.stream()
                .map(column -> column.decoded("").type().family())
                .toList();
        if (isNew || Collections.disjoint(families, Set.of(Family.DECIMAL, Family.DURATION))) {
            return batch;
        }
        ExistingTable existing = describe(table).orElseThrow();
        List<Field> targets = existing.label(batch).fields();
        List<SqliteColumn> declared = SqliteColumn.of(connection, table);
        for (int i = 0; i < columns.size(); i++) {
            String target = targets.get(i).name();
            boolean number = families.get(i) == Family.DURATION
                    ? declared.stream().anyMatch(column -> column.name().equals(target) && column.holdsDurations())
                    : families.get(i) != Family.DECIMAL
                            || existing.typeOf(target).isNumber();
            if (!number) {
                columns.set(
                        i,
                        columns.get(i).withMetadata(columns.get(i).rawMetadata().with(SqliteValues.AS_TEXT, "")));
            }
        }
        return batch.withChildren(columns);
    }

    @Override
    public QualifiedName placeOfNew(QualifiedName table) {
        if (table.schema() == null && has("temp", table)) {
            throw hiddenByTemporary(table);
        }
        return QualifiedName.of(requireNonNullElse(table.schema(), "main"), table.table());
    }

    /** The driver declares only some types, and none that tells a decimal or a duration. */
    @Override
    public boolean create(QualifiedName table, Field batch, boolean replace) {
        List<String> columns = new ArrayList<>();
        for (Field column : batch.fields()) {
            String type = SqliteValues.declaredType(column);
            if (type.isEmpty()) {
                throw Failures.at(Code.TYPE, column.name(), "SQLite has no type for " + FieldText.brief(column));
            }
            columns.add(identifier(column.name()) + " " + type);
        }
        if (replace) {
            requireNoDependants(table);
            connection.execute("DROP TABLE IF EXISTS " + table);
        }
        connection.execute("CREATE TABLE " + table + " (" + String.join(", ", columns) + ")");
        return true;
    }

    /** Dropping a table deletes its rows first, with whatever its foreign keys do then. */
    private void requireNoDependants(QualifiedName table) {
        String schema = requireNonNull(table.schema());
        String sql = """
            SELECT t.name, k.on_delete FROM %s.sqlite_master t, pragma_foreign_key_list(t.name, %s) k, pragma_foreign_keys f
            WHERE f.foreign_keys AND t.type = 'table' AND k."table" = %s COLLATE NOCASE
              AND t.name <> k."table" COLLATE NOCASE AND k.on_delete NOT IN ('NO ACTION', 'RESTRICT')\
            """.formatted(identifier(schema), SqlText.literal(schema), SqlText.literal(table.table()));
        connection.find(sql, row -> true).ifPresent(row -> {
            throw new ArrowException(
                    Code.STATE,
                    "Replacing %s would change the rows of %s, which refer to it ON DELETE %s. Use upsert"
                            .formatted(table, identifier(row.text(0)), row.text(1)));
        });
    }

    @Override
    public void target(Statement ingest, QualifiedName table) {
        if (table.schema() != null) {
            ingest.setOption("adbc.ingest.target_catalog", table.schema());
        }
    }

    @Override
    public Optional<ExistingTable> describe(QualifiedName table) {
        List<SqlType.Member> columns = SqliteColumn.of(connection, table).stream()
                .map(column -> new SqlType.Member(
                        column.name(),
                        column.declared().equals("ANY") && isStrict(table)
                                ? BLOB
                                : SqliteColumn.affinity(column.declared())))
                .toList();
        if (columns.isEmpty()) {
            throw new DriverError("no such table: " + table, null, 0).toException();
        }
        // Without a schema, the driver appends to the main database, wherever a query would look.
        boolean found = table.schema() != null || (has("main", table) && !has("temp", table));
        return Optional.of(new ExistingTable(table, columns, found ? table : null));
    }

    @Override
    public Optional<SqlType> typeOf(Field column) {
        String type = SqliteValues.declaredType(column);
        boolean fraction =
                type.equals("NUMERIC") && column.decoded("").type().decimal().scale() > 0;
        return Optional.of(fraction ? REAL : SqliteColumn.affinity(type));
    }

    @Override
    public boolean fitsAsItIs(Field column, SqlType target) {
        return compare("", typeOf(column).orElse(BLOB), target) == null;
    }

    /** An insert converts by itself, but an upsert compares keys first. The sign takes the staged affinity away. */
    @Override
    public String stored(ColumnTransfer transfer) {
        String value = transfer.value();
        if (transfer.from().equals(TEXT) && transfer.to().isNumber()) {
            return "CASE WHEN %1$s = %2$s THEN %1$s ELSE %2$s END".formatted(SqlText.cast(value, "NUMERIC"), value);
        }
        return transfer.from().isNumber() && transfer.to().equals(TEXT) ? Comparison.text(value) : "+" + value;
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

    private boolean isStrict(QualifiedName table) {
        // A version that lacks this pragma has no strict tables, and gives no row.
        List<Row> tables = connection.rows("PRAGMA table_list(" + SqlText.literal(table.table()) + ")");
        return tables.stream()
                .filter(row -> table.schema() == null || row.text(0).equalsIgnoreCase(table.schema()))
                .min(comparing(row -> !row.text(0).equals("temp")))
                .filter(row -> row.number(STRICT_COLUMN) != 0)
                .isPresent();
    }

    private boolean has(String schema, QualifiedName table) {
        return !SqliteColumn.of(connection, QualifiedName.of(schema, table.table()))
                .isEmpty();
    }
}
