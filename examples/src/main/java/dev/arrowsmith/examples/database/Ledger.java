package dev.arrowsmith.examples.database;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.adbc.Adbc;
import dev.arrowsmith.adbc.IngestMode;
import dev.arrowsmith.adbc.Prepared;
import dev.arrowsmith.adbc.TableName;
import dev.arrowsmith.adbc.Transaction;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Stream;

/** Keeps payments in a database. The same code runs on DuckDB, SQLite and PostgreSQL. */
public final class Ledger {
    private final Adbc db;

    Ledger(Adbc db) {
        this.db = db;
    }

    /** Uses DuckDB in memory, or else takes the path of a driver's library and the URI of an empty database. */
    public static void main(String[] args) {
        try (Adbc db = args.length == 0 ? Adbc.duckdb() : connect(Path.of(args[0]), args[1])) {
            Ledger ledger = new Ledger(db);
            ledger.create(List.of(new Payment(1, "Ada", 1250), new Payment(2, "O'Brien", 300)));
            ledger.restate("O'Brien", List.of(new Payment(3, "O'Brien", 450)));
            ledger.save(List.of(new Payment(1, "Ada", 1300), new Payment(4, "Ada", 75)));
            ledger.refund(List.of(new Refund(50, 1)));
            ledger.payments().forEach(System.out::println);
            System.out.println("Ada paid " + ledger.total("Ada"));
        } catch (ArrowException e) {
            System.err.println(describe(e));
            System.exit(1);
        }
    }

    static Adbc connect(Path library, String uri) {
        return Adbc.open(library, Map.of("uri", uri));
    }

    void create(List<Payment> payments) {
        db.ingest("payments", PaymentArrow.exportStream(payments));
        db.execute("CREATE UNIQUE INDEX payment_ids ON payments (id)");
    }

    /** Replaces one customer's payments, or changes nothing. */
    void restate(String customer, List<Payment> payments) {
        try (Transaction transaction = db.begin()) {
            db.execute("DELETE FROM payments WHERE customer = $1", customer);
            db.ingest("payments", PaymentArrow.exportStream(payments), IngestMode.APPEND);
            transaction.commit();
        }
    }

    /** Updates the payments whose id is known, and adds the others. */
    void save(List<Payment> payments) {
        db.upsert(TableName.of("payments"), PaymentArrow.exportStream(payments), "id");
    }

    /** Applies every refund, or none. */
    void refund(List<Refund> refunds) {
        try (Prepared refund = db.prepare("UPDATE payments SET cents = cents - $1 WHERE id = $2")) {
            refund.updateAll(RefundArrow.exportStream(refunds));
        }
    }

    /** Returns how many payments were deleted, or -1 if the driver does not say. */
    long delete(Set<Long> ids) {
        return db.update("DELETE FROM payments WHERE id = ANY($1)", ids);
    }

    long total(String customer) {
        Long cents = db.queryValue(Long.class, "SELECT sum(cents) FROM payments WHERE customer = $1", customer);
        return cents == null ? 0 : cents;
    }

    /** Gives up on a query that takes too long. */
    List<Payment> search(String sql, Duration patience, ScheduledExecutorService timer) {
        Future<?> deadline = timer.schedule(db::cancel, patience.toMillis(), MILLISECONDS);
        try {
            return PaymentArrow.importStream(db.query(sql)).toList();
        } finally {
            deadline.cancel(false);
        }
    }

    List<Payment> payments() {
        try (Stream<Payment> payments = PaymentArrow.importStream(db.query("SELECT * FROM payments ORDER BY id"))) {
            return payments.toList();
        }
    }

    static String describe(ArrowException e) {
        if (e.getCause() instanceof SQLException cause && cause.getSQLState() != null) {
            return "SQL state " + cause.getSQLState() + ": " + cause.getMessage();
        }
        return e.code() + ": " + e.getMessage();
    }
}
