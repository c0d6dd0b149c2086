package dev.arrowsmith.benchmarks;

import dev.arrowsmith.adbc.Adbc;
import dev.arrowsmith.adbc.TableName;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Upserts a million trades into a million, of which they replace half, beside DuckDB's JDBC driver. */
@BenchmarkMode(Mode.SingleShotTime)
public class DuckDbUpsert extends Measured {
    private static final int ROWS = 1_000_000;

    /** The driver runs a batch a statement at a time, so it is far faster with many rows in each. */
    private static final int ROWS_PER_STATEMENT = 1000;

    private final List<Trade> trades = Trade.numberedFrom(ROWS / 2, ROWS);
    private Adbc db;
    private Connection jdbc;

    @Setup(Level.Iteration)
    public void fill() throws SQLException {
        db = Adbc.duckdb();
        jdbc = DriverManager.getConnection("jdbc:duckdb:");
        for (String sql : List.of(TradeSql.CREATE_WITH_KEY, TradeSql.fill(ROWS))) {
            db.execute(sql);
            TradeSql.execute(jdbc, sql);
        }
    }

    @TearDown(Level.Iteration)
    public void close() throws SQLException {
        db.close();
        jdbc.close();
    }

    @Benchmark
    @Warmup(iterations = 1)
    @Measurement(iterations = 2)
    public void arrowsmith() {
        db.upsert(TableName.of("trades"), TradeArrow.exportStream(trades), "id");
    }

    /** One run is long enough to warm itself up. */
    @Benchmark
    @Warmup(iterations = 0)
    @Measurement(iterations = 1)
    public void batched() throws SQLException {
        TradeSql.executeBatched(
                jdbc, TradeSql.insert(ROWS_PER_STATEMENT) + TradeSql.ON_CONFLICT, ROWS_PER_STATEMENT, trades);
    }
}
