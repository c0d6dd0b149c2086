package dev.arrowsmith.internal.read;

import java.util.AbstractList;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * A list of a fixed size that a decoder fills by position, which costs less than appending.
 *
 * @param <T> the Java type of a value
 */
public final class Values<T> extends AbstractList<T> implements RandomAccess {
    private final @Nullable Object[] values;

    /** Creates a list of nulls. */
    public Values(int size) {
        this.values = new Object[size];
    }

    public void put(int position, @Nullable T value) {
        values[position] = value;
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // Only a T is put, and a null only where the mapping admits one.
    public T get(int position) {
        return (T) values[position];
    }

    @Override
    public int size() {
        return values.length;
    }
}
