package dev.arrowsmith.column;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.internal.convert.Mismatch;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column as objects of one type.
 *
 * @param <T> the Java type of a value
 */
public abstract class ValueReader<T> extends TypedReader {
    ValueReader(ColumnReader column, @Nullable Mismatch<?> mismatch) {
        super(column, mismatch);
    }

    /**
     * Returns a row's value.
     *
     * @throws ArrowException {@code NULL} if it is null
     */
    public abstract T get(int i);
}
