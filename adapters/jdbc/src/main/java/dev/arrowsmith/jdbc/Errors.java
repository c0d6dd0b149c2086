package dev.arrowsmith.jdbc;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import java.sql.SQLException;

/** What becomes of a driver's failures. */
final class Errors {
    private Errors() {}

    static ArrowException ofDriver(String work, SQLException cause) {
        return new ArrowException(Code.STREAM, work + " failed: " + cause.getMessage(), cause);
    }

    /** Runs work that takes a resource over only if it succeeds. */
    static <T> T closingOnFailure(AutoCloseable resource, SqlWork<T> work) throws SQLException {
        try {
            return work.run();
        } catch (Throwable e) {
            try {
                resource.close();
            } catch (Exception later) {
                e.addSuppressed(later);
            }
            throw e;
        }
    }
}
