package dev.arrowsmith.jdbc;

import static java.util.Objects.requireNonNull;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A cursor that PostgreSQL keeps outside any transaction. Its driver streams a result only within one, and a transaction of ours
 * would swallow whatever else the caller does with the connection until the stream is closed.
 */
final class HeldCursor implements Cursor {
    private final Dialect dialect;
    private final String name = "arrowsmith_" + UUID.randomUUID().toString().replace("-", "");

    private @Nullable PreparedStatement fetch;
    private @Nullable ResultSet result;
    private int wanted = FIRST_FETCH;
    private int fetched;
    private int taken;

    private HeldCursor(Dialect dialect) {
        this.dialect = dialect;
    }

    static Cursor open(Dialect dialect, String sql, List<@Nullable Object> parameters) throws SQLException {
        HeldCursor cursor = new HeldCursor(dialect);
        try (PreparedStatement declare =
                dialect.prepare("DECLARE " + cursor.name + " NO SCROLL CURSOR WITH HOLD FOR " + sql, parameters)) {
            declare.execute();
        }
        return Errors.closingOnFailure(cursor, () -> {
            cursor.fetch();
            return cursor;
        });
    }

    /** The driver changes to its binary protocol for a statement that runs again. */
    private void fetch() throws SQLException {
        if (fetch == null || wanted != fetched) {
            closeFetch();
            fetch = dialect.connection().prepareStatement("FETCH " + wanted + " FROM " + name);
            fetched = wanted;
        }
        result = fetch.executeQuery();
        taken = 0;
    }

    private void closeFetch() throws SQLException {
        if (fetch != null) {
            fetch.close();
        }
    }

    @Override
    public ResultSet result() {
        return requireNonNull(result);
    }

    @Override
    public boolean next() throws SQLException {
        if (taken == fetched) {
            fetch();
        }
        taken++;
        return result().next();
    }

    @Override
    public void fetchAtOnce(int rows) {
        wanted = rows;
    }

    /** A rollback or a pool may have dropped it, and closing it again would fail whatever transaction is open by then. */
    @Override
    public void close() throws SQLException {
        closeFetch();
        if (!dialect.connection().isClosed()
                && dialect.ask("SELECT name FROM pg_cursors WHERE name = ?", name)
                        .equals(name)) {
            dialect.execute("CLOSE " + name);
        }
    }
}
