package dev.arrowsmith.adbc;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.stream.NativeStream;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** How DuckDB is asked about Parquet files. */
final class ParquetFiles {
    private ParquetFiles() {}

    static void requireLocal(Path path) throws IOException {
        if (!requireNonNull(path, "path").getFileSystem().equals(FileSystems.getDefault())) {
            throw new FileSystemException(path.toString(), null, "Not in the default file system");
        }
    }

    /** Keeps a database off the network, and lets it spill only to the given folder, or nowhere if that is empty. */
    static void confine(Adbc db, String spillFolder) {
        db.execute("SET autoinstall_known_extensions = false");
        db.execute("SET enable_external_file_cache = false");
        db.execute("SET temp_directory = ?", spillFolder);
    }

    /** Returns SQL that takes each path as a parameter. DuckDB would read a plain text as a pattern. */
    static String names(int files) {
        return Collections.nCopies(files, "{filename: ?::VARCHAR}::VARIANT").toString();
    }

    /** By default, a folder such as {@code year=2020} would replace a column, and an INT96 lose its nanoseconds. */
    static String table(int files) {
        return "read_parquet(" + names(files) + ", hive_partitioning = false, int96_as = 'timestamp_ns')";
    }

    /** Takes a result of texts over, and returns its first row, which is empty if there is none. */
    static List<String> firstRow(ArrowStream result) {
        try (NativeStream rows = NativeStream.takeOver(result);
                ImportedArray batch = rows.nextArray()) {
            if (batch == null) {
                return List.of();
            }
            ArrayNode row = batch.open();
            return IntStream.range(0, row.field().fields().size())
                    .mapToObj(column -> row.child(column).text(0))
                    .toList();
        }
    }
}
