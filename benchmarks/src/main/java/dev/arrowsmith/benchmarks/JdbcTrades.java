package dev.arrowsmith.benchmarks;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.jdbc.Jdbc;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.Blackhole;

/** The JDBC adapter beside the same driver by hand, on the server that {@code arrowsmith.postgres} names. */
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 6)
@Measurement(iterations = 4)
public class JdbcTrades extends Measured {
    private static final int QUERIED_ROWS = 1_000_000;
    private static final int APPENDED_ROWS = 200_000;

    private final String schema = "benchmark_" + UUID.randomUUID().toString().replace('-', '_');
    private final List<Trade> trades = Trade.numberedFrom(0, APPENDED_ROWS);

    private Connection db;
    private boolean appends;

    @Setup
    public void connect(BenchmarkParams params) throws SQLException {
        URI server = URI.create(System.getProperty("arrowsmith.postgres"));
        String[] login = server.getUserInfo().split(":", 2);
        String url = "jdbc:postgresql://%s:%d%s?currentSchema=%s"
                .formatted(server.getHost(), server.getPort(), server.getPath(), schema);
        db = DriverManager.getConnection(url, login[0], login[1]);
        TradeSql.execute(db, "CREATE SCHEMA " + schema);
        TradeSql.execute(db, TradeSql.CREATE);
        appends = params.getBenchmark().contains(".append");
        if (!appends) {
            TradeSql.execute(db, TradeSql.fill(QUERIED_ROWS));
            TradeSql.execute(db, "VACUUM ANALYZE trades");
        }
    }

    @Setup(Level.Iteration)
    public void empty() throws SQLException {
        if (appends) {
            TradeSql.execute(db, "TRUNCATE trades");
        }
    }

    @TearDown
    public void disconnect() throws SQLException {
        TradeSql.execute(db, "DROP SCHEMA " + schema + " CASCADE");
        db.close();
    }

    @Benchmark
    public void query() {
        long rows = 0;
        try (ArrowStream result = Jdbc.query(db, TradeSql.SELECT)) {
            for (ArrowData batch = result.next(); batch != null; batch = result.next()) {
                rows += batch.length();
                batch.close();
            }
        }
        requireEqual((long) QUERIED_ROWS, rows);
    }

    @Benchmark
    public void queryInTransaction() throws SQLException {
        db.setAutoCommit(false);
        query();
        db.setAutoCommit(true);
    }

    /** The driver streams a result only within a transaction. */
    @Benchmark
    public void getters(Blackhole consumer) throws SQLException {
        db.setAutoCommit(false);
        try (PreparedStatement statement = db.prepareStatement(TradeSql.SELECT)) {
            statement.setFetchSize(BATCH);
            try (ResultSet row = statement.executeQuery()) {
                while (row.next()) {
                    consumer.consume(row.getLong(1));
                    consumer.consume(row.getDouble(2));
                    consumer.consume(row.getLong(3));
                    consumer.consume(row.getString(4));
                    consumer.consume(row.getObject(5, OffsetDateTime.class));
                    consumer.consume(row.getDouble(6));
                    consumer.consume(row.wasNull());
                }
            }
        }
        db.setAutoCommit(true);
    }

    @Benchmark
    public long append() {
        return Jdbc.append(db, "trades", TradeArrow.exportStream(trades));
    }

    @Benchmark
    public void appendByHand() throws SQLException {
        TradeSql.executeBatched(db, TradeSql.insert(1), 1, trades);
    }
}
