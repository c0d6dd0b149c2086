package dev.arrowsmith.processor.model;

import com.palantir.javapoet.TypeName;
import java.util.List;

/** A type that is stored as named columns, and so can be a row. */
public sealed interface Composite extends Mapping permits Struct, Mapping.Sealed {
    /** Returns its Java type. */
    TypeName type();

    /** Returns its members or its cases. */
    List<Column> columns();

    /** Returns its own metadata, each entry as {@code key=value}. */
    List<String> metadata();

    @Override
    default int depth() {
        return 1 + Column.depth(columns());
    }
}
