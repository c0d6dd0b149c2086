package dev.arrowsmith.processor.parse;

import static javax.lang.model.element.Modifier.STATIC;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/**
 * A class with static {@code toArrow} and {@code fromArrow} methods, and which of them suit a type.
 *
 * @param isDefault whether a type or package names it. Then a method that is out of reach is a fault and is not passed
 *     over, since a type must have one schema wherever it is a component
 */
record Adapter(TypeElement element, boolean isDefault, TypePosition site) {
    /** A method, and what its type parameters stand for. */
    record Call(ExecutableElement method, Map<String, TypeUse> arguments) {
        boolean isGeneric() {
            return !method.getTypeParameters().isEmpty();
        }

        TypeMirror parameter() {
            return parameterOf(method);
        }
    }

    CharSequence name() {
        return element.getSimpleName();
    }

    /** Returns the {@code toArrow} methods that take a type. A generic one yields to any other. */
    List<Call> taking(TypeUse type) {
        List<Call> plain = plainlyTaking(type);
        if (!plain.isEmpty()
                || (!isDefault
                        && inward(type).anyMatch(part -> !plainlyTaking(part).isEmpty()))) {
            return plain;
        }
        return methods("toArrow")
                .flatMap(method -> infer(method, parameterOf(method), type).stream())
                .toList();
    }

    /** Returns whether it takes a type, or one inside the containers that the type is made of. */
    boolean reaches(TypeUse type) {
        return inward(type).anyMatch(part -> !taking(part).isEmpty());
    }

    /** Returns the {@code fromArrow} method that turns {@code stored} into {@code type}. */
    Optional<Call> restoring(TypeUse type, TypeUse stored) {
        TargetPackage home = site.home();
        Stream<Call> plain = methods("fromArrow")
                .filter(method -> method.getTypeParameters().isEmpty()
                        && home.types().isSameType(parameterOf(method), stored.mirror())
                        && home.types().isSubtype(home.boxed(method.getReturnType()), home.boxed(type.mirror())))
                .map(method -> new Call(method, Map.of()));
        Stream<Call> generic = methods("fromArrow")
                .flatMap(method -> infer(method, method.getReturnType(), type).stream())
                .filter(call -> TypeVariables.bind(call.parameter(), stored, new HashMap<>(call.arguments()), site));
        return Stream.concat(plain, generic).findFirst();
    }

    Stream<ExecutableElement> methods(String name) {
        List<ExecutableElement> methods = ElementFilter.methodsIn(element.getEnclosedElements()).stream()
                .filter(method -> method.getSimpleName().contentEquals(name)
                        && method.getModifiers().contains(STATIC)
                        && method.getParameters().size() == 1
                        && (isDefault || site.home().canReach(method)))
                .toList();
        for (ExecutableElement method : methods) {
            if (parameterOf(method).getKind() == TypeKind.ERROR
                    || method.getReturnType().getKind() == TypeKind.ERROR) {
                throw site.unresolved("a type in " + name() + "." + name);
            }
        }
        return methods.stream().filter(method -> method.getReturnType().getKind() != TypeKind.VOID);
    }

    private List<Call> plainlyTaking(TypeUse type) {
        TargetPackage home = site.home();
        return methods("toArrow")
                .filter(method -> method.getTypeParameters().isEmpty()
                        && home.types().isSubtype(home.boxed(type.mirror()), home.boxed(parameterOf(method))))
                .map(method -> new Call(method, Map.of()))
                .toList();
    }

    /** Returns the call of a generic method for which {@code pattern} is {@code type}, if that fixes its arguments. */
    private Optional<Call> infer(ExecutableElement method, TypeMirror pattern, TypeUse type) {
        Map<String, TypeUse> arguments = new HashMap<>();
        int count = method.getTypeParameters().size();
        return count > 0 && TypeVariables.bind(pattern, type, arguments, site) && arguments.size() == count
                ? Optional.of(new Call(method, arguments))
                : Optional.empty();
    }

    private static Stream<TypeUse> inward(TypeUse type) {
        if (type.kind() == TypeKind.WILDCARD) {
            return Stream.empty();
        }
        return Stream.concat(
                Stream.of(type),
                MappingParser.isContainer(type) ? type.parts().stream().flatMap(Adapter::inward) : Stream.empty());
    }

    private static TypeMirror parameterOf(ExecutableElement method) {
        return method.getParameters().getFirst().asType();
    }
}
