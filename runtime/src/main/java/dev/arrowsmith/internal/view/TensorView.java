package dev.arrowsmith.internal.view;

import dev.arrowsmith.ColumnView;
import dev.arrowsmith.array.Loans;
import dev.arrowsmith.column.ColumnReader;
import dev.arrowsmith.spi.Decoder;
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
    private volatile @Nullable R tensor;

    /** Views a column, whose elements are viewed by the given function. */
    public TensorView(
            ViewedColumn column,
            Function<ColumnReader, Decoder<T>> decoders,
            Function<ViewedColumn, E> viewOfElements) {
        super(column, decoders, viewOfElements);
    }

    @Override
    @SuppressWarnings("unchecked") // Generated code names the class of these elements' rank.
    public R tensor() {
        E elements = elements();
        R known = tensor;
        if (known == null) {
            known = (R)
                    (elements instanceof ListView<?, ?> inner
                            ? Loans.tensor(inner.elements(), new long[] {length(), fixedSize(), inner.fixedSize()})
                            : Loans.tensor(elements, new long[] {length(), fixedSize()}));
            tensor = known;
        }
        return known;
    }
}
