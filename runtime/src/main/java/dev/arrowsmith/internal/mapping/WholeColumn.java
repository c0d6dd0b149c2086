package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.write.Slot;
import dev.arrowsmith.spi.Mapping;
import java.util.function.Function;

/**
 * A Java value that is a whole column of an {@code @ArrowTable}.
 *
 * @param <C> its Java type
 */
public non-sealed interface WholeColumn<C> extends Mapping<C> {
    /** A whole column is never null. */
    @Override
    default Mapping<C> nullable() {
        return this;
    }

    Field columnField(String name);

    long rows(C column);

    /** Exports {@code rows} values as the member {@code name} of a batch. */
    ArraySpec export(C column, long rows, Slot batch, String name);

    /** Returns what reads an entire array. A result that is {@link AutoCloseable} is the caller's to close. */
    Function<ArrayNode, C> columnReader(Source source);
}
