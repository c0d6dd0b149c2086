package dev.arrowsmith.processor.write;

import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.Column;
import dev.arrowsmith.processor.model.Mapping;

/**
 * A column of a generated class.
 *
 * @param column the column
 * @param constant the name of its {@code Column} constant
 */
record Slot(Column column, String constant) {
    TypeName type() {
        return column.type().name();
    }

    boolean isAdapted() {
        return column.mapping().nonNull() instanceof Mapping.Adapted;
    }
}
