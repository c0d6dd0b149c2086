package dev.arrowsmith.examples.quickstart;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.adbc.Adbc;
import dev.arrowsmith.ipc.ArrowIpc;
import dev.arrowsmith.parquet.Parquet;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Sums up daily weather from a CSV, Parquet or Arrow file, prints the result and writes it to Parquet. */
public final class Quickstart {
    static final String SUMMARY = """
        SELECT weather,
               count(*)                     AS days,
               round(avg(temp_max), 1)      AS mean_high,
               min(temp_min)                AS lowest,
               round(sum(precipitation), 1) AS precipitation,
               max(date)                    AS last_seen
        FROM (SELECT * REPLACE (nfc_normalize(lower(trim(weather))) AS weather) FROM days)
        GROUP BY weather ORDER BY days DESC, weather\
        """;

    /**
     * Evens out line ends, and drops the lines that hold no value. The lenient mode that takes such files would also drop
     * a row's surplus fields, so it reads only whole lines, and the strict mode reads their fields.
     */
    private static final String TIDY_LINES = """
        COPY (FROM read_csv($1, columns = {line: VARCHAR}, delim = chr(31), quote = '', escape = '',
                            header = false, auto_detect = false, strict_mode = false)
              WHERE regexp_matches(line, '[^\\s,;]'))
        TO $2 (HEADER false, QUOTE '', DELIMITER e'\\x1F')\
        """;

    private Quickstart() {}

    /** Takes the file to read and the Parquet file to write. */
    public static void main(String[] args) {
        if (args.length != 2) {
            System.err.println("Usage: Quickstart INPUT.{csv,parquet,arrow,feather} OUTPUT.parquet");
            System.exit(2);
        }
        try (Adbc db = Adbc.duckdb()) {
            db.execute("SET autoinstall_known_extensions = false");
            run(db, Path.of(args[0]), Path.of(args[1]), System.out);
        } catch (ArrowException | IllegalArgumentException | UncheckedIOException e) {
            System.err.println(args[0] + ": " + e.getMessage());
            System.exit(1);
        }
    }

    static void run(Adbc db, Path input, Path output, PrintStream out) {
        // A file's rows become records.
        List<Day> days = DayArrow.importStream(read(db, input)).toList();

        // Records become a table, and SQL sums them up as other records.
        db.ingest("days", DayArrow.exportStream(days));
        List<Summary> summaries = SummaryArrow.importStream(db.query(SUMMARY)).toList();

        Parquet.write(output, SummaryArrow.exportStream(summaries));

        print(summaries, out);
        out.printf("%nRead %d days from %s%nWrote %s%n", days.size(), input, output);
    }

    private static ArrowStream read(Adbc db, Path input) {
        if (!Files.isRegularFile(input)) {
            throw new IllegalArgumentException("no such file");
        }
        String file = input.toAbsolutePath().toString();
        return switch (file.substring(file.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
            case "arrow", "feather" -> ArrowIpc.read(input);
            case "parquet" -> Parquet.read(input);
            default -> readCsv(db, file);
        };
    }

    private static ArrowStream readCsv(Adbc db, String file) {
        try {
            Path tidy = Files.createTempFile("days", ".csv");
            try {
                db.execute(TIDY_LINES, file, tidy.toString());
                db.execute("CREATE TEMP TABLE csv AS FROM read_csv(?, dateformat = '%Y-%m-%d')", tidy.toString());
            } finally {
                Files.delete(tidy);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return db.query("FROM csv");
    }

    private static void print(List<Summary> summaries, PrintStream out) {
        String row = "%-10s %6s %10s %7s %14s  %s%n";
        out.printf(row, "weather", "days", "mean high", "lowest", "precipitation", "last seen");
        for (Summary s : summaries) {
            out.printf(row, s.weather(), s.days(), s.meanHigh(), s.lowest(), s.precipitation(), s.lastSeen());
        }
    }
}
