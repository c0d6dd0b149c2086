package dev.arrowsmith.processor.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.Column;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.model.Struct;
import java.util.List;

/**
 * A value that generated code takes apart and puts together: a column's, or an element of one.
 *
 * @param type its Java type, with the user's type annotations
 * @param mapping how it is stored
 */
record Value(TypeName type, Mapping mapping) {
    /** Who handles what is present in a value. */
    enum Form {
        /** A primitive or its box, which generated code moves unboxed. */
        PRIMITIVE,
        /** A record or an adapted type, which has generated classes of its own. */
        MEMBERS,
        LIST,
        ARRAY,
        PRIMITIVE_ARRAY,
        /** Anything else, which the runtime converts. */
        RUNTIME
    }

    static Value of(Column column) {
        return new Value(column.type().annotated(), column.mapping());
    }

    boolean isOptional() {
        return mapping instanceof Mapping.Maybe;
    }

    /** Returns the value without the {@code Optional} or the nullability around it. */
    Value present() {
        if (!(mapping instanceof Mapping.Maybe maybe)) {
            return new Value(bare(type), mapping.nonNull());
        }
        TypeName content = switch (maybe.type().simpleName()) {
            case "OptionalInt" -> TypeName.INT;
            case "OptionalLong" -> TypeName.LONG;
            case "OptionalDouble" -> TypeName.DOUBLE;
            default -> ((ParameterizedTypeName) type).typeArguments().getFirst();
        };
        return new Value(bare(content), maybe.value());
    }

    /** Drops the annotations of a type as a whole, and keeps those of its parts. */
    private static TypeName bare(TypeName type) {
        return switch (type) {
            case ArrayTypeName array -> ArrayTypeName.of(array.componentType());
            case ParameterizedTypeName generic ->
                ParameterizedTypeName.get(
                        generic.rawType().withoutAnnotations(),
                        generic.typeArguments().toArray(TypeName[]::new));
            default -> type.withoutAnnotations();
        };
    }

    Form form() {
        Value present = present();
        return switch (present.mapping) {
            case Mapping.Scalar scalar
            when present.type.isPrimitive() || present.type.isBoxedPrimitive() -> Form.PRIMITIVE;
            case Struct record -> Form.MEMBERS;
            case Mapping.Adapted adapted -> Form.MEMBERS;
            case Mapping.Sequence sequence -> formOfSequence(present.type);
            default -> Form.RUNTIME;
        };
    }

    private static Form formOfSequence(TypeName type) {
        if (!(type instanceof ArrayTypeName array)) {
            return Syntax.rawType(type).equals(ClassName.get(List.class)) ? Form.LIST : Form.RUNTIME;
        }
        if (array.componentType().isPrimitive()) {
            return Form.PRIMITIVE_ARRAY;
        }
        // Source cannot create an array of a generic type without a warning.
        return Syntax.innermost(array) instanceof ParameterizedTypeName ? Form.RUNTIME : Form.ARRAY;
    }

    /** Returns an element of a list or array. */
    Value element() {
        Value present = present();
        TypeName element = present.type instanceof ArrayTypeName array
                ? array.componentType()
                : ((ParameterizedTypeName) present.type).typeArguments().getFirst();
        return new Value(element, ((Mapping.Sequence) present.mapping).element());
    }

    /** Returns the primitive type of a value of that form. */
    TypeName primitive() {
        return present().type.unbox();
    }
}
