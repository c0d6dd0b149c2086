package dev.arrowsmith.jdbc;

import java.sql.SQLException;

/** Calls to a driver that put something back. Within {@code try}, their failure hides no earlier one. */
@FunctionalInterface
interface Cleanup extends AutoCloseable {
    @Override
    void close() throws SQLException;
}
