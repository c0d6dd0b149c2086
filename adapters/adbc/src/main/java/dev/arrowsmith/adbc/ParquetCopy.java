package dev.arrowsmith.adbc;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import dev.arrowsmith.internal.error.Failures;
import java.nio.file.Path;
import java.util.List;

/** Writes a Parquet file by way of a table, since DuckDB's driver takes a stream for nothing else. */
final class ParquetCopy {
    private ParquetCopy() {}

    /** Returns the number of rows. */
    static long write(Path file, ArrowStream rows) {
        List<ArrowField> columns = rows.field().children();
        try (Adbc db = Adbc.duckdb()) {
            // DuckDB creates this folder when the table outgrows its memory, and removes it as it closes.
            ParquetFiles.confine(db, file + ".spill");
            long count = db.ingest("parquet", rows);
            db.execute("COPY parquet TO ? (FORMAT parquet, USE_TMP_FILE false)", file.toString());
            for (ArrowField column : columns) {
                // An interval must keep each of its parts, and a duration only its length.
                if (holds(column, "ti")) {
                    requireKept(db, column.name(), "given::VARCHAR <> stored::VARCHAR", file);
                } else if (holds(column, "tD")) {
                    requireKept(db, column.name(), "given IS DISTINCT FROM stored", file);
                }
            }
            return count;
        }
    }

    private static boolean holds(ArrowField field, String formatPrefix) {
        ArrowField values = field.dictionary();
        return field.format().startsWith(formatPrefix)
                || (values != null && holds(values, formatPrefix))
                || field.children().stream().anyMatch(child -> holds(child, formatPrefix));
    }

    /** Parquet's interval has 32 bits of milliseconds, and DuckDB cuts a value to fit, or turns its hours into days. */
    private static void requireKept(Adbc db, String column, String differs, Path file) {
        String changed = """
                SELECT row::VARCHAR, given::VARCHAR, stored::VARCHAR
                FROM (SELECT row_number() OVER () - 1 AS row, %1$s AS given FROM parquet)
                POSITIONAL JOIN (SELECT %1$s AS stored FROM %2$s)
                WHERE %3$s ORDER BY row LIMIT 1""".formatted(SqlText.identifier(column), ParquetFiles.table(1), differs);
        List<String> found = ParquetFiles.firstRow(db.query(changed, file.toString()));
        if (!found.isEmpty()) {
            String problem = "Parquet would change " + Failures.quote(found.get(1)) + " to "
                    + Failures.quote(found.get(2)) + ". Write it as a number, or to Arrow IPC";
            throw Failures.at(Code.VALUE, column, Long.parseLong(found.getFirst()), problem);
        }
    }
}
