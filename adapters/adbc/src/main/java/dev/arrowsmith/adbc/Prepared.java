package dev.arrowsmith.adbc;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.adbc.internal.ingest.ParameterRows;
import dev.arrowsmith.adbc.internal.ingest.SourceBatches;
import dev.arrowsmith.adbc.internal.session.Command;
import dev.arrowsmith.adbc.internal.session.Session;
import org.jspecify.annotations.Nullable;

/**
 * A statement that runs many times, with other parameters. It belongs to its connection, whose rules hold for it, and
 * is closed with it.
 *
 * {@snippet :
 * try (Prepared byId = db.prepare("SELECT * FROM trades WHERE id = $1")) {
 *     List<Trade> found = TradeArrow.importStream(byId.query(7)).toList();
 * }
 * }
 */
public final class Prepared implements AutoCloseable {
    private final Session session;
    private final Command command;

    Prepared(Session session, Command command) {
        this.session = session;
        this.command = command;
    }

    /** Runs the query and streams its result, by the rules of {@link Adbc#query}. An earlier result that is still open stays whole. */
    @SuppressWarnings("exports")
    public ArrowStream query(@Nullable Object... parameters) {
        return session.query(command, parameters);
    }

    /** Runs the statement to its end, and returns the count of {@link Adbc#update}. */
    @SuppressWarnings("exports")
    public long update(@Nullable Object... parameters) {
        return session.update(command, parameters);
    }

    /**
     * Takes a stream of record batches over and runs the statement for each row, whose columns are the parameters in
     * order. It does all of that or nothing. If the stream's source fails, its exception is thrown as it is.
     *
     * @return the number of rows changed in all, or -1 where the driver does not say
     * @throws ArrowException with the {@link ArrowException#row() row} of the stream that the database refused
     */
    public long updateAll(ArrowStream rows) {
        return SourceBatches.takingOver(
                rows, () -> session.load(command, () -> new ParameterRows(session.connection(), command).runAll(rows)));
    }

    /** Frees the statement. A result that is still open can be read to its end. It is idempotent. */
    @Override
    public void close() {
        session.close(command);
    }
}
