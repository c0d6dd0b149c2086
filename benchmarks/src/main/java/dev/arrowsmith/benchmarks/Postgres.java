package dev.arrowsmith.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.adbc.Adbc;
import dev.arrowsmith.adbc.IngestMode;
import dev.arrowsmith.adbc.TableName;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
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
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;

/** A million trades in and out of the server that {@code arrowsmith.postgres} names, beside its JDBC driver. */
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 1)
@Measurement(iterations = 2)
public class Postgres extends Measured {
    private static final int ROWS = 1_000_000;
    private static final int FETCH_ROWS = 10_000;

    private final String schema = "benchmark_" + UUID.randomUUID().toString().replace('-', '_');

    /** Half of them have a key that a filled table has. */
    private final List<Trade> trades = Trade.numberedFrom(ROWS / 2, ROWS);

    private Adbc db;
    private Connection jdbc;

    @Setup
    public void connect() throws SQLException {
        URI server = URI.create(System.getProperty("arrowsmith.postgres"));
        Path driver =
                Path.of(System.getProperty("arrowsmith.peers"), "lib", System.mapLibraryName("adbc_driver_postgresql"));
        db = Adbc.open(driver, Map.of("uri", server.toString()));
        db.execute("CREATE SCHEMA " + schema);
        db.execute("SET search_path TO " + schema);
        db.execute("SET client_min_messages TO error");

        String[] login = server.getUserInfo().split(":", 2);
        String url = "jdbc:postgresql://%s:%d%s?reWriteBatchedInserts=true&currentSchema=%s"
                .formatted(server.getHost(), server.getPort(), server.getPath(), schema);
        jdbc = DriverManager.getConnection(url, login[0], login[1]);
    }

    @Setup(Level.Iteration)
    public void makeTable(BenchmarkParams params) {
        String method = params.getBenchmark().substring(Postgres.class.getName().length() + 1);
        db.execute(TradeSql.DROP);
        db.execute(method.startsWith("upsert") ? TradeSql.CREATE_WITH_KEY : TradeSql.CREATE);
        if (!method.startsWith("append")) {
            db.execute(TradeSql.fill(ROWS));
            db.execute("VACUUM ANALYZE trades");
        }
    }

    @TearDown
    public void disconnect() throws SQLException {
        jdbc.close();
        db.execute("DROP SCHEMA " + schema + " CASCADE");
        db.close();
    }

    @Benchmark
    public void append() {
        db.ingest("trades", TradeArrow.exportStream(trades), IngestMode.APPEND);
    }

    @Benchmark
    public void appendBatched() throws SQLException {
        TradeSql.executeBatched(jdbc, TradeSql.insert(1), 1, trades);
    }

    /** No symbol needs an escape. */
    @Benchmark
    public void appendByCopy() throws IOException, SQLException {
        var copy = new PGCopyOutputStream(jdbc.unwrap(PGConnection.class), "COPY trades FROM STDIN");
        try (Writer out = new BufferedWriter(new OutputStreamWriter(copy, UTF_8))) {
            for (Trade t : trades) {
                out.write(t.id() + "\t" + t.price() + "\t" + t.quantity() + "\t" + t.symbol() + "\t" + t.at() + "\t"
                        + (t.fee() == null ? "\\N" : t.fee()) + "\n");
            }
        }
    }

    @Benchmark
    public void upsert() {
        db.upsert(TableName.of("trades"), TradeArrow.exportStream(trades), "id");
    }

    @Benchmark
    public void upsertBatched() throws SQLException {
        TradeSql.executeBatched(jdbc, TradeSql.insert(1) + TradeSql.ON_CONFLICT, 1, trades);
    }

    @Benchmark
    public void query(Blackhole consumer) {
        try (Stream<Trade> rows = TradeArrow.importStream(db.query(TradeSql.SELECT))) {
            rows.forEach(consumer::consume);
        }
    }

    /** The driver streams a result only within a transaction. */
    @Benchmark
    public void resultSet(Blackhole consumer) throws SQLException {
        jdbc.setAutoCommit(false);
        try (Statement statement = jdbc.createStatement()) {
            statement.setFetchSize(FETCH_ROWS);
            try (ResultSet rows = statement.executeQuery(TradeSql.SELECT)) {
                while (rows.next()) {
                    consumer.consume(TradeSql.read(rows));
                }
            }
        }
        jdbc.setAutoCommit(true);
    }
}
