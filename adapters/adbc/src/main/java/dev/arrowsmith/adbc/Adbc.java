package dev.arrowsmith.adbc;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.adbc.internal.driver.DatabaseHandle;
import dev.arrowsmith.adbc.internal.driver.Driver;
import dev.arrowsmith.adbc.internal.duckdb.EmbeddedDuckDb;
import dev.arrowsmith.adbc.internal.ingest.Ingest;
import dev.arrowsmith.adbc.internal.ingest.SourceBatches;
import dev.arrowsmith.adbc.internal.ingest.TableRules;
import dev.arrowsmith.adbc.internal.session.Connection;
import dev.arrowsmith.adbc.internal.session.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A connection to a database, through an ADBC driver in this process.
 *
 * {@snippet :
 * try (Adbc db = Adbc.duckdb()) {
 *     db.ingest("trades", TradeArrow.exportStream(trades));
 *     List<Trade> large = TradeArrow.importStream(db.query("FROM trades WHERE quantity > ?", 1000)).toList();
 * }
 * }
 *
 * <p>A driver's error arrives as {@link ArrowException} with {@code STREAM} and the driver's text. Its cause is a
 * {@link java.sql.SQLException}, which has the SQL state if the driver gave one.
 *
 * <p>Any thread may use a connection, and calls take turns. While a call reads a stream, every other call but
 * {@link #cancel()} throws {@code STATE}, since it may come from that stream's own source.
 */
public final class Adbc implements AutoCloseable {
    private final Session session;
    private final TableRules tables;

    private Adbc(DatabaseHandle database) {
        try (database) {
            Product product = Product.of(database.driver());
            Connection connection = Connection.open(database, product.dialect());
            session = new Session(connection);
            tables = product.tables().apply(connection);
        }
    }

    /** Opens a new DuckDB database in memory. */
    public static Adbc duckdb() {
        return new Adbc(EmbeddedDuckDb.inMemory());
    }

    /**
     * Opens a DuckDB file, or creates it. Connections to the same file share one database. Until the last one closes,
     * DuckDB's JDBC driver refuses the file.
     *
     * @throws ArrowException {@code STATE} if JDBC has the file open
     */
    public static Adbc duckdb(Path file) {
        return new Adbc(EmbeddedDuckDb.onFile(file));
    }

    /**
     * Connects through any ADBC driver, and finds its init function as ADBC's driver manager does: by the library's
     * name, or else as {@code AdbcDriverInit}. The library stays loaded until the process ends.
     *
     * @param library the driver's shared library
     * @param options the driver's database options, such as {@code uri}
     * @throws IllegalArgumentException if the library cannot be loaded or has no such function
     */
    public static Adbc open(Path library, Map<String, String> options) {
        return new Adbc(Product.open(Driver.load(library), options));
    }

    /**
     * Connects through any ADBC driver. The library stays loaded until the process ends.
     *
     * @param library the driver's shared library
     * @param entryPoint the name of its init function, usually {@code AdbcDriverInit}
     * @param options the driver's database options, such as {@code uri}
     * @throws IllegalArgumentException if the library cannot be loaded or has no such function
     */
    public static Adbc open(Path library, String entryPoint, Map<String, String> options) {
        return new Adbc(Product.open(Driver.load(library, entryPoint), options));
    }

    /** Takes a stream over and writes it to a new table, as {@link IngestMode#CREATE} does. */
    public long ingest(String table, ArrowStream rows) {
        return ingest(table, rows, IngestMode.CREATE);
    }

    /**
     * Takes a stream of record batches over and writes all of it to a table, or none of it. If the stream's source
     * fails, its exception is thrown as it is.
     *
     * @param table the name as it is, with no quotes; a dot is part of the name
     * @return the number of rows written
     */
    public long ingest(String table, ArrowStream rows, IngestMode mode) {
        return SourceBatches.takingOver(rows, () -> ingest(TableName.of(table), rows, mode));
    }

    /** Takes a stream over and writes it to a new table, in any schema or catalog. */
    public long ingest(TableName table, ArrowStream rows) {
        return ingest(table, rows, IngestMode.CREATE);
    }

    /** Takes a stream over and writes all of it, or none of it, to a table in any schema or catalog. */
    public long ingest(TableName table, ArrowStream rows, IngestMode mode) {
        return SourceBatches.takingOver(rows, () -> {
            requireNonNull(mode, "mode");
            Ingest ingest = new Ingest(session.connection(), tables, table.parts(), rows);
            return session.load(
                    null,
                    () -> mode == IngestMode.APPEND ? ingest.append() : ingest.create(mode == IngestMode.REPLACE));
        });
    }

    /**
     * Takes a stream over, updates the rows of a table that have the key of one of its rows, and inserts its other
     * rows. It does all of that or nothing. Columns match as for {@link IngestMode#APPEND}, and an updated row keeps
     * those that the stream lacks. The table needs no index on the key.
     *
     * @param keyColumns one or more of the stream's columns
     * @return the number of rows in the stream
     * @throws ArrowException {@code VALUE} if a key stands twice in the stream, or {@code NULL} if one has a null
     */
    public long upsert(TableName table, ArrowStream rows, String... keyColumns) {
        return SourceBatches.takingOver(rows, () -> {
            List<String> keys = List.of(keyColumns);
            if (keys.isEmpty()) {
                throw new IllegalArgumentException("An upsert needs at least one key column");
            }
            Ingest ingest = new Ingest(session.connection(), tables, table.parts(), rows);
            return session.load(null, () -> ingest.upsert(keys));
        });
    }

    /**
     * Runs a query and streams its result. If another statement runs before the result is read to its end, the rest of
     * the result is first fetched into memory, so close a result that you do not need.
     *
     * @param parameters values for the placeholders: null, primitives' boxes, {@code String}, {@code byte[]}, enums,
     *     {@code BigDecimal}, {@code BigInteger}, {@code UUID}, {@code Duration} and the dates and times of
     *     {@code java.time}, and a {@code Collection} or array of one of these
     */
    @SuppressWarnings("exports")
    public ArrowStream query(String sql, @Nullable Object... parameters) {
        return session.query(sql, parameters);
    }

    /**
     * Runs a query of one row and one column, and reads its value as a record's component of that type is read.
     *
     * @param type a type that {@link #query} takes as a parameter, but no collection or array other than {@code byte[]}
     * @return the value, which is null for SQL's {@code NULL} unless the type is primitive
     * @throws ArrowException {@code SHAPE} if the result has any other size
     */
    @SuppressWarnings("exports")
    public <T> @Nullable T queryValue(Class<T> type, String sql, @Nullable Object... parameters) {
        SingleValue<T> value = new SingleValue<>(type);
        return value.readFrom(query(sql, parameters));
    }

    /** Runs a statement to its end, and drops any result. The parameters are those of {@link #query}. */
    @SuppressWarnings("exports")
    public void execute(String sql, @Nullable Object... parameters) {
        update(sql, parameters);
    }

    /**
     * Runs a statement to its end, and counts its changes. The parameters are those of {@link #query}.
     *
     * @return the number of rows that it inserted, updated or deleted, or -1 for another kind of statement and where
     *     the driver does not say
     */
    @SuppressWarnings("exports")
    public long update(String sql, @Nullable Object... parameters) {
        return session.update(sql, parameters);
    }

    /** Prepares one statement to run many times. Some drivers report a fault in its SQL only when it first runs. */
    public Prepared prepare(String sql) {
        return new Prepared(session, session.prepare(sql));
    }

    /**
     * Makes the running call, or the reading of a result that is still streaming, fail with {@code STREAM}. Any thread
     * may call this at any time, and it does not wait. A call that ends first is not affected, and neither are later
     * ones. Interrupting the thread of a call does the same, and leaves its flag set.
     *
     * <p>A driver that cannot cancel, such as SQLite's, stops at its next batch or statement.
     */
    public void cancel() {
        session.connection().cancellation().request();
    }

    /**
     * Starts a transaction, which holds everything that this connection does until it ends. Without one, each statement
     * and each ingest commits by itself. Meanwhile, another thread's statement or ingest throws {@code STATE}.
     *
     * @throws ArrowException {@code STATE} if one is open already
     */
    public Transaction begin() {
        return new Transaction(session);
    }

    /**
     * Cancels a running statement, rolls an open transaction back and disconnects. Open queries throw {@code STATE}
     * from then on, and batches that were read from them stay valid. It is idempotent.
     */
    @Override
    public void close() {
        session.close();
    }
}
