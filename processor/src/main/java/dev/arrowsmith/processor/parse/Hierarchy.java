package dev.arrowsmith.processor.parse;

import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import dev.arrowsmith.processor.report.Message;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/**
 * A class and its superclasses, with their members' types as the class sees them.
 *
 * @param levels the class and then its superclasses, but for {@code Object}
 */
record Hierarchy(TypeUse type, List<Level> levels, TargetPackage home) {
    /** One class, and what its type parameters stand for. */
    record Level(TypeElement element, Map<String, TypeUse> arguments) {
        List<VariableElement> instanceFields() {
            return ElementFilter.fieldsIn(element.getEnclosedElements()).stream()
                    .filter(field -> !field.getModifiers().contains(STATIC))
                    .sorted(Ecj.AS_DECLARED)
                    .toList();
        }
    }

    static Hierarchy of(TypeUse type, TypePosition site) {
        List<Level> levels = new ArrayList<>(List.of(new Level(type.element(), type.arguments())));
        while (true) {
            Level level = levels.getLast();
            TypeMirror parent = level.element().getSuperclass();
            if (parent.getKind() != TypeKind.DECLARED) {
                throw site.unresolved(parent);
            }
            TypeElement element = (TypeElement) ((DeclaredType) parent).asElement();
            if (element.getQualifiedName().toString().matches("java\\.lang\\.(Object|Number)")) {
                return new Hierarchy(type, List.copyOf(levels), site.home());
            }
            if (site.home().isOfJdk(element)) {
                throw site.refuse(Message.JDK_SUPERCLASS, type, element.getSimpleName());
            }
            TypeReader reader = new TypeReader(site, level.element(), level.arguments());
            List<TypeMirror> written = TypeReader.partsOf(parent);
            Map<String, TypeUse> arguments = new HashMap<>();
            for (int i = 0; i < written.size(); i++) {
                arguments.put(
                        element.getTypeParameters().get(i).getSimpleName().toString(), reader.read(written.get(i)));
            }
            levels.add(new Level(element, arguments));
        }
    }

    /** Returns a type, and every class and interface above it. */
    static Stream<TypeElement> withSupertypes(TypeElement type) {
        return Stream.concat(
                Stream.of(type),
                Stream.concat(Stream.of(type.getSuperclass()), type.getInterfaces().stream())
                        .filter(parent -> parent.getKind() == TypeKind.DECLARED)
                        .flatMap(parent -> withSupertypes((TypeElement) ((DeclaredType) parent).asElement())));
    }

    List<VariableElement> instanceFields() {
        return levels.stream().flatMap(level -> level.instanceFields().stream()).toList();
    }

    /** Returns the instance methods, those of a subclass first. */
    Stream<ExecutableElement> methods() {
        return levels.stream()
                .flatMap(level -> ElementFilter.methodsIn(level.element().getEnclosedElements()).stream())
                .filter(method -> !method.getModifiers().contains(STATIC));
    }

    /**
     * Returns whether Lombok may have yet to add members to one of the classes. It has done so in a class file, which
     * keeps none of its source annotations, and under ECJ, whose parser it patches.
     */
    boolean awaitsLombok() {
        return !Ecj.made(type.element())
                && levels.stream()
                        .flatMap(level -> Stream.concat(
                                Stream.of(level.element()), level.element().getEnclosedElements().stream()))
                        .flatMap(element -> element.getAnnotationMirrors().stream())
                        .map(Annotations::typeOf)
                        .filter(it -> it.getQualifiedName().toString().startsWith("lombok."))
                        .map(it -> it.getAnnotation(Retention.class))
                        .anyMatch(retention -> retention != null && retention.value() == RetentionPolicy.SOURCE);
    }

    /** Returns whether generated code can use a member. One that is not public is inherited only within a package. */
    boolean canUse(Element member) {
        if (member.getModifiers().contains(PUBLIC) || member.getModifiers().contains(PRIVATE)) {
            return member.getModifiers().contains(PUBLIC);
        }
        return home.isInPackage(member)
                && levels.stream()
                        .map(Level::element)
                        .takeWhile(element -> !element.equals(member.getEnclosingElement()))
                        .allMatch(home::isInPackage);
    }

    TypeMirror typeOf(Element field) {
        return home.types().asMemberOf((DeclaredType) type.mirror(), field);
    }

    ExecutableType signatureOf(ExecutableElement method) {
        return (ExecutableType) typeOf(method);
    }

    /** Returns whether every value of one type is a value of another, with no widening or unboxing. */
    boolean fits(TypeMirror from, TypeMirror to) {
        Types types = home.types();
        if (to.getKind().isPrimitive() || from.getKind() == TypeKind.VOID) {
            return from.getKind() == to.getKind();
        }
        return types.isSubtype(home.boxed(from), to);
    }
}
