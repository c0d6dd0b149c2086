package dev.arrowsmith.adbc;

import dev.arrowsmith.adbc.internal.driver.Driver;
import dev.arrowsmith.adbc.internal.driver.EmbeddedDuckDb;
import dev.arrowsmith.adbc.internal.duckdb.DuckDbDialect;
import dev.arrowsmith.adbc.internal.engine.Connection;
import dev.arrowsmith.adbc.internal.engine.Dialect;
import dev.arrowsmith.adbc.internal.postgres.PostgresDialect;
import dev.arrowsmith.adbc.internal.sqlite.SqliteDialect;

/** Picks the dialect of a connection's driver. A new database needs a subclass of {@link Dialect} and a line here. */
final class Dialects {
    private Dialects() {}

    static Dialect of(Connection connection) {
        Driver driver = connection.driver();
        if (driver.entryPoint().equals(EmbeddedDuckDb.ENTRY_POINT)) {
            return new DuckDbDialect(connection);
        }
        if (driver.isOf("Postgresql")) {
            return new PostgresDialect(connection);
        }
        return driver.isOf("Sqlite") ? new SqliteDialect(connection) : new Dialect(connection, driver.libraryName());
    }
}
