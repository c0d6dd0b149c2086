package dev.arrowsmith.internal.record;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.internal.data.NativeData;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.mapping.RecordConversion;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.stream.NativeStream;
import dev.arrowsmith.internal.view.ViewScope;
import dev.arrowsmith.spi.RecordAccess;
import dev.arrowsmith.spi.RecordCodec;
import dev.arrowsmith.spi.RecordView;
import dev.arrowsmith.spi.RecordWriter;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * All that can be done with one record type.
 *
 * @param <T> the record
 */
public final class RecordType<T> implements RecordCodec<T> {
    public static final int DEFAULT_BATCH_ROWS = 8192;

    private final RecordAccess<T> access;
    private final RecordConversion<T> conversion;
    /** It is made at first use, which keeps the user's enums out of the generated class's initializer. */
    private volatile @Nullable Field field;
    /** Most programs import one schema again and again. */
    private volatile @Nullable BatchReader<T> lastReader;

    /** Wraps a record's generated access. */
    public RecordType(RecordAccess<T> access) {
        this.access = access;
        this.conversion = new RecordConversion<>(access);
    }

    public Field field() {
        Field known = field;
        if (known == null) {
            field = known = conversion.field();
        }
        return known;
    }

    public ArrowData export(Collection<? extends T> rows) {
        requireNonNull(rows, "rows");
        try (BatchBuilder<T> batch = newBatch(0)) {
            batch.addAll(rows);
            return batch.export(field());
        }
    }

    public ArrowStream exportStream(Iterable<? extends T> rows, int batchRows) {
        requireNonNull(rows, "rows");
        return RowSource.export(this, rows, rows instanceof AutoCloseable closeable ? closeable : null, batchRows);
    }

    public ArrowStream exportStream(Stream<? extends T> rows, int batchRows) {
        return RowSource.export(this, iterable(requireNonNull(rows, "rows")), rows, batchRows);
    }

    @SuppressWarnings("StreamToIterable") // A source iterates once.
    private static <E> Iterable<E> iterable(Stream<E> rows) {
        return rows::iterator;
    }

    public List<T> importRows(ArrowData data) {
        BatchReader<T> last = lastReader;
        try (ImportedArray array = NativeData.takeOver(data, last == null ? null : last.field())) {
            BatchReader<T> reader = reader(array.field());
            return reader.readAll(reader.open(array, Memory.ALL, 0));
        }
    }

    /** Refuses a schema that these records could be read from only while it has no values. */
    public void requireMatching(Field schema) {
        Source source = new Source(schema, "");
        conversion.bind(source);
        source.requireMatching();
    }

    public Stream<T> importStream(ArrowStream argument) {
        NativeStream stream = NativeStream.takeOver(argument);
        try {
            if (!stream.select(this::columnsRead)) {
                // A schema that does not suit is refused now, though no batch may follow.
                reader(stream.uncheckedField());
            }
            RowSpliterator<T> rows = new RowSpliterator<>(stream, this::reader);
            return StreamSupport.stream(rows, /* parallel= */ false).onClose(rows::close);
        } catch (Throwable e) {
            Failures.closeAfter(e, stream);
            throw e;
        }
    }

    @Override
    public RecordView<T> view(ArrowData data) {
        return ViewScope.open(data, /* shared= */ false, scope -> BatchView.of(scope, reader(scope.field())));
    }

    @Override
    public RecordView<T> sharedView(ArrowData data) {
        return ViewScope.open(data, /* shared= */ true, scope -> BatchView.of(scope, reader(scope.field())));
    }

    @Override
    public RecordWriter<T> writer() {
        return new RowWriter<>(newWriterBatch(0), field());
    }

    /** Returns the positions of those of a batch's columns that an import would read, ascending. */
    public int[] columnsRead(Field batch) {
        Source source = new Source(batch, "");
        conversion.bind(source);
        return source.usedChildren().keySet().stream()
                .mapToInt(Integer::intValue)
                .sorted()
                .toArray();
    }

    BatchBuilder<T> newBatch(long firstRow) {
        return new BatchBuilder<>(conversion, firstRow, /* survivesErrors= */ false);
    }

    BatchBuilder<T> newWriterBatch(long firstRow) {
        return new BatchBuilder<>(conversion, firstRow, /* survivesErrors= */ true);
    }

    private BatchReader<T> reader(Field source) {
        BatchReader<T> reader = lastReader;
        if (reader == null || !reader.field().equals(source)) {
            reader = new BatchReader<>(conversion, access, source);
            lastReader = reader;
        }
        return reader;
    }
}
