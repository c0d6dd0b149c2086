package dev.arrowsmith.internal.record;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.column.ColumnBuilder;
import dev.arrowsmith.column.ColumnReader;
import dev.arrowsmith.internal.convert.Match;
import dev.arrowsmith.internal.convert.Members;
import dev.arrowsmith.internal.data.NativeData;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Lazy;
import dev.arrowsmith.internal.stream.NativeStream;
import dev.arrowsmith.internal.view.Pool;
import dev.arrowsmith.internal.view.RowReader;
import dev.arrowsmith.spi.Column;
import dev.arrowsmith.spi.Decoder;
import dev.arrowsmith.spi.Encoder;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * All that can be done with whole batches and streams of one type of row.
 *
 * @param <T> the row
 */
public final class RecordType<T> {
    public static final int DEFAULT_BATCH_ROWS = 8192;

    private final Lazy<Column> schema;
    private final Function<ColumnBuilder, Encoder<T>> encoders;
    private final Function<ColumnReader, Decoder<T>> decoders;

    // Most programs move one schema again and again, and a small batch would spend its time on making these.
    private final Pool<RecordBuilder<T>> builders = new Pool<>();
    private final Pool<RowReader<T>> readers = new Pool<>();

    private volatile @Nullable Field lastImported;

    /** Takes the schema, and what makes an encoder and a decoder for it. */
    public RecordType(
            Supplier<Column> schema,
            Function<ColumnBuilder, Encoder<T>> encoders,
            Function<ColumnReader, Decoder<T>> decoders) {
        this.schema = new Lazy<>(schema);
        this.encoders = encoders;
        this.decoders = decoders;
    }

    public Field field() {
        return schema.get().field();
    }

    ArrowData export(Collection<? extends T> rows) {
        requireNonNull(rows, "rows");
        try (RecordBuilder<T> batch = newBatch(0)) {
            batch.addAll(rows);
            return batch.export();
        }
    }

    /** Returns an empty batch, whose rows errors count from {@code firstRow}. */
    public RecordBuilder<T> newBatch(long firstRow) {
        RecordBuilder<T> batch = builders.take();
        return (batch != null ? batch : new RecordBuilder<>(schema.get(), encoders, builders)).startAt(firstRow);
    }

    List<T> importRows(ArrowData data) {
        try (ImportedArray array = NativeData.takeOver(data, lastImported)) {
            RowReader<T> reader = takeReader(array.field());
            List<T> rows = reader.readAll(array.open(Memory.ALL, reader.match().encoded(), 0));
            giveBack(reader);
            return rows;
        }
    }

    /** Takes a stream over. If it {@code selects}, a source of several parts may give each in its own schema. */
    Stream<T> importStream(ArrowStream argument, boolean selects) {
        NativeStream stream = NativeStream.takeOver(argument);
        try {
            if (!selects || !stream.select(this::columnsRead)) {
                // A schema that does not suit is refused now, though no batch may follow.
                giveBack(takeReader(stream.uncheckedField()));
            }
            RowSpliterator<T> rows = new RowSpliterator<>(stream, this);
            return StreamSupport.stream(rows, /* parallel= */ false).onClose(rows::close);
        } catch (Throwable e) {
            Failures.closeAfter(e, stream);
            throw e;
        }
    }

    /** Refuses a schema that these rows could be read from only while it has no values. */
    public void requireMatching(Field batch) {
        RowReader<T> reader = takeReader(batch);
        reader.root().requireMatching();
        giveBack(reader);
    }

    /** Returns the positions of those of a batch's columns that an import would look at, ascending. */
    public int[] columnsRead(Field batch) {
        RowReader<T> reader = takeReader(batch);
        giveBack(reader);
        return Members.of(reader.match()).stream()
                .flatMap(member -> Stream.concat(Stream.of(member.position()), member.rivals().stream()))
                .mapToInt(Integer::intValue)
                .filter(position -> position >= 0)
                .distinct()
                .sorted()
                .toArray();
    }

    /** Returns a reader of a producer's schema, which is the caller's alone. */
    public RowReader<T> takeReader(Field batch) {
        RowReader<T> reader = readers.take();
        if (reader == null || !reader.match().encoded().equals(batch)) {
            reader = RowReader.ofBatch(Match.of(batch, schema.get(), ""), decoders);
            lastImported = batch;
        }
        return reader;
    }

    /** Keeps a reader for the next import. */
    public void giveBack(RowReader<T> reader) {
        reader.root().unload();
        readers.give(reader);
    }
}
