package dev.arrowsmith.processor.parse;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.processor.model.Identifiers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;

/**
 * Knows the names that Lombok gives the accessors and parameters of fields with a prefix, as {@code name} for
 * {@code mName}. It never guesses one, since a {@code getName} of the user's need not belong to {@code fName}.
 */
final class PropertyNames {
    private static final String ACCESSORS = "lombok.experimental.Accessors";
    private static final String GENERATED = "lombok.Generated";

    private final Map<Element, String> unprefixed = new HashMap<>();

    PropertyNames(Hierarchy hierarchy) {
        List<VariableElement> fields = hierarchy.instanceFields();
        Map<String, List<Element>> claims = new HashMap<>();
        for (VariableElement field : fields) {
            Stream.concat(Stream.of(nameOf(field)), declared(field).or(() -> generated(field)).stream())
                    .distinct()
                    .forEach(name -> claims.computeIfAbsent(stem(name), key -> new ArrayList<>())
                            .add(field));
        }
        for (VariableElement field : fields) {
            declared(field)
                    .or(() -> generated(field))
                    .filter(name ->
                            claims.getOrDefault(stem(name), List.of()).stream().allMatch(field::equals))
                    .ifPresent(name -> unprefixed.put(field, name));
        }
    }

    /** Returns a field's own name, and then the one without its prefix, unless another field could have that. */
    List<String> of(Element field) {
        return Stream.concat(Stream.of(nameOf(field)), Stream.ofNullable(unprefixed.get(field)))
                .distinct()
                .toList();
    }

    /** Returns what is the same in all names that could share an accessor. */
    static String stem(String name) {
        return name.replaceFirst("(?i)^(is|get)+", "").toLowerCase(Locale.ROOT);
    }

    /** Applies the nearest annotation that has prefixes. */
    private static Optional<String> declared(Element field) {
        String name = nameOf(field);
        return TargetPackage.nesting(field)
                .flatMap(element -> Annotations.find(element, ACCESSORS).stream())
                .flatMap(annotation ->
                        Stream.ofNullable(Annotations.written(annotation).get("prefix")))
                .limit(1)
                .flatMap(prefixes -> Annotations.items(prefixes).stream())
                .map(Object::toString)
                .filter(prefix -> name.startsWith(prefix) && startsWord(name, prefix.length()))
                .findFirst()
                .map(prefix -> from(name, prefix.length()));
    }

    /** Neither a class file nor {@code lombok.config} shows a prefix, but Lombok marks the getters that it made. */
    private static Optional<String> generated(Element field) {
        Set<String> getters =
                ElementFilter.methodsIn(
                                requireNonNull(field.getEnclosingElement()).getEnclosedElements())
                        .stream()
                        .filter(method -> method.getParameters().isEmpty())
                        .filter(method -> Annotations.find(method, GENERATED).isPresent())
                        .map(method -> stem(nameOf(method)))
                        .collect(Collectors.toSet());
        String name = nameOf(field);
        return IntStream.range(0, name.length())
                .filter(start -> startsWord(name, start))
                .mapToObj(start -> from(name, start))
                .filter(rest -> getters.contains(stem(rest)))
                .findFirst();
    }

    private static boolean startsWord(String name, int index) {
        return index == 0
                || (index < name.length()
                        && !(Character.isLetter(name.charAt(index - 1)) && Character.isLowerCase(name.charAt(index))));
    }

    private static String from(String name, int start) {
        return start == 0 ? name : Identifiers.decapitalize(name.substring(start));
    }

    private static String nameOf(Element element) {
        return element.getSimpleName().toString();
    }
}
