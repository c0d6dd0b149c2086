package dev.arrowsmith.examples.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.adbc.Adbc;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class LedgerTest {
    private static final Payment ADA = new Payment(1, "Ada", 1250);
    private static final Payment RESTATED = new Payment(3, "O'Brien", 450);

    @Test
    void runsOnDuckDb() {
        try (Adbc db = Adbc.duckdb()) {
            db.execute("SET autoinstall_known_extensions = false");
            assertKeepsPayments(db, "STREAM: Constraint Error");
        }
    }

    @Test
    @Timeout(60)
    void givesUpOnALongQuery() {
        String endless = "SELECT max(hash(i) % 7) AS id, '' AS customer, 0 AS cents FROM range(1e15::BIGINT) AS n(i)";
        try (Adbc db = Adbc.duckdb();
                ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor()) {
            Ledger ledger = new Ledger(db);
            ledger.create(List.of(ADA));
            assertThatThrownBy(() -> ledger.search(endless, Duration.ofMillis(500), timer))
                    .hasMessageContaining("cancelled");
            assertThat(ledger.payments()).containsExactly(ADA);
        }
    }

    @Test
    @Tag("peers")
    void runsOnSqlite(@TempDir Path folder) {
        try (Adbc db =
                Ledger.connect(driver("sqlite"), folder.resolve("ledger.db").toString())) {
            assertKeepsPayments(db, "UNIQUE constraint failed");
        }
    }

    @Test
    @Tag("peers")
    void runsOnPostgres() {
        try (Adbc db = Ledger.connect(driver("postgresql"), property("arrowsmith.postgres"))) {
            String schema = "ledger_" + UUID.randomUUID().toString().replace('-', '_');
            db.execute("CREATE SCHEMA " + schema);
            db.execute("SET search_path TO " + schema);
            db.execute("SET client_min_messages TO error");
            assertKeepsPayments(db, "SQL state 23505");
        }
    }

    private static void assertKeepsPayments(Adbc db, String duplicateError) {
        Ledger ledger = new Ledger(db);
        ledger.create(List.of(ADA, new Payment(2, "O'Brien", 300)));
        ledger.restate("O'Brien", List.of(RESTATED));
        assertThatThrownBy(() -> ledger.restate("O'Brien", List.of(new Payment(ADA.id(), "O'Brien", 1))))
                .isInstanceOfSatisfying(
                        ArrowException.class,
                        e -> assertThat(Ledger.describe(e)).contains(duplicateError));
        assertThat(ledger.payments()).containsExactly(ADA, RESTATED);

        ledger.save(List.of(new Payment(1, "Ada", 1300), new Payment(4, "Ada", 75)));
        ledger.refund(List.of(new Refund(50, 1), new Refund(5, 4)));
        assertThat(ledger.total("Ada")).isEqualTo(1320);
        assertThat(ledger.total("Nobody")).isZero();
        assertThat(ledger.delete(Set.of(4L, 5L))).isIn(1L, -1L);
        assertThat(ledger.payments()).containsExactly(ADA, RESTATED);
    }

    private static Path driver(String name) {
        return Path.of(property("arrowsmith.peers"), "lib", System.mapLibraryName("adbc_driver_" + name));
    }

    private static String property(String name) {
        String value = System.getProperty(name, "");
        assumeTrue(!value.isEmpty(), "Set " + name + " to run this test");
        return value;
    }
}
