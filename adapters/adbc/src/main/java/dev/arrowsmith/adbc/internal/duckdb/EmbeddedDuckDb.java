package dev.arrowsmith.adbc.internal.duckdb;

import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.adbc.internal.driver.DatabaseHandle;
import dev.arrowsmith.adbc.internal.driver.Driver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** DuckDB's ADBC driver, which is part of the native library in its JDBC jar. */
public final class EmbeddedDuckDb {
    private static final String ENTRY_POINT = Driver.DUCKDB_ENTRY_POINT;

    /** DuckDB's lock does not keep out a second instance in the same process, which would lose writes. */
    private static final Map<Path, DatabaseHandle> FILES = new HashMap<>();

    private EmbeddedDuckDb() {}

    public static DatabaseHandle inMemory() {
        return DatabaseHandle.open(driver(), Map.of());
    }

    public static synchronized DatabaseHandle onFile(Path file) {
        Path realPath = realPath(file.toAbsolutePath());
        FILES.values().removeIf(DatabaseHandle::isReleased);
        DatabaseHandle database = FILES.get(realPath);
        if (database == null || !database.retain()) {
            database = open(realPath);
            FILES.put(realPath, database);
        }
        return database;
    }

    private static DatabaseHandle open(Path file) {
        if (String.valueOf(file.getParent()).contains("?")) {
            throw new IllegalArgumentException("DuckDB cannot write its log in a folder whose path has a '?': " + file);
        }
        WrittenFiles.requireFree(file);
        Driver driver = driver();
        boolean claimable = JdbcClaims.canClaim(file);
        if (!claimable || !Files.exists(file)) {
            // This creates the file. Without the prefix, DuckDB would open a Parquet or CSV file as a view in memory.
            DatabaseHandle.open(driver, Map.of("path", "duckdb:" + file)).close();
        }
        Runnable endClaim = claimable ? JdbcClaims.claim(file) : () -> {};
        try {
            DatabaseHandle database = WrittenFiles.open(driver, Map.of("path", file.toString()));
            database.afterRelease(endClaim);
            return database;
        } catch (Throwable e) {
            endClaim.run();
            throw e;
        }
    }

    private static Path realPath(Path file) {
        Path folder = file.getParent();
        try {
            return folder == null || Files.exists(file)
                    ? file.toRealPath()
                    : folder.toRealPath().resolve(file.getFileName());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot open " + file + ": " + e, e);
        }
    }

    private static Driver driver() {
        SymbolLookup loaded = SymbolLookup.loaderLookup();
        if (loaded.find(ENTRY_POINT).isEmpty()) {
            loadLibrary();
        }
        loaded.find(ENTRY_POINT).ifPresent(UnpackedLibrary::delete);
        return Driver.of(loaded, "The class loader of arrowsmith-adbc, which must load duckdb_jdbc too,", ENTRY_POINT);
    }

    /** The jar unpacks and loads its library for the first JDBC connection. */
    private static void loadLibrary() {
        try {
            // DriverManager's own search misses a jar that arrived after its first use, as on a Spark executor.
            Class.forName("org.duckdb.DuckDBDriver");
            DriverManager.getConnection("jdbc:duckdb:").close();
        } catch (ClassNotFoundException | SQLException e) {
            throw new IllegalStateException("Adbc.duckdb needs org.duckdb:duckdb_jdbc, which did not load: " + e, e);
        } catch (LinkageError e) {
            throw new IllegalStateException(
                    "The native library of org.duckdb:duckdb_jdbc did not load on %s (%s). If the jar has none for this"
                                    .formatted(System.getProperty("os.name"), System.getProperty("os.arch"))
                            + " platform, as for an Intel Mac or for Linux with musl, install DuckDB's own library and"
                            + " pass it to Adbc.open. The cause: " + requireNonNullElse(e.getCause(), e),
                    e);
        }
    }
}
