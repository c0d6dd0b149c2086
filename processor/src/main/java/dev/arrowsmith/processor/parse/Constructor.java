package dev.arrowsmith.processor.parse;

import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.Shape.Argument;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** A class's constructor, each of whose parameters has the name of a field and takes its type. */
record Constructor(ExecutableElement element, List<Argument> arguments) {
    /** Returns nothing if a parameter matches no field. Position never counts. */
    static Optional<Constructor> match(ExecutableElement element, Collection<Component> fields, Hierarchy hierarchy) {
        List<String> names = parameterNames(element);
        List<? extends TypeMirror> types = hierarchy.signatureOf(element).getParameterTypes();
        if (new HashSet<>(names).size() != types.size()) {
            return Optional.empty();
        }
        boolean overloaded = isOverloaded(hierarchy.type().element(), types.size());
        List<Argument> arguments = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            String name = names.get(i);
            Component field = fields.stream()
                    .filter(it -> it.names().contains(name))
                    .findFirst()
                    .orElse(null);
            if (field == null
                    || (field.isIgnored() && refusesNull(element.getParameters().get(i)))) {
                return Optional.empty();
            }
            TypeMirror given = hierarchy.typeOf(field.element());
            if (!hierarchy.fits(given, types.get(i))) {
                return Optional.empty();
            }
            boolean exact = !field.isIgnored() && hierarchy.home().types().isSameType(given, types.get(i));
            arguments.add(new Argument(field.name(), TypeName.get(types.get(i)), overloaded && !exact));
        }
        return Optional.of(new Constructor(element, List.copyOf(arguments)));
    }

    /** Returns whether several constructors have a number of parameters. */
    static boolean isOverloaded(TypeElement type, int parameters) {
        return ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                        .filter(constructor -> constructor.getParameters().size() == parameters)
                        .count()
                > 1;
    }

    /** Returns whether its class file has no names for its parameters, so that the compiler made some up. */
    static boolean lacksNames(ExecutableElement element) {
        List<String> names = parameterNames(element);
        return !names.isEmpty() && names.stream().allMatch(name -> name.matches("arg\\d+"));
    }

    boolean takes(Component field) {
        return arguments.stream().anyMatch(argument -> argument.name().equals(field.name()));
    }

    private static List<String> parameterNames(ExecutableElement element) {
        return Annotations.find(element, "java.beans.ConstructorProperties")
                .map(annotation -> Annotations.written(annotation).get("value"))
                .map(value -> Annotations.items(value).stream())
                .orElseGet(() -> element.getParameters().stream().map(Element::getSimpleName))
                .map(Object::toString)
                .toList();
    }

    /** Kotlin and Lombok check such a parameter. */
    private static boolean refusesNull(Element parameter) {
        return !parameter.asType().getKind().isPrimitive()
                && (Annotations.find(parameter, Annotations.KOTLIN_NOT_NULL).isPresent()
                        || Annotations.find(parameter, "lombok.NonNull").isPresent());
    }
}
