package dev.arrowsmith.spi;

import dev.arrowsmith.internal.mapping.TypeMapping;
import dev.arrowsmith.internal.mapping.WholeColumn;

/**
 * How values of one Java type are stored. A primitive type is represented by its box.
 *
 * @param <T> the Java type
 */
public sealed interface Mapping<T> permits TypeMapping, WholeColumn {
    /** Returns the same mapping, but one that admits nulls. */
    Mapping<T> nullable();
}
