package dev.arrowsmith.spi;

import java.util.List;

/**
 * Puts values together from the readers that it was made for.
 *
 * @param <T> the Java type of a value
 */
@FunctionalInterface
public interface Decoder<T> {
    /** Returns the value of a row of the current block. */
    T get(int i);

    /** Adds the first rows of the block to a list. Each generated class has its own copy of this loop. */
    default void addAll(List<? super T> values, int count) {
        for (int i = 0; i < count; i++) {
            values.add(get(i));
        }
    }
}
