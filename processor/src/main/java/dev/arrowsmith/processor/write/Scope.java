package dev.arrowsmith.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;

/** Where generated code binds a builder or a reader, once for all rows: to a field, or to a variable that a lambda captures. */
interface Scope {
    /** Binds a value, and returns the name that it got. */
    String bind(TypeName type, String wanted, CodeBlock initializer);
}
