package dev.arrowsmith.processor.parse;

import dev.arrowsmith.processor.model.Identifiers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;

/**
 * Finds getters and setters from the names of fields. A name that would suit two fields of one type, as {@code isBug}
 * suits {@code bug} and {@code isBug}, belongs to the one that it spells more closely.
 */
final class Accessors {
    private enum Spelling {
        EXACT,
        CAPITALIZED,
        WITHOUT_IS
    }

    private final Hierarchy hierarchy;
    private final List<VariableElement> fields;
    private final Map<String, List<ExecutableElement>> methods;

    Accessors(Hierarchy hierarchy) {
        this.hierarchy = hierarchy;
        this.fields = hierarchy.levels().stream()
                .flatMap(level -> level.instanceFields().stream())
                .toList();
        this.methods = hierarchy
                .methods()
                .filter(hierarchy::canUse)
                .collect(Collectors.groupingBy(method -> method.getSimpleName().toString()));
    }

    Optional<ExecutableElement> getter(Element field) {
        TypeMirror type = hierarchy.typeOf(field);
        // An int is no getter for an Integer, which may be null.
        return find(
                field,
                Accessors::getterNames,
                method -> method.getParameterTypes().isEmpty()
                        && method.getReturnType().getKind().isPrimitive()
                                == type.getKind().isPrimitive()
                        && hierarchy.fits(method.getReturnType(), type));
    }

    Optional<ExecutableElement> setter(Element field) {
        TypeMirror type = hierarchy.typeOf(field);
        return find(
                field,
                Accessors::setterNames,
                method -> method.getParameterTypes().size() == 1
                        && hierarchy.fits(type, method.getParameterTypes().getFirst()));
    }

    private Optional<ExecutableElement> find(
            Element field, Function<String, Map<String, Spelling>> namesOf, Predicate<ExecutableType> suits) {
        return namesOf.apply(field.getSimpleName().toString()).entrySet().stream()
                .filter(name -> methods.containsKey(name.getKey()))
                .filter(name -> rivals(field)
                        .map(rival -> namesOf.apply(rival).get(name.getKey()))
                        .noneMatch(theirs -> theirs != null && theirs.compareTo(name.getValue()) <= 0))
                .flatMap(name -> methods.getOrDefault(name.getKey(), List.of()).stream())
                .filter(method -> suits.test(hierarchy.signatureOf(method)))
                .findFirst();
    }

    /** Returns the names of the other fields whose accessors could have the same signatures. */
    private Stream<String> rivals(Element field) {
        Home home = hierarchy.home();
        TypeMirror type = home.boxed(hierarchy.typeOf(field));
        return fields.stream()
                .filter(other -> !other.getSimpleName().contentEquals(field.getSimpleName()))
                .filter(other -> stem(other).equalsIgnoreCase(stem(field)))
                .filter(other -> {
                    TypeMirror theirs = home.boxed(hierarchy.typeOf(other));
                    return hierarchy.fits(theirs, type) || hierarchy.fits(type, theirs);
                })
                .map(other -> other.getSimpleName().toString());
    }

    private static String stem(Element field) {
        return field.getSimpleName().toString().replaceFirst("(?i)^(is|get)+", "");
    }

    private static Map<String, Spelling> getterNames(String field) {
        Map<String, Spelling> names = prefixed("get", field);
        names.putAll(prefixed("is", field));
        names.put(field, Spelling.EXACT);
        withoutIs(field).ifPresent(rest -> names.put("get" + rest, Spelling.WITHOUT_IS));
        return names;
    }

    private static Map<String, Spelling> setterNames(String field) {
        Map<String, Spelling> names = prefixed("set", field);
        withoutIs(field).ifPresent(rest -> names.put("set" + rest, Spelling.WITHOUT_IS));
        return names;
    }

    private static Map<String, Spelling> prefixed(String prefix, String field) {
        Map<String, Spelling> names = new LinkedHashMap<>();
        names.put(prefix + Identifiers.capitalize(field), Spelling.CAPITALIZED);
        names.put(prefix + field, Spelling.EXACT);
        return names;
    }

    private static Optional<String> withoutIs(String field) {
        return field.matches("is\\P{Ll}.*") ? Optional.of(field.substring(2)) : Optional.empty();
    }
}
