package dev.arrowsmith.adbc;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.internal.stream.FileReplacement;
import dev.arrowsmith.internal.stream.NativeStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Reads and writes Parquet files, each time on a DuckDB of its own.
 *
 * {@snippet :
 * Parquet.write(path, TradeArrow.exportStream(trades));
 * List<Trade> back = TradeArrow.importStream(Parquet.read(path)).toList();
 * }
 *
 * <p>A path names one file of the default file system: it is never a pattern or an address. A file that cannot be
 * opened or created is an {@link UncheckedIOException}. What DuckDB reports, such as a damaged file, is an
 * {@link ArrowException} with {@code STREAM}.
 */
public final class Parquet {
    private Parquet() {}

    /**
     * Streams the rows of one or more files, in order. The result's release closes the database.
     *
     * @throws ArrowException {@code TYPE} if the files differ in more than the order and letter case of their columns,
     *     or have a decimal of more than 38 digits
     * @throws IllegalArgumentException if there is no file
     */
    public static ArrowStream read(Path... files) {
        return NativeStream.export(ParquetScan.open(List.of(files)));
    }

    /**
     * Takes a stream of record batches over and writes it, all or nothing: the rows go to a new file beside the path,
     * which is renamed at the end. If the stream's source fails, its exception is thrown as it is.
     *
     * @return the number of rows
     * @throws ArrowException {@code VALUE} if the file would change a value, or {@code TYPE} if DuckDB cannot hold a
     *     column
     */
    public static long write(Path path, ArrowStream rows) {
        try (rows) {
            requireNonNull(rows, "rows");
            ParquetFiles.requireLocal(path);
            return FileReplacement.write(path, file -> ParquetCopy.write(file, rows));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + path + ": " + e, e);
        }
    }
}
