package dev.arrowsmith.internal.view;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ColumnView;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.mapping.ListConversion;
import dev.arrowsmith.internal.mapping.ListDecoder;
import dev.arrowsmith.internal.read.Source;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A column of lists, sets or arrays. Their elements are found at first use, so that {@code get} reads its row alone.
 *
 * @param <T> the Java type of a value
 * @param <E> the view of the elements
 */
public sealed class ListView<T, E> extends ObjectView<T> implements ColumnView.OfList<T, E> permits TensorView {
    final ListConversion<?, ?> declared;
    private final Function<ViewedColumn<?>, E> viewOfElements;
    private @Nullable ListDecoder<?, ?> decoder;
    /** Its fields are final, so a thread that sees it needs no lock. */
    private @Nullable ListLayout layout;

    private volatile @Nullable E elements;

    /** Views a column, whose elements are viewed by the given function. */
    public ListView(ViewedColumn<T> column, Function<ViewedColumn<?>, E> viewOfElements) {
        super(column);
        this.declared = column.mapping().lists();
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
        boolean absent = row(known.lists, index) == Selection.HIDDEN;
        try {
            if (absent && !column.mapping().admitsNull() && column.rows().row(index) != Selection.HIDDEN) {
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
                Source source = column.source();
                boolean lists = column.dimension() != null || source.type().isList();
                decoder = column.dimension() != null || !lists
                        ? column.dimension()
                        : (ListDecoder<?, ?>) column.mapping().stored().decoder(source);
                return new ListLayout(scope, present(lists), decoder, declared.fixedSize());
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
            Selection rows = layOut().elements;
            ViewedColumn<?> below = new ViewedColumn<>(
                    scope,
                    declared.element(),
                    Failures.join(column.path(), "[]"),
                    rows,
                    decoder == null ? null : decoder.nextDimension());
            opened = scope.read(() -> viewOfElements.apply(below));
            elements = opened;
        }
        return opened;
    }
}
