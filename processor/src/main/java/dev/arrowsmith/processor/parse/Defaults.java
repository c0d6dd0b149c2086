package dev.arrowsmith.processor.parse;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * What holds where a component says nothing. Any type around it wins over any package, and the nearer over the farther.
 *
 * @param ofComponent a generic adapter of the component, which goes on to the values inside the one that it took
 * @param ofTypes each {@code @ArrowRecord} around this place, innermost first
 * @param ofPackages the {@code @ArrowMappings} of those types' packages, innermost first
 * @param adapted the types around this place that an adapter converts, so that none is converted without end
 */
record Defaults(List<TypeElement> ofComponent, List<Scope> ofTypes, List<Scope> ofPackages, List<String> adapted) {
    static final Defaults NONE = new Defaults(List.of(), List.of(), List.of(), List.of());

    /** What one annotation says. */
    record Scope(Optional<Naming> naming, Optional<String> unit, List<TypeElement> adapters, List<TypeElement> types) {
        static Scope of(Attributes attributes) {
            return new Scope(
                    attributes.take(Attribute.NAMING, String.class).map(Naming::valueOf),
                    attributes.take(Attribute.UNIT, String.class),
                    classes(attributes, Attribute.ADAPTERS),
                    classes(attributes, Attribute.TYPES));
        }

        private static List<TypeElement> classes(Attributes attributes, Attribute attribute) {
            return attributes.peek(attribute, TypeMirror.class).stream()
                    .filter(type -> type.getKind() == TypeKind.DECLARED)
                    .map(type -> (TypeElement) ((DeclaredType) type).asElement())
                    .distinct()
                    .toList();
        }
    }

    Defaults inPackage(Scope scope) {
        return new Defaults(List.of(), ofTypes, prepend(scope, ofPackages), adapted);
    }

    /** Enters an annotated type, after its package. It does not follow the naming of the types around it. */
    Defaults inType(Scope scope) {
        Naming naming = scope.naming().or(() -> ofPackages.getFirst().naming()).orElse(Naming.AS_DECLARED);
        Scope named = new Scope(Optional.of(naming), scope.unit(), scope.adapters(), scope.types());
        return new Defaults(List.of(), prepend(named, ofTypes), ofPackages, adapted);
    }

    Defaults withComponentAdapter(TypeElement adapter) {
        return new Defaults(List.of(adapter), ofTypes, ofPackages, adapted);
    }

    Defaults adapting(TypeUse type) {
        return new Defaults(ofComponent, ofTypes, ofPackages, prepend(type.key(), adapted));
    }

    Naming naming() {
        return first(Scope::naming).orElse(Naming.AS_DECLARED);
    }

    Optional<String> unit() {
        return first(Scope::unit);
    }

    /** Returns the adapters that may take a type, in groups of equal rank, the highest first. */
    Stream<List<TypeElement>> adapters(TypeUse type) {
        return adapted.contains(type.key())
                ? Stream.empty()
                : Stream.concat(Stream.of(ofComponent), scopes().map(Scope::adapters));
    }

    /** Returns whether a package around this place lists a class. */
    boolean lists(TypeElement type) {
        return scopes().flatMap(scope -> scope.types().stream())
                .anyMatch(listed -> listed.getQualifiedName().contentEquals(type.getQualifiedName()));
    }

    private <T> Optional<T> first(Function<Scope, Optional<T>> attribute) {
        return scopes().map(attribute).flatMap(Optional::stream).findFirst();
    }

    private Stream<Scope> scopes() {
        return Stream.concat(ofTypes.stream(), ofPackages.stream());
    }

    private static <T> List<T> prepend(T first, List<T> rest) {
        return Stream.concat(Stream.of(first), rest.stream()).toList();
    }
}
