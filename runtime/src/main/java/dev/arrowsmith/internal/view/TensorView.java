package dev.arrowsmith.internal.view;

import dev.arrowsmith.ColumnView;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A column of primitives in a shape of one or two dimensions.
 *
 * @param <T> the Java type of a value
 * @param <E> the view of the elements
 * @param <R> the class of rank 2 or 3
 */
public final class TensorView<T, E, R> extends ListView<T, E> implements ColumnView.OfTensor<T, E, R> {
    private final BiFunction<Object, long[], R> reshape;
    private volatile @Nullable R tensor;

    /** Views a column. {@code reshape} gives a shape to the view of the innermost elements. */
    public TensorView(
            ViewedColumn<T> column,
            Function<ViewedColumn<?>, E> viewOfElements,
            BiFunction<Object, long[], R> reshape) {
        super(column, viewOfElements);
        this.reshape = reshape;
    }

    @Override
    public R tensor() {
        E elements = elements();
        R known = tensor;
        if (known == null) {
            known = elements instanceof ListView<?, ?> inner
                    ? reshape.apply(
                            inner.elements(), new long[] {length(), declared.fixedSize(), inner.declared.fixedSize()})
                    : reshape.apply(elements, new long[] {length(), declared.fixedSize()});
            tensor = known;
        }
        return known;
    }
}
