package dev.arrowsmith.adbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowStream;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a connection to an empty database. */
abstract class Contract {
    /** Fails on every peer, but only after many batches. */
    static final String FAILS_LATE = """
        WITH RECURSIVE n(id) AS (SELECT CAST(0 AS BIGINT) UNION ALL SELECT id + 1 FROM n WHERE id < 999),
             m(id) AS (SELECT a.id * 1000 + b.id FROM n a, n b)
        SELECT abs(-9223372036853875808 - id) AS id, 'x' AS name FROM m\
        """;

    @ArrowRecord
    record Text(@Nullable String value) {}

    final Peer peer;

    @TempDir
    Path folder;

    Adbc db;

    Contract(Peer peer) {
        this.peer = peer;
    }

    @BeforeEach
    void connect() {
        db = peer.connect(folder);
    }

    @AfterEach
    void disconnect() {
        if (db != null) {
            db.close();
        }
    }

    List<Item> items(String table) {
        return read(db.query("SELECT * FROM " + quote(table) + " ORDER BY id"));
    }

    /** Returns the database's own text for a query's only value, which must be called {@code value}. */
    @Nullable
    String text(String sql, @Nullable Object... parameters) {
        return Contract_TextArrow.importRows(db.query(sql, parameters).readAll())
                .getFirst()
                .value();
    }

    long count(String table) {
        return db.queryValue(long.class, "SELECT count(*) FROM " + table);
    }

    void append(String table, ArrowStream rows) {
        db.ingest(table, rows, IngestMode.APPEND);
    }

    /** Returns the rows of a query in DuckDB's SQL, which can spell any type. */
    static ArrowStream rowsOf(String sql) {
        try (Adbc duckdb = Peer.offline(Adbc.duckdb())) {
            return ArrowStream.of(duckdb.query(sql).readAll());
        }
    }

    static void assertRefused(Code code, String column, long row, ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOfSatisfying(ArrowException.class, e -> {
            assertThat(e.code()).as(e.getMessage()).isEqualTo(code);
            assertThat(e.column().orElse("")).as(e.getMessage()).isEqualTo(column);
            assertThat(e.row().orElse(-1)).as(e.getMessage()).isEqualTo(row);
        });
    }

    void assertNoTable(String table) {
        assertFails(Code.STREAM, () -> items(table), table);
    }

    static List<Item> read(ArrowStream stream) {
        return ItemArrow.importStream(stream).toList();
    }

    static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    static void assertFails(Code code, ThrowingCallable call, String words) {
        assertThatThrownBy(call).isInstanceOfSatisfying(ArrowException.class, e -> {
            assertThat(e.getMessage()).containsIgnoringCase(words);
            assertThat(e.code()).isEqualTo(code);
        });
    }
}
