package dev.arrowsmith.internal.text;

import dev.arrowsmith.internal.error.Limits;
import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A read-only list that makes each element on demand.
 *
 * @param <T> what a row is read as
 */
final class RowList<T extends @Nullable Object> extends AbstractList<T> implements RandomAccess {
    private final LongSupplier rows;
    private final IntFunction<T> element;

    RowList(LongSupplier rows, IntFunction<T> element) {
        this.rows = rows;
        this.element = element;
    }

    @Override
    public int size() {
        return Limits.requireFits(Strings.UNNAMED, rows.getAsLong(), 0);
    }

    @Override
    public T get(int index) {
        return element.apply(Objects.checkIndex(index, size()));
    }
}
