package dev.arrowsmith.adbc.internal.ingest;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.adbc.internal.batch.Row;
import dev.arrowsmith.adbc.internal.driver.Statement;
import dev.arrowsmith.adbc.internal.session.Connection;
import dev.arrowsmith.adbc.internal.sql.QualifiedName;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import dev.arrowsmith.adbc.internal.sql.SqlType;
import dev.arrowsmith.internal.schema.Field;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How one connection's database makes, describes and fills tables. This class serves any driver. */
public class TableRules {
    protected final Connection connection;

    public TableRules(Connection connection) {
        this.connection = connection;
    }

    /** Refuses the names and columns that the database would change, and returns the batch as it is to be sent. */
    public Field admit(QualifiedName table, Field batch, boolean isNew) {
        return batch;
    }

    /** Makes an empty table and returns true, unless the driver's own ingest makes it right. */
    public boolean create(QualifiedName table, Field batch, boolean replace) {
        return false;
    }

    /** Returns how many rows an append stages before it asks for {@link #directTarget}. */
    public long rowsToLearnFrom() {
        return Long.MAX_VALUE;
    }

    /** Returns a table's name for the driver's own append, if staged rows have shown that this is safe. */
    public Optional<QualifiedName> directTarget(ExistingTable table, List<ColumnTransfer> transfers) {
        return Optional.empty();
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

    /** Returns the full name of a table that is to be made. */
    public QualifiedName placeOfNew(QualifiedName table) {
        return table;
    }

    /** Returns a table that must exist, or nothing if the database's SQL is not known. */
    public Optional<ExistingTable> describe(QualifiedName table) {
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

    /** Returns the SQL for what a transfer stores. */
    public String stored(ColumnTransfer transfer) {
        return transfer.from().sql().equals(transfer.to().sql())
                ? transfer.value()
                : SqlText.cast(transfer.spelledOut(), transfer.to().sql());
    }

    /** Returns how to find the values that change as they are stored, or null if none can. */
    public @Nullable Comparison compare(String value, SqlType from, SqlType to) {
        return Comparison.ofCast(value, from, to, this);
    }

    /** Returns a cast that gives null where it fails, if the database has one. */
    public String castOrNull(String value, SqlType type) {
        return SqlText.cast(value, type.sql());
    }

    /** Casts a value back to the type that it came from, and may have been rounded out of. */
    public String castBackOrNull(String value, SqlType type) {
        return castOrNull(value, type);
    }

    /** Returns the first row that passes a test, of a query of a row's number and two texts whose casts may fail. */
    public Optional<Row> findSuspect(String sql, Predicate<Row> test) {
        return connection.find(sql, test);
    }

    /** Prepares staged rows for an upsert's joins. */
    public void beforeJoining(QualifiedName staged) {}

    /** Appends a source in one statement and returns true, if it has one row and that is possible. */
    public boolean appendQuickly(QualifiedName table, SourceBatches batches) {
        return false;
    }

    /** Notes how one row was appended, for {@link #appendQuickly}. */
    public void appendedRow(ExistingTable table, Field field, Field labelled, List<ColumnTransfer> transfers) {}

    protected static ArrowException hiddenByTemporary(QualifiedName table) {
        return new ArrowException(
                Code.STATE,
                "A temporary table or view is named " + table + " too, and would hide the new table from queries."
                        + " Drop it first, or give the new table's schema");
    }
}
