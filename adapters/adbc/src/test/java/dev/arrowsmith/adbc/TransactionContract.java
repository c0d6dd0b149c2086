package dev.arrowsmith.adbc;

import static dev.arrowsmith.adbc.IngestMode.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

abstract class TransactionContract extends Contract {
    TransactionContract(Peer peer) {
        super(peer);
    }

    @BeforeEach
    void fill() {
        db.execute("CREATE TABLE items (id BIGINT PRIMARY KEY, name TEXT)");
        db.ingest("items", Item.stream(0, 3), APPEND);
    }

    @Test
    void commitKeepsEverything() {
        try (Transaction transaction = db.begin()) {
            change();
            transaction.commit();
            assertFails(Code.STATE, transaction::commit, "has ended");
        }
        db.begin().close();
        assertThat(items("items")).isEqualTo(Item.range(1, 6));
        assertThat(items("more")).hasSize(2);
    }

    @Test
    void closeWithoutCommitUndoesEverything() {
        Transaction transaction = db.begin();
        change();
        assertThat(items("items")).isEqualTo(Item.range(1, 6));
        transaction.close();
        assertUnchanged();
    }

    @Test
    void aFailedIngestCannotBeCommitted() {
        RuntimeException failure = new IllegalStateException("the source broke");
        try (Transaction transaction = db.begin()) {
            change();
            assertThatThrownBy(() -> db.ingest("partial", Item.failingWith(failure)))
                    .isSameAs(failure);
            assertFails(Code.STATE, () -> items("partial"), "can only roll back");
            assertThatThrownBy(transaction::commit).cause().isSameAs(failure);
            assertUnchanged();
        }
        assertNoTable("partial");
    }

    @Test
    void aFailedStatementCannotBeCommitted() {
        try (Transaction transaction = db.begin()) {
            change();
            assertFails(Code.STREAM, () -> db.execute("INSERT INTO items VALUES (1, 'twin')"), "constraint");
            assertFails(Code.STATE, transaction::commit, "constraint");
        }
        assertUnchanged();
    }

    @Test
    void aQueryThatFailsUnreadCannotBeCommitted() {
        try (Transaction transaction = db.begin()) {
            change();
            ArrowStream unread = db.query(FAILS_LATE);
            assertFails(Code.STATE, transaction::commit, "can only roll back");
            unread.close();
        }
        assertUnchanged();
    }

    @Test
    void aResultOutlivesCommitButNotRollback() {
        Transaction committed = db.begin();
        ArrowStream kept = db.query("SELECT * FROM items ORDER BY id");
        committed.commit();
        assertThat(read(kept)).isEqualTo(Item.range(0, 3));

        Transaction abandoned = db.begin();
        ArrowStream lost = db.query("SELECT * FROM items");
        abandoned.close();
        assertFails(Code.STATE, () -> read(lost), "rolled back");
    }

    @Test
    void anInstantParameterDoesNotCommit() {
        Transaction transaction = db.begin();
        change();
        db.execute("INSERT INTO items VALUES (9, CAST($1 AS TEXT))", Instant.EPOCH);
        transaction.close();
        assertUnchanged();
    }

    @Test
    void transactionsDoNotNest() {
        Transaction first = db.begin();
        assertFails(Code.STATE, db::begin, "open already");
        first.commit();
        try (Transaction second = db.begin()) {
            change();
            first.close();
            second.commit();
        }
        assertThat(items("more")).hasSize(2);
    }

    @Test
    void closingTheConnectionEndsTheTransaction() {
        try (Transaction transaction = db.begin()) {
            db.close();
            assertFails(Code.STATE, transaction::commit, "has ended");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "BEGIN",
                " begin transaction;\n",
                "START TRANSACTION READ ONLY",
                "COMMIT",
                "PREPARE TRANSACTION 'later'",
                "rollback;",
                "/* go */ BEGIN -- now",
                "SELECT ';'; COMMIT",
                "-- go\r\nBEGIN"
            })
    void sqlDoesNotControlTransactions(String sql) {
        assertThatIllegalArgumentException().isThrownBy(() -> db.execute(sql)).withMessageContaining("Adbc.begin()");
    }

    @ParameterizedTest
    @ValueSource(strings = {"read", "closed", "open"})
    void anEarlierResultDoesNotKeepATransactionFromBeginning(String fate) {
        List<ArrowStream> opened = new ArrayList<>();
        Runnable query = () -> {
            ArrowStream result = db.query("SELECT * FROM items");
            switch (fate) {
                case "read" -> read(result);
                case "closed" -> result.close();
                default -> opened.add(result);
            }
        };
        query.run();
        Transaction transaction = db.begin();
        db.execute("DELETE FROM items");
        transaction.close();
        assertUnchanged();

        query.run();
        assertThatThrownBy(() ->
                        db.ingest("items", Item.failingWith(new IllegalStateException("broke")), IngestMode.REPLACE))
                .hasMessage("broke");
        try (Prepared delete = db.prepare("DELETE FROM items WHERE id <> $1 OR name = $2")) {
            query.run();
            assertThatThrownBy(() -> delete.updateAll(Item.failingWith(new IllegalStateException("broke"))))
                    .hasMessage("broke");
        }
        assertUnchanged();
        opened.forEach(ArrowStream::close);
    }

    @Test
    void anotherThreadCannotJoinATransaction() {
        try (Prepared delete = db.prepare("DELETE FROM items WHERE id = $1");
                Transaction transaction = db.begin()) {
            change();
            List<Runnable> uses = List.of(
                    () -> append("items", Item.stream(7, 9)),
                    () -> db.upsert(TableName.of("items"), Item.stream(7, 9), "id"),
                    () -> db.execute("DELETE FROM items"),
                    () -> db.query("SELECT * FROM items").close(),
                    () -> delete.update(1),
                    () -> delete.updateAll(Item.stream(0, 0)));
            CompletableFuture.runAsync(() -> uses.forEach(use -> assertFails(Code.STATE, use::run, "own connection")))
                    .join();
            CompletableFuture.runAsync(transaction::commit).join();
        }
        assertThat(items("items")).isEqualTo(Item.range(1, 6));
    }

    @Test
    void aSavepointNeedsATransaction() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> db.execute("/* */ savepoint a"))
                .withMessageContaining("Adbc.begin()");
        if (peer != Peer.DUCKDB) {
            try (Transaction transaction = db.begin()) {
                db.execute("SAVEPOINT a");
                change();
                db.execute("ROLLBACK TO a");
                transaction.commit();
            }
        }
        assertUnchanged();
    }

    private void change() {
        db.execute("DELETE FROM items WHERE id = $1", 0);
        db.ingest("items", Item.stream(3, 6), APPEND);
        db.ingest("more", Item.stream(0, 2));
    }

    private void assertUnchanged() {
        assertThat(items("items")).isEqualTo(Item.range(0, 3));
        assertNoTable("more");
    }
}
