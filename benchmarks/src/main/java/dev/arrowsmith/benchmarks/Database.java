package dev.arrowsmith.benchmarks;

import dev.arrowsmith.adbc.Adbc;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** Moves ten million trades into an in-memory DuckDB and back, beside its JDBC appender and {@code ResultSet}. */
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 1)
@Measurement(iterations = 2)
public class Database extends Measured {
    private static final int DISTINCT_ROWS = 1_000_000;
    private static final int REPEATS = 10;

    private final List<Trade> trades = Trade.list(DISTINCT_ROWS, Trade.ASCII);
    private @Nullable Adbc filled;
    private @Nullable DuckDBConnection filledByJdbc;

    @Benchmark
    public void ingest() {
        fill().close();
    }

    @Benchmark
    public void appender() throws SQLException {
        fillByJdbc().close();
    }

    /** The warm-up fills the table. */
    @Benchmark
    public void query(Blackhole consumer) {
        if (filled == null) {
            filled = fill();
        }
        try (Stream<Trade> rows = TradeArrow.importStream(filled.query(TradeSql.SELECT))) {
            rows.forEach(consumer::consume);
        }
    }

    /** The warm-up fills the table. */
    @Benchmark
    public void resultSet(Blackhole consumer) throws SQLException {
        if (filledByJdbc == null) {
            filledByJdbc = fillByJdbc();
        }
        try (Statement statement = filledByJdbc.createStatement();
                ResultSet rows = statement.executeQuery(TradeSql.SELECT)) {
            while (rows.next()) {
                consumer.consume(TradeSql.read(rows));
            }
        }
    }

    private Adbc fill() {
        Adbc db = Adbc.duckdb();
        db.ingest(
                "trades",
                TradeArrow.exportStream(
                        IntStream.range(0, REPEATS * DISTINCT_ROWS).mapToObj(i -> trades.get(i % DISTINCT_ROWS))));
        return db;
    }

    private DuckDBConnection fillByJdbc() throws SQLException {
        DuckDBConnection db = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:");
        try (Statement statement = db.createStatement()) {
            statement.execute(
                    "CREATE TABLE trades (id BIGINT, px DOUBLE, quantity UINTEGER, symbol VARCHAR, \"at\" TIMESTAMPTZ, fee DOUBLE)");
        }
        try (DuckDBAppender appender = db.createAppender("trades")) {
            for (int i = 0; i < REPEATS * DISTINCT_ROWS; i++) {
                Trade trade = trades.get(i % DISTINCT_ROWS);
                appender.beginRow()
                        .append(trade.id())
                        .append(trade.price())
                        .append((int) trade.quantity())
                        .append(trade.symbol())
                        .appendEpochMicros(trade.atNanos() / 1000)
                        .append(trade.fee())
                        .endRow();
            }
        }
        return db;
    }
}
