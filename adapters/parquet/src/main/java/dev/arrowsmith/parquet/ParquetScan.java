package dev.arrowsmith.parquet;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.internal.schema.FieldRules;
import dev.arrowsmith.parquet.internal.scan.ListedFile;
import dev.arrowsmith.parquet.internal.scan.ScanRequest;
import dev.arrowsmith.parquet.internal.scan.ScanSource;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Some columns and rows of files and folders. It is immutable and holds nothing open: each result lists the folders and
 * reads the files anew. A name that none of the files has is {@code TYPE}.
 */
public final class ParquetScan {
    private final List<Path> paths;
    private final @Nullable List<String> selection;
    private final @Nullable Filter filter;

    ParquetScan(List<Path> paths, @Nullable List<String> selection, @Nullable Filter filter) {
        this.paths = paths;
        this.selection = selection;
        this.filter = filter;
    }

    /** Returns a scan of only these columns, in this order. A filter may still use others. */
    public ParquetScan select(String... names) {
        for (String name : names) {
            FieldRules.requireCString(name, "name");
        }
        return new ParquetScan(paths, List.of(names), filter);
    }

    /** Returns a scan of only the rows that pass this filter too. */
    public ParquetScan where(Filter more) {
        requireNonNull(more, "filter");
        return new ParquetScan(paths, selection, filter == null ? more : filter.and(more));
    }

    /** Returns the rows as a lazy stream, as {@link Parquet#read(Path...)} does. */
    public ArrowStream stream() {
        return ScanSource.open(request());
    }

    /**
     * Returns the rows as a lazy stream of records, and decodes only their columns. Each file is bound by itself. Close a
     * result that may not be read to its end.
     */
    public <T> Stream<T> records(ArrowCodec<T> codec) {
        return requireNonNull(codec, "codec").importStream(stream());
    }

    /**
     * Returns the files' columns by name, each in a type that holds all of their values.
     *
     * @throws ArrowException {@code TYPE} with two of the files if there is no such type
     */
    public ArrowField field() {
        try (ArrowStream stream = stream()) {
            return stream.field();
        }
    }

    /** Counts the rows. With no filter, it reads only the footers. */
    public long rowCount() {
        return ScanSource.count(request());
    }

    private ScanRequest request() {
        return new ScanRequest(ListedFile.of(paths), selection, filter == null ? null : filter.condition());
    }
}
