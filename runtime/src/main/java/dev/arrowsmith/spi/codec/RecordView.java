package dev.arrowsmith.spi.codec;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.internal.array.ViewScope;
import dev.arrowsmith.internal.convert.Match;
import dev.arrowsmith.internal.convert.Members;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.view.ReadAhead;
import dev.arrowsmith.internal.view.RowReader;
import dev.arrowsmith.internal.view.ViewRows;
import dev.arrowsmith.internal.view.ViewedColumn;
import java.util.Objects;

/**
 * A record batch that is read in place. Closing it closes its columns.
 *
 * @param <T> the record
 */
public abstract class RecordView<T> implements AutoCloseable {
    private final ViewScope scope;
    private final long length;
    private final ReadAhead<T> rows;
    private final ViewColumns members;

    /** Takes a batch over. Any thread may read and close a view that is {@code shared}. */
    protected RecordView(RecordCodec<T> codec, ArrowData data, boolean shared) {
        this.scope = ViewScope.open(data, shared, opened -> opened);
        try {
            RowReader<T> reader = codec.type.takeReader(scope.field());
            codec.type.giveBack(reader);
            Match match = reader.match();
            ArrayNode batch = scope.root(match.encoded());
            ViewRows all = ViewRows.ofBatch(batch);
            this.length = batch.length();
            this.rows = new ReadAhead<>(() -> codec.type.takeReader(match.encoded()), batch);
            this.members = new ViewColumns(
                    scope, index -> ViewedColumn.member(scope, Members.of(match).get(index), all));
        } catch (Throwable e) {
            Failures.closeAfter(e, scope);
            throw e;
        }
    }

    /** Returns what opens the columns. */
    protected final ViewColumns members() {
        return members;
    }

    /** Returns the number of rows. */
    public final long length() {
        scope.requireOpen();
        return length;
    }

    /** Returns a copy of one row, by its number from 0. */
    public final T row(long index) {
        Objects.checkIndex(index, length());
        T row = scope.read(() -> rows.row(index));
        // Its constructor may have closed this view.
        scope.requireOpen();
        return row;
    }

    @Override
    public final void close() {
        scope.close();
    }
}
