package dev.arrowsmith.adbc;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.adbc.internal.session.Session;

/**
 * Makes several statements and ingests all or nothing.
 *
 * {@snippet :
 * try (Transaction transaction = db.begin()) {
 *     db.execute("DELETE FROM trades WHERE day = ?", day);
 *     db.ingest("trades", TradeArrow.exportStream(trades), IngestMode.APPEND);
 *     transaction.commit();
 * }
 * }
 *
 * <p>Once a statement, query or ingest has failed in it, a transaction can only be rolled back.
 */
public final class Transaction implements AutoCloseable {
    private final Session session;
    private final Session.Ticket ticket;

    Transaction(Session session) {
        this.session = session;
        this.ticket = session.begin();
    }

    /**
     * Commits, and ends the transaction. If that fails, the transaction is rolled back.
     *
     * @throws ArrowException {@code STATE} if it has ended already, or if something in it failed, which is the cause
     */
    public void commit() {
        session.commit(ticket);
    }

    /** Rolls back, unless the transaction has ended. A query that is still running in it throws {@code STATE}. */
    @Override
    public void close() {
        session.rollback(ticket);
    }
}
