package dev.arrowsmith.processor.parse;

import dev.arrowsmith.processor.model.JavaType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/**
 * One use of a type, with its type variables replaced and its nullness decided.
 *
 * @param mirror the type for the compiler to compare
 * @param java the type for generated source
 * @param nullable whether a value may be null
 * @param annotation the {@code @Nullable} or {@code @NonNull} that says so, if any
 * @param parts an array's element, a class's type arguments, or a wildcard's bound
 */
record TypeUse(
        TypeMirror mirror,
        JavaType java,
        boolean nullable,
        @Nullable TypeElement annotation,
        List<TypeUse> parts) {
    TypeKind kind() {
        return mirror.getKind();
    }

    /** Returns the class of a declared type. */
    TypeElement element() {
        return (TypeElement) ((DeclaredType) mirror).asElement();
    }

    /** Returns the qualified name of a class, or the keyword of a primitive; anything else has none. */
    String className() {
        if (kind() == TypeKind.DECLARED) {
            return element().getQualifiedName().toString();
        }
        return kind().isPrimitive() ? java.name().toString() : "";
    }

    boolean is(Class<?> type) {
        return className().equals(type.getName());
    }

    boolean isBytes() {
        return kind() == TypeKind.ARRAY && parts.getFirst().kind() == TypeKind.BYTE;
    }

    boolean isArrayOrList() {
        return kind() == TypeKind.ARRAY || is(List.class);
    }

    boolean isAnnotatedNullable() {
        return annotation != null && Nullness.isNullable(annotation);
    }

    /** Returns this use where something other than an annotation rules out null. */
    TypeUse nonNull() {
        return new TypeUse(mirror, java, false, annotation, parts);
    }

    /** Returns what each type parameter of its class stands for. */
    Map<String, TypeUse> arguments() {
        Map<String, TypeUse> arguments = new HashMap<>();
        List<? extends TypeParameterElement> parameters = element().getTypeParameters();
        for (int i = 0; i < parts.size(); i++) {
            arguments.put(parameters.get(i).getSimpleName().toString(), parts.get(i));
        }
        return arguments;
    }

    /** Returns text that is equal for the same type, whatever its annotations. */
    String key() {
        return spell(TypeElement::getQualifiedName);
    }

    /** Returns the type as a user would write it. */
    @Override
    public String toString() {
        return spell(TypeElement::getSimpleName);
    }

    private String spell(Function<TypeElement, CharSequence> name) {
        String inner = parts.stream().map(part -> part.spell(name)).collect(Collectors.joining(", "));
        return switch (kind()) {
            case ARRAY -> inner + "[]";
            case DECLARED -> name.apply(element()) + (parts.isEmpty() ? "" : "<" + inner + ">");
            case WILDCARD ->
                parts.isEmpty()
                        ? "?"
                        : (((WildcardType) mirror).getSuperBound() == null ? "? extends " : "? super ") + inner;
            default -> java.name().toString();
        };
    }
}
