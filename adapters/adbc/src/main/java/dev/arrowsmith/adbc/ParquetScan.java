package dev.arrowsmith.adbc;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.adbc.internal.driver.DriverError;
import dev.arrowsmith.internal.abi.BatchSource;
import dev.arrowsmith.internal.abi.Struct;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.stream.NativeStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessMode;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** A query of Parquet files, which owns its database. */
record ParquetScan(Adbc db, NativeStream rows) implements BatchSource {
    private static final int MAX_DIGITS = 38;

    static ParquetScan open(List<Path> paths) {
        if (paths.isEmpty()) {
            throw new IllegalArgumentException("Parquet.read needs at least one file");
        }
        List<String> files = paths.stream().map(ParquetScan::readable).toList();
        Adbc db = Adbc.duckdb();
        try {
            ParquetFiles.confine(db, "");
            requireExactDecimals(db, files);
            if (files.size() > 1) {
                requireSameColumns(db, files);
            }
            ArrowStream rows = db.query("FROM " + ParquetFiles.table(files.size()), files.toArray());
            return new ParquetScan(db, NativeStream.takeOver(rows));
        } catch (Throwable e) {
            Failures.closeAfter(e, db);
            throw e;
        }
    }

    private static String readable(Path path) {
        try {
            ParquetFiles.requireLocal(path);
            path.getFileSystem().provider().checkAccess(path, AccessMode.READ);
            if (!Files.isRegularFile(path)) {
                throw new FileSystemException(path.toString(), null, "Not a regular file");
            }
            return path.toRealPath().toString();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + path + ": " + e, e);
        }
    }

    private static void requireExactDecimals(Adbc db, List<String> files) {
        String wide = "SELECT name, file_name FROM parquet_schema(%s) WHERE precision > %d LIMIT 1"
                .formatted(ParquetFiles.names(files.size()), MAX_DIGITS);
        List<String> found = ParquetFiles.firstRow(db.query(wide, files.toArray()));
        if (!found.isEmpty()) {
            String problem = "in " + found.get(1) + " it is a decimal of more than " + MAX_DIGITS
                    + " digits, which DuckDB would round to a double. Query the other columns with Adbc";
            throw Failures.at(Code.TYPE, found.getFirst(), problem);
        }
    }

    /** DuckDB would drop a later file's other columns, and round its values to the first file's types. */
    private static void requireSameColumns(Adbc db, List<String> files) {
        Map<String, String> first = types(db, files.getFirst());
        for (String file : files.subList(1, files.size())) {
            Map<String, String> other = types(db, file);
            TreeSet<String> columns = new TreeSet<>(first.keySet());
            columns.addAll(other.keySet());
            for (String column : columns) {
                String expected = first.getOrDefault(column, "missing");
                String found = other.getOrDefault(column, "missing");
                if (!found.equals(expected)) {
                    String problem = "it is %s in %s, but %s in %s. Read the files one by one"
                            .formatted(expected, files.getFirst(), found, file);
                    throw Failures.at(Code.TYPE, column, problem);
                }
            }
        }
    }

    private static Map<String, String> types(Adbc db, String file) {
        try (ArrowStream none = db.query("FROM " + ParquetFiles.table(1) + " LIMIT 0", file)) {
            Map<String, String> types = new TreeMap<>();
            addTypes(none.field(), "", types);
            return types;
        }
    }

    private static void addTypes(ArrowField parent, String path, Map<String, String> types) {
        for (ArrowField child : parent.children()) {
            String childPath = Failures.join(path, child.name().toLowerCase(Locale.ROOT));
            types.merge(childPath, "'" + child.format() + "'", (a, b) -> a + " and " + b);
            addTypes(child, childPath, types);
        }
    }

    @Override
    public Field field() {
        return rows.uncheckedField();
    }

    @Override
    public boolean next(long array) {
        try (ImportedArray batch = rows.nextArray()) {
            if (batch != null) {
                Struct.ARRAY.move(batch.address(), array);
            }
            return batch != null;
        } catch (ArrowException e) {
            if (e.code() != Code.VALUE || !DriverError.says(e, "infinity")) {
                throw e;
            }
            String problem = "found infinity, or an INT96 timestamp outside 1677 to 2262. Adbc reads the latter in"
                    + " microseconds, with read_parquet";
            throw Failures.at(Code.VALUE, e.column().orElse(""), e.row().orElse(Failures.NO_ROW), problem);
        }
    }

    @Override
    public void close() {
        try (db) {
            rows.close();
        }
    }
}
