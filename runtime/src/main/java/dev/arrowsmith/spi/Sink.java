package dev.arrowsmith.spi;

import org.jspecify.annotations.Nullable;

/**
 * Receives the values of one column, in the order of their rows.
 *
 * @param <T> the Java type of a value
 */
public interface Sink<T> {
    /** Writes a value, or a null if the column admits one. */
    @SuppressWarnings("exports")
    void set(long row, @Nullable T value);
}
