package dev.arrowsmith.benchmarks;

import dev.arrowsmith.adbc.Adbc;
import dev.arrowsmith.adbc.IngestMode;
import dev.arrowsmith.adbc.Prepared;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** Small statements on an in-memory DuckDB, beside its JDBC driver's prepared statements. */
@BenchmarkMode(Mode.SingleShotTime)
public class DuckDbStatements extends Measured {
    private static final int TABLE_ROWS = 100_000;
    private static final int LOOKUPS = 10_000;
    private static final int APPENDS = 200;
    private static final String BY_KEY = TradeSql.SELECT + " WHERE id = ?";

    private Adbc db;
    private Connection jdbc;
    private long nextId = TABLE_ROWS;

    @Setup
    public void fill() throws SQLException {
        db = Adbc.duckdb();
        jdbc = DriverManager.getConnection("jdbc:duckdb:");
        for (String sql : List.of(TradeSql.CREATE_WITH_KEY, TradeSql.fill(TABLE_ROWS))) {
            db.execute(sql);
            TradeSql.execute(jdbc, sql);
        }
    }

    @TearDown
    public void close() throws SQLException {
        db.close();
        jdbc.close();
    }

    @Benchmark
    @Warmup(iterations = 1)
    @Measurement(iterations = 2)
    public void lookups(Blackhole consumer) {
        try (Prepared byKey = db.prepare(BY_KEY)) {
            for (int i = 0; i < LOOKUPS; i++) {
                consumer.consume(
                        TradeArrow.importStream(byKey.query(key(i))).toList().getFirst());
            }
        }
    }

    @Benchmark
    @Warmup(iterations = 1)
    @Measurement(iterations = 2)
    public void lookupsByJdbc(Blackhole consumer) throws SQLException {
        try (PreparedStatement byKey = jdbc.prepareStatement(BY_KEY)) {
            for (int i = 0; i < LOOKUPS; i++) {
                byKey.setLong(1, key(i));
                try (ResultSet row = byKey.executeQuery()) {
                    requireEqual(true, row.next());
                    consumer.consume(TradeSql.read(row));
                }
            }
        }
    }

    @Benchmark
    @Warmup(iterations = 10)
    @Measurement(iterations = 6)
    public void appends() {
        for (Trade trade : newTrades()) {
            db.ingest("trades", TradeArrow.exportStream(List.of(trade)), IngestMode.APPEND);
        }
    }

    @Benchmark
    @Warmup(iterations = 10)
    @Measurement(iterations = 6)
    public void appendsByJdbc() throws SQLException {
        try (PreparedStatement insert = jdbc.prepareStatement(TradeSql.insert(1))) {
            for (Trade trade : newTrades()) {
                TradeSql.bind(insert, 0, trade);
                insert.executeUpdate();
            }
        }
    }

    private static long key(int lookup) {
        return lookup * 7919L % TABLE_ROWS;
    }

    private List<Trade> newTrades() {
        nextId += APPENDS;
        return Trade.numberedFrom(nextId, APPENDS);
    }
}
