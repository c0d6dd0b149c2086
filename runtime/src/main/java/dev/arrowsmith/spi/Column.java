package dev.arrowsmith.spi;

import dev.arrowsmith.internal.mapping.ColumnSpec;
import java.util.function.Supplier;

/**
 * A component of a record or a case of a sealed interface, and the key to its values.
 *
 * @param <T> its Java type
 */
public sealed interface Column<T> permits ColumnSpec {
    /** Describes the column at position {@code index} among its siblings. */
    static <T> Column<T> of(int index, String name, Mapping<T> mapping) {
        return ColumnSpec.of(index, name, mapping);
    }

    /** Returns this column with other names that it may have on import. */
    Column<T> aliases(String... aliases);

    /** Returns this column as one that reads as null when it is missing. */
    Column<T> optional();

    /** Returns this column as one that has a value in each row when it is missing. */
    Column<T> ifMissing(Supplier<T> value);

    /** Returns this column with metadata, each entry as {@code key=value}. */
    Column<T> metadata(String... entries);
}
