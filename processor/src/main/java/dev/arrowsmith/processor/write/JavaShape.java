package dev.arrowsmith.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.Column;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.model.Struct;
import java.util.List;
import java.util.Optional;

/**
 * Gives the expressions that take a user's value apart and put it together.
 *
 * <p>Each evaluates the expressions that it is given once, in order. A primitive must be given as one and not as a box,
 * which could select another overload.
 */
final class JavaShape {
    private final TypeSpec.Builder methods;

    /** Takes the name of a nested class for the methods that it writes where an expression is not enough. */
    JavaShape(ClassName name) {
        this.methods = Syntax.privateClass(name);
    }

    /** Returns the nested class that the expressions so far need, if they need one. */
    Optional<TypeSpec> methods() {
        return Optional.of(methods.build()).filter(type -> !type.methodSpecs().isEmpty());
    }

    /** Returns the expression that reads one column of an {@code instance}, which is a primary expression. */
    CodeBlock read(Struct struct, Column column, CodeBlock instance) {
        return CodeBlock.of("$L.$N()", instance, column.identifier());
    }

    /** Returns the expression that makes an instance from one expression for each column. */
    CodeBlock make(Struct struct, List<CodeBlock> columns) {
        return CodeBlock.of("new $T($L)", struct.type(), Syntax.arguments(columns.stream()));
    }

    /** Returns the expression for what is stored in place of a {@code value}, which is a primary expression. */
    CodeBlock toStored(Mapping.Adapted adapted, CodeBlock value) {
        return CodeBlock.of("$T.toArrow($L)", adapted.adapter(), value);
    }

    /** Returns the expression for the value that a {@code stored} one stands for. */
    CodeBlock fromStored(Mapping.Adapted adapted, CodeBlock stored) {
        return CodeBlock.of("$T.fromArrow($L)", adapted.adapter(), stored);
    }

    /** Returns the class after which the code for an adapted type is named. */
    static ClassName namesake(Mapping.Adapted adapted) {
        return adapted.adapter();
    }
}
