package dev.arrowsmith.adbc.internal.duckdb;

import static java.util.regex.Pattern.CASE_INSENSITIVE;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.adbc.internal.driver.DatabaseHandle;
import dev.arrowsmith.adbc.internal.driver.Driver;
import dev.arrowsmith.adbc.internal.session.Connection;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Which database writes to which file. DuckDB's lock lets in a second one of the same process, which loses commits. */
public final class WrittenFiles {
    private static final Pattern ATTACHMENT = Pattern.compile("(?:^|;)\\s*+(?:AT|DE)TACH\\b", CASE_INSENSITIVE);
    private static final Pattern ATTACH_TO_WRITE = Pattern.compile(
            "(?:^|;)\\s*+ATTACH\\b[\\w\\s]*+(['\"]{2,}+)(?![^;]*\\bREAD_?ONLY\\b(?!\\s*+(?:false|0)))",
            CASE_INSENSITIVE);

    private static final Map<Path, DatabaseHandle> WRITERS = new HashMap<>();

    private WrittenFiles() {}

    /** Opens a database of DuckDB's driver, unless another one writes to its file. */
    public static synchronized DatabaseHandle open(Driver driver, Map<String, String> options) {
        String name = options.getOrDefault("path", options.getOrDefault("uri", ""));
        if (name.isEmpty() || "READ_ONLY".equalsIgnoreCase(options.get("access_mode"))) {
            return DatabaseHandle.open(driver, options);
        }
        existing(name).ifPresent(WrittenFiles::requireFree);
        existing(name).ifPresent(JdbcClaims::requireUnused);
        DatabaseHandle database = DatabaseHandle.open(driver, options);
        existing(name).ifPresent(file -> WRITERS.put(file, database));
        return database;
    }

    static synchronized void requireFree(Path file) {
        WRITERS.values().removeIf(DatabaseHandle::isReleased);
        if (WRITERS.containsKey(file)) {
            throw new ArrowException(
                    Code.STATE,
                    "Another database in this process writes to " + file + ", and one of the two would lose its"
                            + " commits. Close or detach it there first, or share it with Adbc.duckdb(file)");
        }
    }

    static boolean areChangedBy(SqlText text) {
        return text.has(ATTACHMENT);
    }

    /** Runs SQL that attaches or detaches, to its end. The refusal comes first, since even a detach writes. */
    static <T> T change(Connection connection, SqlText text, Supplier<T> run) {
        try {
            for (MatchResult attach : text.find(ATTACH_TO_WRITE)) {
                String name = text.sql().substring(attach.start(1) + 1, attach.end(1) - 1);
                existing(name.replace("''", "'")).ifPresent(file -> claim(file, connection.database()));
            }
            return run.get();
        } finally {
            refresh(connection);
        }
    }

    private static synchronized void claim(Path file, DatabaseHandle database) {
        if (!database.equals(WRITERS.get(file))) {
            requireFree(file);
            JdbcClaims.requireUnused(file);
            WRITERS.put(file, database);
        }
    }

    @SuppressWarnings("EmptyCatch")
    private static void refresh(Connection connection) {
        String sql = "SELECT path FROM duckdb_databases() WHERE type = 'duckdb' AND NOT readonly AND path IS NOT NULL";
        try {
            List<Path> files = connection.rows(sql).stream()
                    .flatMap(row -> existing(row.text(0)).stream())
                    .toList();
            synchronized (WrittenFiles.class) {
                WRITERS.values().removeIf(writer -> writer.equals(connection.database()) || writer.isReleased());
                files.forEach(file -> WRITERS.putIfAbsent(file, connection.database()));
            }
        } catch (ArrowException e) {
            // A cancelled call or a failed transaction cannot ask, so its claims stand.
        }
    }

    /** A name may also be that of a new file, of a database in memory or of a server. */
    private static Optional<Path> existing(String name) {
        String path = name.replaceFirst("^(?:duckdb|file):", "");
        try {
            return path.isEmpty() ? Optional.empty() : Optional.of(Path.of(path).toRealPath());
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }
}
