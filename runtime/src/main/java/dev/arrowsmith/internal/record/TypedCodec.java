package dev.arrowsmith.internal.record;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * An {@link ArrowCodec} whose work a {@link RecordType} does, as that of every codec but a user's own.
 *
 * @param <T> the row
 */
public interface TypedCodec<T> extends ArrowCodec<T> {
    RecordType<T> type();

    @Override
    default ArrowField field() {
        return type().field();
    }

    @Override
    default ArrowData export(Collection<? extends T> rows) {
        return type().export(rows);
    }

    @Override
    default List<T> importRows(ArrowData data) {
        return type().importRows(data);
    }

    @Override
    default ArrowStream exportStream(Iterable<? extends T> rows) {
        return exportStream(rows, RecordType.DEFAULT_BATCH_ROWS);
    }

    @Override
    default ArrowStream exportStream(Iterable<? extends T> rows, int batchRows) {
        requireNonNull(rows, "rows");
        return RowSource.export(type(), rows, rows instanceof AutoCloseable closeable ? closeable : null, batchRows);
    }

    @Override
    default ArrowStream exportStream(Stream<? extends T> rows) {
        return exportStream(rows, RecordType.DEFAULT_BATCH_ROWS);
    }

    @Override
    default ArrowStream exportStream(Stream<? extends T> rows, int batchRows) {
        return RowSource.export(type(), iterable(requireNonNull(rows, "rows")), rows, batchRows);
    }

    @Override
    default Stream<T> importStream(ArrowStream stream) {
        return type().importStream(stream, /* selects= */ true);
    }

    @SuppressWarnings("StreamToIterable") // A source iterates once.
    private static <E> Iterable<E> iterable(Stream<E> rows) {
        return rows::iterator;
    }
}
