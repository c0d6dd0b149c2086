package dev.arrowsmith.adbc;

import dev.arrowsmith.adbc.internal.batch.ValueRules;
import dev.arrowsmith.adbc.internal.driver.DatabaseHandle;
import dev.arrowsmith.adbc.internal.driver.Driver;
import dev.arrowsmith.adbc.internal.duckdb.DuckDbDialect;
import dev.arrowsmith.adbc.internal.duckdb.DuckDbTables;
import dev.arrowsmith.adbc.internal.duckdb.WrittenFiles;
import dev.arrowsmith.adbc.internal.ingest.TableRules;
import dev.arrowsmith.adbc.internal.postgres.PostgresDialect;
import dev.arrowsmith.adbc.internal.postgres.PostgresTables;
import dev.arrowsmith.adbc.internal.session.Connection;
import dev.arrowsmith.adbc.internal.session.Dialect;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import dev.arrowsmith.adbc.internal.sqlite.SqliteDialect;
import dev.arrowsmith.adbc.internal.sqlite.SqliteTables;
import java.util.Map;
import java.util.function.Function;

/** What is peculiar to one database. A new one needs a package of its own and a line here. */
record Product(Dialect dialect, Function<Connection, TableRules> tables) {
    static DatabaseHandle open(Driver driver, Map<String, String> options) {
        return driver.isDuckDb() ? WrittenFiles.open(driver, options) : DatabaseHandle.open(driver, options);
    }

    static Product of(Driver driver) {
        if (driver.isDuckDb()) {
            return new Product(new DuckDbDialect(), DuckDbTables::new);
        }
        if (driver.isOf("Postgresql")) {
            return new Product(new PostgresDialect(), PostgresTables::new);
        }
        if (driver.isOf("Sqlite")) {
            return new Product(new SqliteDialect(), SqliteTables::new);
        }
        return new Product(new Dialect(SqlText.Syntax.STANDARD, new ValueRules()), TableRules::new);
    }
}
