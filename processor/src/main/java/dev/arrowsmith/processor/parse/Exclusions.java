package dev.arrowsmith.processor.parse;

import dev.arrowsmith.processor.report.Message;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/**
 * Finds the fields that another library is told to leave out. One may be a secret, or just as well the state that a file
 * must keep, so the user has to say. Annotations count by their simple names.
 */
final class Exclusions {
    private Exclusions() {}

    /** Reports a stored component that is marked to be left out, unless it has {@code @ArrowColumn}. */
    static void check(Component component, TypeUse owner, TypePosition site) {
        if (!component.annotations(Annotations.COLUMN).isEmpty()) {
            return;
        }
        List<TypeElement> types =
                Hierarchy.withSupertypes(owner.element()).distinct().toList();
        Stream<? extends Element> accessors = types.stream()
                .flatMap(type -> ElementFilter.methodsIn(type.getEnclosedElements()).stream())
                .filter(method -> component.names().stream().anyMatch(name -> Accessors.isNamedAfter(method, name)));
        Stream<? extends Element> parameters =
                ElementFilter.constructorsIn(owner.element().getEnclosedElements()).stream()
                        .flatMap(constructor -> constructor.getParameters().stream())
                        .filter(parameter -> component
                                .names()
                                .contains(parameter.getSimpleName().toString()));
        Stream.concat(
                        annotationsOf(Stream.concat(component.members().stream(), Stream.concat(accessors, parameters)))
                                .filter(Exclusions::excludesMember),
                        annotationsOf(types.stream())
                                .filter(annotation ->
                                        component.names().stream().anyMatch(name -> excludesByName(annotation, name))))
                .findFirst()
                .ifPresent(annotation -> site.report(Message.EXCLUDED_ELSEWHERE, nameOf(annotation)));
    }

    private static boolean excludesMember(AnnotationMirror annotation) {
        return switch (nameOf(annotation)) {
            // Ours gets here from a setter, or a getter that generated code does not call.
            case "ArrowIgnore", "JsonIgnore", "JsonbTransient", "Transient", "XmlTransient" ->
                !says(annotation, "value", false);
            case "JsonProperty" -> says(annotation, "access", "WRITE_ONLY");
            default -> false;
        };
    }

    private static boolean excludesByName(AnnotationMirror annotation, String field) {
        return nameOf(annotation).equals("JsonIgnoreProperties")
                && says(annotation, "value", field)
                && !says(annotation, "allowGetters", true);
    }

    private static boolean says(AnnotationMirror annotation, String attribute, Object item) {
        return Optional.ofNullable(Annotations.written(annotation).get(attribute))
                .filter(value -> !Annotations.isUnresolved(value)
                        && Annotations.items(value).contains(item))
                .isPresent();
    }

    private static String nameOf(AnnotationMirror annotation) {
        return Annotations.typeOf(annotation).getSimpleName().toString();
    }

    private static Stream<AnnotationMirror> annotationsOf(Stream<? extends Element> elements) {
        return elements.flatMap(element -> element.getAnnotationMirrors().stream());
    }
}
