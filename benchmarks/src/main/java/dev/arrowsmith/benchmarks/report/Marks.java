package dev.arrowsmith.benchmarks.report;

import static dev.arrowsmith.benchmarks.report.Mark.ARROW_JAVA;
import static dev.arrowsmith.benchmarks.report.Mark.faster;
import static dev.arrowsmith.benchmarks.report.Mark.heap;
import static dev.arrowsmith.benchmarks.report.Mark.overTuned;
import static dev.arrowsmith.benchmarks.report.Mark.within;

import java.util.List;

/** The rows of the results table, with the goals that the console reports on. */
final class Marks {
    static final List<Mark> ALL = List.of(
            overTuned("Export 16 trades", "TradeExport.*:16", 12),
            overTuned("Export 16 orders", "SmallOrderExport.*", 12),
            overTuned("Export 16 payments", "PaymentExport.*:16", 12),
            overTuned("Export 8,192 trades", "TradeExport.*:8192", 1.4),
            overTuned("Export 1M trades", "TradeExport.*:1000000", Mark.NONE),
            overTuned("Export 8,192 trades, non-ASCII", "NonAsciiExport.*:8192", 1.3),
            overTuned("Export 1M trades, non-ASCII", "NonAsciiExport.*:1000000", Mark.NONE),
            overTuned("Export 8,192 rows of six numbers", "NumericExport.*:8192", 4.5),
            overTuned("Export 1M rows of six numbers", "NumericExport.*:1000000", Mark.NONE),
            overTuned("Export 8,192 orders", "NestedExport.*", 2.5),
            overTuned("Export 8,192 deliveries", "DeliveryExport.*", 1.4),
            overTuned("Export 8,192 payments", "PaymentExport.*:8192", 1.4),
            overTuned("Import 16 trades", "TradeImport.*:16", 8),
            overTuned("Import 8,192 trades", "TradeImport.*:8192", 1.6),
            overTuned("Import 1M trades", "TradeImport.*:1000000", Mark.NONE),
            overTuned("Import 8,192 orders", "NestedImport.*", 1.8),
            overTuned("Import 8,192 deliveries", "DeliveryImport.*", 1.5),
            besideHand(
                    "Export 8,192 rows of six numbers", "NumericExport.arrowsmith:8192", "FlatExportByHand.readings"),
            besideHand("Export 8,192 trades", "TradeExport.arrowsmith:8192", "FlatExportByHand.trades"),
            besideHand("Export 8,192 orders", "NestedExport.arrowsmith", "NestedExport.byHand"),
            besideHand("Export 8,192 deliveries", "DeliveryExport.arrowsmith", "DeliveryExport.byHand"),
            besideHand("Import 8,192 trades", "TradeImport.arrowsmith:8192", "TradeRows.byHand"),
            besideHand("Import 8,192 orders", "NestedImport.arrowsmith", "NestedImport.byHand"),
            besideHand("Import 8,192 deliveries", "DeliveryImport.arrowsmith", "DeliveryImport.byHand"),
            within(
                    "8,192 trades by `BatchBuilder`",
                    "TradeColumns.build",
                    "TradeExport.arrowsmith:8192",
                    "`export`",
                    1.2),
            within(
                    "8,192 trades by `BatchReader`",
                    "TradeColumns.read",
                    "TradeImport.arrowsmith:8192",
                    "`importRows`",
                    1.2),
            besideObjects("Import 8,192 trades", "TradeImport.arrowsmith:8192", "TradeRows.objects"),
            besideObjects("Import 8,192 orders", "NestedImport.arrowsmith", "NestedImport.objects"),
            besideObjects("Import 8,192 deliveries", "DeliveryImport.arrowsmith", "DeliveryImport.objects"),
            within(
                    "8,192 trades by `view.row`",
                    "TradeRows.rowByRow",
                    "TradeImport.arrowsmith:8192",
                    "`importRows`",
                    2),
            within("Export 8,192 trades as beans", "Beans.export", "TradeExport.arrowsmith:8192", "records", 1.1),
            within("Export beans whose class is not final", "Beans.export", "Beans.exportFinal", "a final class", 1.05),
            within("Import 8,192 trades as beans", "Beans.importRows", "TradeImport.arrowsmith:8192", "records", 1.1),
            within("Export maps with `LocalDateTime` keys", "TimeKeys.local", "TimeKeys.instant", "`Instant` keys", 2),
            within("Export vectors as `FLOAT16`", "HalfFloats.export", "HalfFloats.exportByLoop", "a plain loop", 1.3),
            within("Import `FLOAT16` vectors", "HalfFloats.importRows", "HalfFloats.importByLoop", "a plain loop", 2),
            heap("Import `FLOAT16` vectors", "HalfFloats.importRows", "HalfFloats.importByLoop", "a plain loop", 2),
            faster("Pack 1M booleans", "Booleans.pack", "Booleans.packTuned", ARROW_JAVA, 10),
            faster("Unpack 1M booleans", "Booleans.unpack", "Booleans.unpackTuned", ARROW_JAVA, 2),
            overTuned("Process start to first export", "Startup.*", 3),
            overTuned("Export 1M doubles", "VectorExport.*:1000000", Mark.NONE),
            within(
                    "Export 1M doubles",
                    "VectorExport.arrowsmith:1000000",
                    "VectorExport.memcpy:1000000",
                    "memcpy",
                    1.15),
            within(
                    "Export 16M doubles",
                    "VectorExport.arrowsmith:16000000",
                    "VectorExport.memcpy:16000000",
                    "memcpy",
                    1.15),
            within("Export 1,000 × 1,000 doubles, tensor", "MatrixExport.tensor", "MatrixExport.memcpy", "memcpy", 1.3),
            within(
                    "Export 1,000 × 1,000 doubles, column-major",
                    "MatrixExport.columnMajor",
                    "MatrixExport.memcpy",
                    "memcpy",
                    2.5),
            within("Sum 1M longs through a view", "ViewScan.arrowsmith", "ViewScan.array", "long[]", 1.15),
            faster(
                    "Scan 8,192 nested rows through a view",
                    "NestedScan.arrowsmith",
                    "NestedScan.imported",
                    "`importRows`",
                    Mark.NONE),
            overTuned("Append 1M strings", "StringAppend.*", 1.5),
            faster("Find one of 1M strings", "StringSearch.indexOf", "StringSearch.indexOfTuned", ARROW_JAVA, 2.5),
            faster("Scan 1M strings for a part", "StringSearch.contains", "StringSearch.containsTuned", ARROW_JAVA, 3),
            faster(
                    "Scan 1M strings for a part",
                    "StringSearch.contains",
                    "StringSearch.containsInPlace",
                    ARROW_JAVA + " in place",
                    3),
            faster(
                    "Scan 1M strings, parts in turn",
                    "StringSearch.containsInTurn",
                    "StringSearch.containsTuned",
                    ARROW_JAVA,
                    Mark.NONE),
            faster(
                    "Scan 1M strings, parts in turn",
                    "StringSearch.containsInTurn",
                    "StringSearch.containsInPlace",
                    ARROW_JAVA + " in place",
                    Mark.NONE),
            besidePyArrow("Gather", "GATHER"),
            besidePyArrow("Reindex", "REINDEX"),
            besidePyArrow("Retain half of", "RETAIN"),
            within("Sort 3M strings", "StringSort.arrowsmith", "StringSort.pyarrow", "pyarrow", 1),
            onTwoThreads("Gather", "GATHER"),
            onTwoThreads("Reindex", "REINDEX"),
            onTwoThreads("Retain half of", "RETAIN"),
            faster("8,192 trades to IPC bytes", "IpcBytes.write", "IpcBytes.writeTuned", ARROW_JAVA, 1.3),
            faster("8,192 trades from IPC bytes", "IpcBytes.read", "IpcBytes.readTuned", ARROW_JAVA, 1.4),
            faster("16 trades to IPC bytes and back", "IpcBytes.message", "IpcBytes.messageTuned", ARROW_JAVA, 2),
            within("Sum a column of a 1 GB file", "IpcScan.arrowsmith", "IpcScan.mapped", "a plain mapping", 1.2),
            overTuned("Read a file of 262,144 trades, LZ4", "IpcCompressed.*:LZ4", 1),
            overTuned("Read a file of 262,144 trades, ZSTD", "IpcCompressed.*:ZSTD", 1),
            fileBesidePyArrow("LZ4"),
            fileBesidePyArrow("ZSTD"),
            faster("Flight `DoGet` of 1M trades", "FlightTrades.get", "FlightTrades.getTuned", ARROW_JAVA, 1),
            faster("Flight `DoPut` of 1M trades", "FlightTrades.put", "FlightTrades.putTuned", ARROW_JAVA, 1),
            faster("1M records over Flight", "FlightTrades.records", "FlightTrades.recordsTuned", ARROW_JAVA, 1.3),
            faster("10M trades to Parquet", "ParquetTrades.write", "ParquetTrades.parquetJava", "parquet-java", 1.3),
            faster("10M trades from Parquet", "ParquetTrades.read", "ParquetTrades.hardwood", "Hardwood", 1.2),
            within("Read 2 of 8 Parquet columns", "ParquetScans.twoColumns", "ParquetScans.all", "all of them", 0.4),
            within("Filter 1 of 100 row groups", "ParquetScans.oneGroup", "ParquetScans.all", "all of them", 0.05),
            within(
                    "Write and read a Parquet file of one row",
                    "ParquetSmallFiles.oneRow",
                    "ParquetSmallFiles.syncOnly",
                    "its sync alone",
                    Mark.NONE),
            within(
                    "Read 1,000 small Parquet files",
                    "ParquetSmallFiles.folder",
                    "ParquetSmallFiles.folderByDuckDb",
                    "DuckDB's glob",
                    2),
            faster("10M trades into DuckDB", "Database.ingest", "Database.appender", "JDBC appender", Mark.NONE),
            faster("10M trades out of DuckDB", "Database.query", "Database.resultSet", "JDBC ResultSet", 3),
            within(
                    "10,000 lookups by key in DuckDB",
                    "DuckDbStatements.lookups",
                    "DuckDbStatements.lookupsByJdbc",
                    "JDBC",
                    1),
            within(
                    "200 appends of one row to DuckDB",
                    "DuckDbStatements.appends",
                    "DuckDbStatements.appendsByJdbc",
                    "JDBC",
                    2),
            faster("Upsert 1M into 1M in DuckDB", "DuckDbUpsert.arrowsmith", "DuckDbUpsert.batched", "JDBC batches", 3),
            faster("Upsert 1M into 1M in PostgreSQL", "Postgres.upsert", "Postgres.upsertBatched", "JDBC batches", 3),
            faster("1M trades into PostgreSQL", "Postgres.append", "Postgres.appendBatched", "JDBC batches", 2),
            faster("1M trades into PostgreSQL", "Postgres.append", "Postgres.appendByCopy", "`CopyManager`", Mark.NONE),
            within("`Jdbc.query` of 1M trades", "JdbcTrades.query", "JdbcTrades.getters", "bare getters", 1.25),
            within(
                    "`Jdbc.query` of 1M trades, in a transaction",
                    "JdbcTrades.queryInTransaction",
                    "JdbcTrades.getters",
                    "bare getters",
                    1.25),
            within(
                    "`Jdbc.append` of 200,000 trades",
                    "JdbcTrades.append",
                    "JdbcTrades.appendByHand",
                    "JDBC batches",
                    1.2),
            faster("1M trades out of PostgreSQL", "Postgres.query", "Postgres.resultSet", "JDBC ResultSet", 1));

    private Marks() {}

    private static Mark besideHand(String work, String ours, String byHand) {
        return within(work, ours, byHand, "by hand", 1.2);
    }

    private static Mark besideObjects(String work, String ours, String objects) {
        return heap(work, ours, objects, "the objects alone", 1.15);
    }

    private static Mark besidePyArrow(String verb, String operation) {
        return within(
                verb + " 4M strings",
                "StringSelect.arrowsmith:" + operation,
                "StringSelect.pyarrow:" + operation,
                "pyarrow",
                1.25);
    }

    private static Mark fileBesidePyArrow(String codec) {
        return within(
                "Read a file of 262,144 trades, " + codec,
                "IpcCompressed.arrowsmith:" + codec,
                "IpcCompressed.pyarrow:" + codec,
                "pyarrow",
                1.3);
    }

    private static Mark onTwoThreads(String verb, String operation) {
        return faster(
                verb + " 4M strings, two threads",
                "StringSelect.twoThreads:" + operation,
                "StringSelect.arrowsmith:" + operation,
                "one thread",
                1);
    }
}
