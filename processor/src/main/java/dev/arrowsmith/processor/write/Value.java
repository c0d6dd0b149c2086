package dev.arrowsmith.processor.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.Column;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.model.ScalarType;
import java.util.Set;

/**
 * A value that generated code takes apart and puts together: a column's, or a part of one.
 *
 * @param type its Java type, with the user's type annotations
 * @param mapping how it is stored
 */
record Value(TypeName type, Mapping mapping) {
    static Value of(Column column) {
        return new Value(column.type().annotated(), column.mapping());
    }

    /** Returns the value without the nullability around it. */
    Value nonNull() {
        return new Value(bare(type), mapping.nonNull());
    }

    /** Returns what an {@code Optional}, or one of its kin, holds. */
    Value content() {
        Mapping.Maybe maybe = (Mapping.Maybe) mapping;
        TypeName content = switch (maybe.type().simpleName()) {
            case "OptionalInt" -> TypeName.INT;
            case "OptionalLong" -> TypeName.LONG;
            case "OptionalDouble" -> TypeName.DOUBLE;
            default -> argument(0);
        };
        return new Value(content, maybe.value()).nonNull();
    }

    /** Returns an element of an array or collection. */
    Value element() {
        return new Value(
                type instanceof ArrayTypeName array ? array.componentType() : argument(0),
                sequence().element());
    }

    Value key() {
        return new Value(argument(0), ((Mapping.Entries) mapping).key());
    }

    Value mapped() {
        return new Value(argument(1), ((Mapping.Entries) mapping).value());
    }

    /** Returns the lists that it is, which for a tensor are those of the first dimension. */
    Mapping.Sequence sequence() {
        return mapping instanceof Mapping.Tensor tensor ? tensor.lists() : (Mapping.Sequence) mapping;
    }

    /** Returns whether it is a primitive or its box, which generated code moves unboxed. */
    boolean isNumber() {
        return mapping.nonNull() instanceof Mapping.Scalar
                && (type.isPrimitive() || bare(type).isBoxedPrimitive());
    }

    TypeName primitive() {
        return bare(type).unbox();
    }

    boolean isPrimitiveArray() {
        return type instanceof ArrayTypeName array && array.componentType().isPrimitive();
    }

    boolean isSet() {
        return type instanceof ParameterizedTypeName generic
                && generic.rawType().withoutAnnotations().equals(ClassName.get(Set.class));
    }

    boolean is(ScalarType scalarType) {
        return mapping.nonNull() instanceof Mapping.Scalar scalar && scalar.type() == scalarType;
    }

    private TypeName argument(int index) {
        return ((ParameterizedTypeName) type).typeArguments().get(index);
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
}
