package dev.arrowsmith.adbc.internal.driver;

import static java.util.Objects.requireNonNullElse;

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
    public static final String ENTRY_POINT = "duckdb_adbc_init";

    /** DuckDB's lock does not keep out a second instance in the same process, which would lose writes. */
    private static final Map<Path, Database> FILES = new HashMap<>();

    private EmbeddedDuckDb() {}

    public static Database inMemory() {
        return Database.open(driver(), Map.of());
    }

    public static synchronized Database onFile(Path file) {
        Path realPath = realPath(file.toAbsolutePath());
        FILES.values().removeIf(Database::isReleased);
        Database database = FILES.get(realPath);
        if (database == null || !database.retain()) {
            database = Database.open(driver(), Map.of("path", realPath.toString()));
            FILES.put(realPath, database);
        }
        return database;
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
