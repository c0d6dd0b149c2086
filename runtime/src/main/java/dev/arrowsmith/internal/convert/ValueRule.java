package dev.arrowsmith.internal.convert;

import dev.arrowsmith.internal.node.ArrayNode;

/**
 * Reads a row that is present and not encoded as one Java type, or refuses it.
 *
 * @param <T> the Java type
 */
@FunctionalInterface
public interface ValueRule<T> {
    T read(ArrayNode node, long row);

    /** Returns a rule that converts what this one reads. */
    default <R> ValueRule<R> then(Converter<T, R> converter) {
        return (node, row) -> converter.convert(node, row, read(node, row));
    }

    /** Converts the value of a row, which it is told for the sake of errors. */
    @FunctionalInterface
    interface Converter<T, R> {
        R convert(ArrayNode node, long row, T value);
    }
}
