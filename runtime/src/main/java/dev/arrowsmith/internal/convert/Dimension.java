package dev.arrowsmith.internal.convert;

import dev.arrowsmith.internal.schema.TensorType;
import org.jspecify.annotations.Nullable;

/**
 * One level of Java lists within storage that is flat.
 *
 * @param tensor its shape and strides, or null for a table's column, which is one list of all rows
 */
public record Dimension(@Nullable TensorType tensor, int index) {
    static final Dimension WHOLE = new Dimension(null, 0);
}
