package dev.arrowsmith.processor.model;

import com.palantir.javapoet.TypeName;
import java.util.List;

/**
 * A record or class, with its type arguments filled in.
 *
 * @param type its Java type
 * @param columns a column per component, or several for a flattened one, in order
 * @param metadata its own metadata, each entry as {@code key=value}
 * @param shape how Java code reads and makes it
 */
public record Struct(TypeName type, List<Column> columns, List<String> metadata, Shape shape) implements Composite {
    /** Returns whether an instance may be of a subclass. */
    public boolean hasSubclasses() {
        return shape.subclasses() != Shape.Subclasses.NONE;
    }
}
