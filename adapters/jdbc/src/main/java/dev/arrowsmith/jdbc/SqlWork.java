package dev.arrowsmith.jdbc;

import java.sql.SQLException;

/** Calls to a driver that give a result. */
@FunctionalInterface
interface SqlWork<T> {
    T run() throws SQLException;
}
