package dev.arrowsmith.internal.record;

import dev.arrowsmith.internal.error.Failures;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterators;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Rows that a parallel stream split off. A failure among them must still release the stream that they came from. */
final class SplitRows<T> extends Spliterators.AbstractSpliterator<T> {
    private final Iterator<T> rows;
    private final AutoCloseable onFailure;
    private @Nullable SplitBacklog backlog;

    SplitRows(List<T> rows, SplitBacklog backlog, AutoCloseable onFailure) {
        super(rows.size(), ORDERED | NONNULL);
        this.rows = rows.iterator();
        this.backlog = backlog;
        this.onFailure = onFailure;
    }

    @Override
    public boolean tryAdvance(Consumer<? super T> action) {
        if (backlog != null) {
            backlog.leave();
            backlog = null;
        }
        try {
            boolean more = rows.hasNext();
            if (more) {
                action.accept(rows.next());
            }
            return more;
        } catch (Throwable e) {
            Failures.closeAfter(e, onFailure);
            throw e;
        }
    }

    @Override
    public @Nullable SplitRows<T> trySplit() {
        return null;
    }
}
