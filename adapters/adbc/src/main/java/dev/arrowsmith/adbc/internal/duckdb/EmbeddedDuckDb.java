package dev.arrowsmith.adbc.internal.duckdb;

import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.adbc.internal.driver.DatabaseHandle;
import dev.arrowsmith.adbc.internal.driver.Driver;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;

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
        // Windows lets nobody open the file twice, and JDBC cannot name one that has a semicolon.
        boolean claimable = File.separatorChar == '/' && !file.toString().contains(";");
        if (!claimable || !Files.exists(file)) {
            // This creates the file. Without the prefix, DuckDB would open a Parquet or CSV file as a view in memory.
            DatabaseHandle.open(driver, Map.of("path", "duckdb:" + file)).close();
        }
        Runnable endClaim = claimable ? claimFromJdbc(file) : () -> {};
        try {
            DatabaseHandle database = WrittenFiles.open(driver, Map.of("path", file.toString()));
            database.afterRelease(endClaim);
            return database;
        } catch (Throwable e) {
            endClaim.run();
            throw e;
        }
    }

    /**
     * The JDBC driver has instances of its own, and refuses a file that one of them has open with other settings. So an
     * idle connection that only reads finds out about a user's earlier one, and keeps out a later one.
     */
    private static Runnable claimFromJdbc(Path file) {

        Properties settings = new Properties();
        settings.putAll(Map.of("duckdb.read_only", "true", "threads", "1", "custom_user_agent", "arrowsmith"));
        try {
            java.sql.Connection claim = DriverManager.getConnection("jdbc:duckdb:" + file, settings);
            return () -> {
                try {
                    claim.close();
                } catch (SQLException e) {
                    throw new ArrowException(Code.STREAM, "Cannot close " + file + ": " + e.getMessage(), e);
                }
            };
        } catch (SQLException e) {
            String text = String.valueOf(e.getMessage());
            if (text.contains("different configuration") || text.contains("already attached")) {
                throw new ArrowException(
                        Code.STATE,
                        file + " is open through JDBC, and one of the two would lose its commits. Close it there first",
                        e);
            }
            throw new ArrowException(
                    Code.STREAM,
                    text.contains("in-memory database")
                            ? file + " is no DuckDB database. Query it from Adbc.duckdb()"
                            : text,
                    e);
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
