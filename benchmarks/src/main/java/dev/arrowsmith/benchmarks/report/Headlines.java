package dev.arrowsmith.benchmarks.report;

import java.util.List;

/** The rows that a user would choose a library by, which the manual shows. */
final class Headlines {
    private static final List<String> WORK = List.of(
            "Export 16 trades",
            "Import 16 trades",
            "Export 8,192 trades",
            "Import 8,192 trades",
            "Export 8,192 rows of six numbers",
            "Export 8,192 orders",
            "Process start to first export",
            "16 trades to IPC bytes and back",
            "8,192 trades to IPC bytes",
            "1M records over Flight",
            "10M trades to Parquet",
            "10M trades from Parquet",
            "10M trades into DuckDB",
            "10M trades out of DuckDB",
            "1M trades into PostgreSQL");

    private Headlines() {}

    /** Returns the first mark for each piece of work, which is the one beside its usual peer. */
    static List<Mark> marks() {
        return WORK.stream()
                .map(work -> Marks.ALL.stream()
                        .filter(mark -> mark.work().equals(work))
                        .findFirst()
                        .orElseThrow())
                .toList();
    }
}
