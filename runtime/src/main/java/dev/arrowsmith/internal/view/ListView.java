package dev.arrowsmith.internal.view;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ColumnView;
import dev.arrowsmith.column.ColumnReader;
import dev.arrowsmith.internal.array.PrimitiveColumn;
import dev.arrowsmith.internal.convert.ListMatch;
import dev.arrowsmith.spi.Column;
import dev.arrowsmith.spi.Decoder;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A column of lists, sets or arrays. Their elements are found at first use, so that {@code get} reads its row alone.
 *
 * @param <T> the Java type of a value
 * @param <E> the view of the elements
 */
public sealed class ListView<T, E> extends ObjectView<T> implements ColumnView.OfList<T, E> permits TensorView {
    private final Function<ViewedColumn, E> viewOfElements;

    /** Its fields are final, so a thread that sees it needs no lock. */
    private @Nullable ListLayout layout;

    private volatile @Nullable E elements;

    /** Views a column, whose elements are viewed by the given function. */
    public ListView(
            ViewedColumn column,
            Function<ColumnReader, Decoder<T>> decoders,
            Function<ViewedColumn, E> viewOfElements) {
        super(column, decoders);
        this.viewOfElements = viewOfElements;
    }

    @Override
    public final long start(long index) {
        return bound(index, false);
    }

    @Override
    public final long end(long index) {
        return bound(index, true);
    }

    private long bound(long index, boolean end) {
        ListLayout known = layout != null ? layout : layOut();
        boolean absent = row(known.lists, index) == ViewRows.HIDDEN;
        try {
            if (absent
                    && column.match().declared().nulls() == Column.Nulls.REFUSED
                    && column.rows().row(index) != ViewRows.HIDDEN) {
                throw column.rows().error(Code.NULL, index, PrimitiveColumn.FOUND_NULL);
            }
            return known.start(end && !absent ? index + 1 : index);
        } catch (IllegalStateException e) {
            throw scope.explain(e);
        }
    }

    private synchronized ListLayout layOut() {
        if (layout == null) {
            layout = scope.read(() -> {
                ListMatch match = ListMatch.of(column.match());
                return new ListLayout(scope, present(match.mismatch()), match);
            });
        }
        return layout;
    }

    @Override
    public final E elements() {
        scope.requireOpen();
        E known = elements;
        return known != null ? known : openElements();
    }

    private synchronized E openElements() {
        E opened = elements;
        if (opened == null) {
            ListLayout known = layOut();
            opened = scope.read(
                    () -> viewOfElements.apply(new ViewedColumn(scope, known.match.elements(), known.elements)));
            elements = opened;
        }
        return opened;
    }

    final int fixedSize() {
        return column.match().declared().size();
    }
}
