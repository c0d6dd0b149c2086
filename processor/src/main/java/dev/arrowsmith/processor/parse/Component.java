package dev.arrowsmith.processor.parse;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * A record component with its accessor and field, or a class's field with its getter. Compilers differ in which of them
 * keep an annotation, especially in a class file, so all are read.
 *
 * @param declarations those that the compiler shows, the component or the class's field first
 * @param names its own, and any other that its accessors and parameters go by
 * @param optionalGetter the getter of a class's field, if it wraps the value and so says nothing of its type
 * @param owner the record or class that declares it
 * @param arguments what the owner's type parameters stand for
 */
record Component(
        List<Element> declarations,
        List<String> names,
        @Nullable Element optionalGetter,
        TypeElement owner,
        Map<String, TypeUse> arguments) {
    /** Returns all that may be annotated for it. The last one reads a class's field. */
    List<Element> members() {
        return Stream.concat(declarations.stream(), Stream.ofNullable(optionalGetter))
                .toList();
    }

    Element element() {
        return declarations.getFirst();
    }

    String name() {
        return element().getSimpleName().toString();
    }

    boolean isIgnored() {
        return element().getModifiers().contains(Modifier.TRANSIENT)
                || !annotations(Annotations.IGNORE).isEmpty();
    }

    /** Returns an annotation, once for each declaration that has it. */
    List<AnnotationMirror> annotations(String name) {
        return members().stream()
                .flatMap(declaration -> Annotations.find(declaration, name).stream())
                .toList();
    }

    TypeUse type(TypePosition site) {
        TypeReader reader = new TypeReader(site, owner, arguments);
        if (!Annotations.isKotlinClass(owner)) {
            return reader.declaredBy(declarations);
        }
        // Kotlin adds wildcards to the field of a var, but not to its getter.
        TypeUse type = reader.declaredBy(declarations.reversed());
        return annotations(Annotations.KOTLIN_NOT_NULL).isEmpty() ? type : type.nonNull();
    }
}
