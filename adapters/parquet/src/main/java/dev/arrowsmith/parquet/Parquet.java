package dev.arrowsmith.parquet;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.RecordSink;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.sink.BatchingSink;
import dev.arrowsmith.internal.stream.NativeStream;
import dev.arrowsmith.parquet.internal.folder.FolderDestination;
import dev.arrowsmith.parquet.internal.scan.ListedFile;
import dev.arrowsmith.parquet.internal.scan.ScanRequest;
import dev.arrowsmith.parquet.internal.scan.ScanSource;
import dev.arrowsmith.parquet.internal.write.FileDestination;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Reads and writes Parquet files and folders, in bounded memory.
 *
 * {@snippet :
 * Parquet.write(path, TradeArrow.exportStream(trades));
 * List<Trade> back = TradeArrow.importStream(Parquet.read(path)).toList();
 * }
 *
 * <p>A path may be of any file system, and is never a pattern. An I/O failure is an {@link UncheckedIOException}, and a
 * damaged file an {@link ArrowException} with {@code LAYOUT}. A writer refuses a type that Parquet lacks with {@code
 * TYPE} before it writes a byte, and a value that it would change with {@code VALUE}.
 */
public final class Parquet {
    private Parquet() {}

    /**
     * Streams the rows of files and folders, in order. A folder gives its files by name, at any depth, without the names
     * that start with {@code _} or {@code .}; one below it such as {@code day=2026-01-01} adds a column of text.
     *
     * <p>An import of records decodes only their columns, and binds each file by itself. Any other consumer gets the
     * schema of {@link ParquetScan#field()}.
     *
     * @throws IllegalArgumentException if there is no path
     */
    public static ArrowStream read(Path... paths) {
        return scan(paths).stream();
    }

    /** Streams the rows of a file in memory, which must not change until the stream is released. */
    public static ArrowStream read(byte[] file) {
        return ScanSource.open(new ScanRequest(List.of(ListedFile.of(requireNonNull(file, "file"))), null, null));
    }

    /**
     * Starts a scan of what {@link #read(Path...)} reads, to pick columns and rows.
     *
     * @throws IllegalArgumentException if there is no path
     */
    public static ParquetScan scan(Path... paths) {
        if (paths.length == 0) {
            throw new IllegalArgumentException("Parquet needs at least one file or folder to read");
        }
        return new ParquetScan(List.of(paths), null, null);
    }

    /** Writes a stream to a file with the default options. */
    public static long write(Path path, ArrowStream rows) {
        return write(path, rows, ParquetOptions.defaults());
    }

    /**
     * Takes a stream of record batches over and writes it, all or nothing: the rows go to a new file beside the path,
     * which is renamed at the end. If the stream's source fails, its exception is thrown as it is.
     *
     * @return the number of rows
     */
    public static long write(Path path, ArrowStream rows, ParquetOptions options) {
        try (NativeStream stream = NativeStream.takeOver(rows)) {
            return FileDestination.of(requireNonNull(path, "path"), stream.field(), options.settings())
                    .writeAll(stream);
        }
    }

    /** Writes a stream to an output with the default options. */
    public static long write(OutputStream out, ArrowStream rows) {
        return write(out, rows, ParquetOptions.defaults());
    }

    /**
     * Takes a stream of record batches over and writes it. The output is flushed, and stays open. After a failure it has
     * no footer, so no reader takes it for a file.
     *
     * @return the number of rows
     */
    public static long write(OutputStream out, ArrowStream rows, ParquetOptions options) {
        try (NativeStream stream = NativeStream.takeOver(rows)) {
            return FileDestination.of(requireNonNull(out, "out"), stream.field(), options.settings())
                    .writeAll(stream);
        }
    }

    /** Returns a sink for one file with the default options. */
    public static <T> RecordSink<T> writer(Path path, ArrowCodec<T> codec) {
        return writer(path, codec, ParquetOptions.defaults());
    }

    /** Returns a sink for one file, which appears or is replaced when the sink finishes. A flush ends a row group. */
    public static <T> RecordSink<T> writer(Path path, ArrowCodec<T> codec, ParquetOptions options) {
        return BatchingSink.of(
                codec, FileDestination.of(requireNonNull(path, "path"), (Field) codec.field(), options.settings()));
    }

    /** Returns a sink for an output with the default options. */
    public static <T> RecordSink<T> writer(OutputStream out, ArrowCodec<T> codec) {
        return writer(out, codec, ParquetOptions.defaults());
    }

    /** Returns a sink for an output, which stays open. Only a finish writes the footer. A flush ends a row group. */
    public static <T> RecordSink<T> writer(OutputStream out, ArrowCodec<T> codec, ParquetOptions options) {
        return BatchingSink.of(
                codec, FileDestination.of(requireNonNull(out, "out"), (Field) codec.field(), options.settings()));
    }

    /**
     * Returns a sink that adds files of new names to a folder, and changes none that is there, so any number of writers
     * and readers may share it. A file shows only once it is whole. A flush finishes the files so far, and an abort
     * keeps those that are finished.
     */
    public static <T> RecordSink<T> folderWriter(Path folder, ArrowCodec<T> codec, ParquetOptions options) {
        return BatchingSink.of(
                codec,
                new FolderDestination(requireNonNull(folder, "folder"), (Field) codec.field(), options.settings()));
    }
}
