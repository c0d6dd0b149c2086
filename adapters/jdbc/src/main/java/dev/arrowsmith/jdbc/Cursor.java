package dev.arrowsmith.jdbc;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** The rows of a query, with whatever must be closed after them. */
interface Cursor extends AutoCloseable {
    /** The first fetch is small, since the size of a row is not known yet. */
    int FIRST_FETCH = 16;

    /** Returns the result that has the current row, which may be another after {@link #next()}. */
    ResultSet result();

    boolean next() throws SQLException;

    /** Says how many rows are worth one trip to the server. */
    void fetchAtOnce(int rows) throws SQLException;

    @Override
    void close() throws SQLException;

    /** Returns the rows of a result whose statement and fetch size are the caller's. */
    static Cursor over(ResultSet result) {
        return new Plain(result, result::close, false);
    }

    /** Runs a query, and owns its statement. */
    static Cursor executing(PreparedStatement statement) throws SQLException {
        return new Plain(statement.executeQuery(), statement::close, statement.getFetchSize() > 0);
    }

    /** One result, which its driver fetches. */
    record Plain(ResultSet result, Cleanup owner, boolean paced) implements Cursor {
        @Override
        public boolean next() throws SQLException {
            return result.next();
        }

        @Override
        public void fetchAtOnce(int rows) throws SQLException {
            if (paced) {
                result.setFetchSize(rows);
            }
        }

        /** The result goes first: MariaDB's statement would load the rest of it. */
        @Override
        public void close() throws SQLException {
            try (owner) {
                result.close();
            }
        }
    }
}
