package dev.arrowsmith.adbc.internal.duckdb;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import java.io.File;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;

/**
 * DuckDB's JDBC driver has instances of its own, and refuses a file that one of them has open with other settings. So an
 * idle connection that only reads finds out about a user's earlier one, and keeps out a later one.
 */
final class JdbcClaims {
    private JdbcClaims() {}

    /** Windows lets nobody open the file twice, and JDBC cannot name one that has a semicolon. */
    static boolean canClaim(Path file) {
        return File.separatorChar == '/' && !file.toString().contains(";");
    }

    /** Refuses a file that JDBC has open. Any other fault is left for whoever opens it to report. */
    static void requireUnused(Path file) {
        try {
            if (canClaim(file)) {
                claim(file).run();
            }
        } catch (ArrowException e) {
            if (e.code() == Code.STATE) {
                throw e;
            }
        }
    }

    /** Returns what ends the claim. */
    static Runnable claim(Path file) {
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
}
