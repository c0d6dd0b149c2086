package dev.arrowsmith.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A cursor that PostgreSQL keeps outside any transaction. Its driver streams a result only within one, and a transaction of ours
 * would swallow whatever else the caller does with the connection until the stream is closed.
 */
final class HeldCursor implements Cursor {
    private final Connection connection;
    private final String name;
    private int wanted = FIRST_FETCH;

    private PreparedStatement fetch;
    private int fetchRows = FIRST_FETCH;
    private ResultSet result;
    private int taken;

    private HeldCursor(Connection connection, String name, PreparedStatement fetch) throws SQLException {
        this.connection = connection;
        this.name = name;
        this.fetch = fetch;
        this.result = fetch.executeQuery();
    }

    static Cursor open(Dialect dialect, String sql, List<@Nullable Object> parameters) throws SQLException {
        Connection connection = dialect.connection;
        String name = "arrowsmith_" + UUID.randomUUID().toString().replace("-", "");
        try (PreparedStatement declare =
                dialect.prepare("DECLARE " + name + " NO SCROLL CURSOR WITH HOLD FOR " + sql, parameters)) {
            declare.execute();
        }
        Cleanup drop = () -> drop(connection, name);
        return Errors.closingOnFailure(drop, () -> {
            PreparedStatement fetch = prepareFetch(connection, name, FIRST_FETCH);
            return Errors.closingOnFailure(fetch, () -> new HeldCursor(connection, name, fetch));
        });
    }

    private static PreparedStatement prepareFetch(Connection connection, String name, int rows) throws SQLException {
        return connection.prepareStatement("FETCH " + rows + " FROM " + name);
    }

    private static void drop(Connection connection, String name) throws SQLException {
        if (!connection.isClosed()) {
            try (Statement statement = connection.createStatement()) {
                statement.execute("CLOSE " + name);
            }
        }
    }

    @Override
    public ResultSet result() {
        return result;
    }

    @Override
    public boolean next() throws SQLException {
        if (taken == fetchRows) {
            if (wanted != fetchRows) {
                fetch.close();
                fetch = prepareFetch(connection, name, wanted);
                fetchRows = wanted;
            }
            result = fetch.executeQuery();
            taken = 0;
        }
        taken++;
        return result.next();
    }

    @Override
    public void fetchAtOnce(int rows) {
        wanted = rows;
    }

    @Override
    public void close() throws SQLException {
        Cleanup drop = () -> drop(connection, name);
        try (drop) {
            fetch.close();
        }
    }
}
