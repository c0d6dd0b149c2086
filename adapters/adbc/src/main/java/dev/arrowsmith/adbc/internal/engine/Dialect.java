package dev.arrowsmith.adbc.internal.engine;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.adbc.internal.batch.Row;
import dev.arrowsmith.adbc.internal.batch.Rule;
import dev.arrowsmith.adbc.internal.driver.Statement;
import dev.arrowsmith.adbc.internal.sql.Move;
import dev.arrowsmith.adbc.internal.sql.QualifiedName;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import dev.arrowsmith.adbc.internal.sql.SqlType;
import dev.arrowsmith.adbc.internal.sql.Table;
import dev.arrowsmith.internal.schema.Field;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What is peculiar to one database and its driver, for one connection. This class serves any driver, by the ADBC
 * specification alone.
 */
public class Dialect {
    /** One length for every unit, so that equal times have equal text and the order is kept. */
    private static final DateTimeFormatter TIMESTAMP =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSS", Locale.ROOT);

    /** Beyond this scale, a decimal's text has an exponent and not its zeros. */
    private static final int PLAIN_SCALE = 76;

    public final Connection connection;
    private final String driverName;

    public Dialect(Connection connection, String driverName) {
        this.connection = connection;
        this.driverName = driverName;
    }

    public final String driverName() {
        return driverName;
    }

    // Statements

    public SqlText.Syntax syntax() {
        return SqlText.Syntax.STANDARD;
    }

    public Plan plan(SqlText text, boolean single, Runner runner) {
        return new Plan(this, text, runner);
    }

    /** Whether a statement that failed, or whose result was closed early, holds no lock and can run again. */
    public boolean reusesUnfinishedStatements() {
        return false;
    }

    /** Returns a driver's failure, with its cure if one is known. */
    public ArrowException explain(ArrowException failure) {
        return failure;
    }

    /** Fails if the engine has aborted a transaction whose commit would report success. */
    public void beforeCommit() {}

    /** Releases the statements that this dialect keeps. */
    public void close() {}

    // Values

    public boolean bindsUntypedNulls() {
        return false;
    }

    /** Returns a parameter in a type that the driver binds correctly. */
    public Object parameter(Object value) {
        return switch (value) {
            case Enum<?> _, UUID _, BigDecimal _, LocalTime _ -> spell(value);
            default -> value;
        };
    }

    /** Returns what happens to a column that is sent to the driver. */
    public Rule writing(Field parent, Field column) {
        return Rule.keep(column);
    }

    /** Returns what happens to a column of a user's result. */
    public Rule reading(Field parent, Field column) {
        return Rule.keep(column);
    }

    /** Returns a scalar's text, which import reads back as the same value. */
    public static String spell(Object value) {
        return switch (value) {
            case Enum<?> constant -> constant.name();
            case BigDecimal number when Math.abs((long) number.scale()) <= PLAIN_SCALE -> number.toPlainString();
            case LocalDateTime time -> TIMESTAMP.format(time);
            default -> value.toString();
        };
    }

    // Tables

    /** Refuses the columns that the database would change as it ingests them. */
    public void checkColumns(Field batch) {}

    /** Returns the full name of a table that is to be made. */
    public QualifiedName placeOfNew(QualifiedName table) {
        return table;
    }

    /** Tells an ingest the schema and catalog of its table. */
    public void target(Statement ingest, QualifiedName table) {
        if (table.catalog() != null) {
            ingest.setOption("adbc.ingest.target_catalog", table.catalog());
        }
        if (table.schema() != null) {
            ingest.setOption("adbc.ingest.target_db_schema", table.schema());
        }
    }

    /** Returns a table that must exist, or nothing if the database's SQL is not known. */
    public Optional<Table> describe(QualifiedName table) {
        return Optional.empty();
    }

    /** Returns the type of an ingested column, where that is known without asking. */
    public Optional<SqlType> typeOf(Field column) {
        return Optional.empty();
    }

    /** Returns the type that a column must be cast back to, if it is sent as text. */
    public Optional<SqlType> restoredType(Field column) {
        return Optional.empty();
    }

    /** Whether the driver's own append stores every value of a column exactly. */
    public boolean fitsAsItIs(Field column, SqlType target) {
        return false;
    }

    /** Returns the SQL for what a move stores. */
    public String stored(Move move) {
        return move.from().sql().equals(move.to().sql())
                ? move.value()
                : SqlText.cast(move.spelledOut(), move.to().sql());
    }

    /** Returns how to find the values that change as they are stored, or null if none can. */
    public @Nullable Comparison compare(String value, SqlType from, SqlType to) {
        return Comparison.ofCast(value, from, to, this);
    }

    /** Returns a cast that gives null where it fails, if the database has one. */
    public String castOrNull(String value, SqlType type) {
        return SqlText.cast(value, type.sql());
    }

    /** Does what {@link #castOrNull} does, for a value that came from that type and may have been rounded out of it. */
    public String castBackOrNull(String value, SqlType type) {
        return castOrNull(value, type);
    }

    /** Returns the first row that passes a test, of a query of a row's number and two texts whose casts may fail. */
    public Optional<Row> findSuspect(String sql, Predicate<Row> test) {
        return connection.find(sql, test);
    }

    /** Prepares staged rows for an upsert's joins. */
    public void beforeJoining(QualifiedName staged) {}

    /** Appends a feed in one statement and returns true, if it has one row and that is possible. */
    public boolean appendQuickly(QualifiedName table, Feed feed) {
        return false;
    }

    /** Notes how one row was appended, for {@link #appendQuickly}. */
    public void appendedRow(Table table, Field field, Field labelled, List<Move> moves) {}

    /** Drops what is known of tables by their names. */
    public void forgetTables() {}

    public static ArrowException hiddenByTemporary(QualifiedName table) {
        return new ArrowException(
                Code.STATE,
                "A temporary table or view is named " + table + " too, and would hide the new table from queries."
                        + " Drop it first, or give the new table's schema");
    }
}
