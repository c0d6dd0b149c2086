package dev.arrowsmith.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Savepoint;
import java.util.UUID;

/** Makes work all or nothing: in a transaction of its own, or behind a savepoint in the caller's. */
final class Transaction {
    private Transaction() {}

    static <T> T run(Dialect dialect, SqlWork<T> work) throws SQLException {
        Connection connection = dialect.connection();
        if (dialect.needsSavepointInSql()) {
            // The work may run a stream's source, which may append too, and MariaDB forgets a name that is used again.
            String savepoint =
                    "SAVEPOINT arrowsmith_" + UUID.randomUUID().toString().replace("-", "");
            dialect.execute(savepoint);
            Cleanup release = () -> dialect.execute("RELEASE " + savepoint);
            return complete(work, release, () -> {
                dialect.execute("ROLLBACK TO " + savepoint);
                release.close();
            });
        }
        if (!connection.getAutoCommit()) {
            Savepoint savepoint = connection.setSavepoint();
            return complete(work, () -> release(connection, savepoint), () -> {
                connection.rollback(savepoint);
                release(connection, savepoint);
            });
        }
        connection.setAutoCommit(false);
        // Turning auto-commit on commits, so it must not follow a rollback that failed.
        T result = complete(work, connection::commit, () -> {
            connection.rollback();
            connection.setAutoCommit(true);
        });
        connection.setAutoCommit(true);
        return result;
    }

    private static <T> T complete(SqlWork<T> work, Cleanup keep, Cleanup undo) throws SQLException {
        return Errors.closingOnFailure(undo, () -> {
            T result = work.run();
            keep.close();
            return result;
        });
    }

    private static void release(Connection connection, Savepoint savepoint) throws SQLException {
        try {
            connection.releaseSavepoint(savepoint);
        } catch (SQLFeatureNotSupportedException e) {
            // Then it ends with its transaction.
        }
    }
}
