package dev.arrowsmith.spi;

import java.util.List;

/**
 * Takes values apart, and sets their parts in the builders that it was made for.
 *
 * @param <T> the Java type of a row
 */
public interface Encoder<T> {
    /** Sets a row. */
    void set(int i, T value);

    /**
     * Sets {@code count} rows from index 0 on, up to the first null. Each generated class has its own copy of this loop, so
     * that the JIT compiles it with no virtual call.
     *
     * @return the number of rows that it set
     */
    default int setAll(List<? extends T> values, int from, int count) {
        for (int i = 0; i < count; i++) {
            T value = values.get(from + i);
            if (value == null) {
                return i;
            }
            set(i, value);
        }
        return count;
    }
}
