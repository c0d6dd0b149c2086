package dev.arrowsmith.benchmarks;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;

/** Trades through JDBC, in SQL that DuckDB and PostgreSQL share. */
final class TradeSql {
    static final String CREATE = create("");
    static final String CREATE_WITH_KEY = create(" PRIMARY KEY");
    static final String SELECT = "SELECT * FROM trades";
    static final String DROP = "DROP TABLE IF EXISTS trades";
    static final String ON_CONFLICT = " ON CONFLICT (id) DO UPDATE SET px = excluded.px, quantity = excluded.quantity,"
            + " symbol = excluded.symbol, \"at\" = excluded.\"at\", fee = excluded.fee";

    private static final int COLUMNS = 6;
    private static final int ROWS_PER_BATCH = 10_000;

    private TradeSql() {}

    private static String create(String key) {
        return "CREATE TABLE trades (id BIGINT" + key
                + ", px FLOAT8, quantity BIGINT, symbol TEXT, \"at\" TIMESTAMPTZ, fee FLOAT8)";
    }

    /** Returns a statement that makes rows with the keys from 0 on. */
    static String fill(int rows) {
        return """
                INSERT INTO trades
                SELECT i, i / 8.0, i %% 1000, 'ACME' || i %% 100, to_timestamp(1700000000 + i), nullif(i %% 4, 0)
                FROM generate_series(0, %d) AS numbers(i)""".formatted(rows - 1);
    }

    static String insert(int rows) {
        return "INSERT INTO trades VALUES " + String.join(", ", Collections.nCopies(rows, "(?, ?, ?, ?, ?, ?)"));
    }

    static void execute(Connection db, String sql) throws SQLException {
        try (Statement statement = db.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Runs a statement of {@code rowsEach} rows over whole batches of trades, in one transaction. */
    static void executeBatched(Connection db, String sql, int rowsEach, List<Trade> trades) throws SQLException {
        db.setAutoCommit(false);
        try (PreparedStatement statement = db.prepareStatement(sql)) {
            for (int i = 0; i < trades.size(); i++) {
                bind(statement, i % rowsEach, trades.get(i));
                if ((i + 1) % rowsEach == 0) {
                    statement.addBatch();
                }
                if ((i + 1) % ROWS_PER_BATCH == 0) {
                    statement.executeBatch();
                }
            }
        }
        db.commit();
        db.setAutoCommit(true);
    }

    static void bind(PreparedStatement statement, int row, Trade trade) throws SQLException {
        int before = row * COLUMNS;
        statement.setLong(before + 1, trade.id());
        statement.setDouble(before + 2, trade.price());
        statement.setLong(before + 3, trade.quantity());
        statement.setString(before + 4, trade.symbol());
        statement.setObject(before + 5, trade.at().atOffset(ZoneOffset.UTC));
        if (trade.fee() == null) {
            statement.setNull(before + 6, Types.DOUBLE);
        } else {
            statement.setDouble(before + 6, trade.fee());
        }
    }

    static Trade read(ResultSet row) throws SQLException {
        Instant at = row.getObject(5, OffsetDateTime.class).toInstant();
        double fee = row.getDouble(6);
        Double feeOrNull = row.wasNull() ? null : fee;
        return new Trade(row.getLong(1), row.getDouble(2), row.getLong(3), row.getString(4), at, feeOrNull);
    }
}
