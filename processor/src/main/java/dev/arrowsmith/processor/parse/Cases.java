package dev.arrowsmith.processor.parse;

import dev.arrowsmith.processor.report.Message;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/** Finds the classes that a value of a sealed type, or of one with {@code @ArrowSubtypes}, can have. */
final class Cases {
    /** Compilers disagree on the order of permitted subclasses, and a schema must not. */
    private static final Comparator<TypeUse> BY_NAME =
            Comparator.comparing(type -> type.element().getSimpleName().toString());

    private final TypePosition site;
    private final Map<String, TypeUse> found = new LinkedHashMap<>();
    private boolean complete = true;
    private boolean open;

    Cases(TypeUse type, TypePosition site) {
        this.site = site;
        addAllOf(type);
    }

    /** Returns whether a type is stored as a choice of cases. */
    static boolean areDeclaredBy(TypeElement type, TargetPackage home) {
        return areListedBy(type)
                || (type.getModifiers().contains(Modifier.SEALED)
                        && (type.getKind() == ElementKind.INTERFACE || (isAbstract(type) && !home.isOfJdk(type))));
    }

    static boolean areListedBy(Element type) {
        return Annotations.find(type, Annotations.SUBTYPES).isPresent();
    }

    /** Returns the cases in the order of their columns. */
    List<TypeUse> sorted() {
        return found.values().stream().sorted(BY_NAME).toList();
    }

    /** Returns whether no subtype was refused. */
    boolean areComplete() {
        return complete;
    }

    /** Returns whether the compiler allows other subclasses than these. */
    boolean areOpen() {
        return open;
    }

    private void addAllOf(TypeUse parent) {
        TypeElement element = parent.element();
        boolean listed = areListedBy(element);
        open |= listed;
        if (!isAbstract(element)) {
            found.putIfAbsent(parent.className(), parent);
        }
        for (TypeMirror subtype : listed ? listedBy(element) : element.getPermittedSubclasses()) {
            Optional<Optional<TypeUse>> child = site.attempt(() -> child(subtype, parent, listed));
            complete &= child.isPresent();
            child.flatMap(type -> type).ifPresent(this::add);
        }
    }

    private void add(TypeUse type) {
        if (areDeclaredBy(type.element(), site.home())) {
            addAllOf(type);
        } else {
            found.putIfAbsent(type.className(), type);
        }
    }

    /** A class that lists itself says nothing new. */
    private List<TypeMirror> listedBy(TypeElement parent) {
        Attributes attributes = Attributes.of(parent, Annotations.SUBTYPES);
        site.with(attributes).requireResolvedAttributes();
        return attributes.peek(Attribute.VALUE, TypeMirror.class).stream()
                .filter(type -> !parent.equals(site.home().types().asElement(type)))
                .toList();
    }

    /** Returns nothing for a subtype that has other type arguments, since no value is of that case. */
    private Optional<TypeUse> child(TypeMirror subtype, TypeUse parent, boolean listed) {
        Types types = site.home().types();
        if (subtype.getKind() == TypeKind.ERROR) {
            throw site.unresolved(((DeclaredType) subtype).asElement().getSimpleName());
        }
        if (!(types.asElement(subtype) instanceof TypeElement element)) {
            throw site.refuse(Message.NOT_A_SUBTYPE, parent, subtype);
        }
        if (listed) {
            checkListed(element, parent);
            if (element.getTypeParameters().isEmpty() && !types.isSubtype(element.asType(), parent.mirror())) {
                return Optional.empty();
            }
        } else if (!areDeclaredBy(element, site.home())
                && !(MappingParser.isStruct(element, site) && isFinal(element))) {
            throw site.refuse(Message.CASE_NOT_A_RECORD, parent, element.getSimpleName());
        }
        Map<String, TypeUse> arguments = new HashMap<>();
        for (TypeMirror supertype : Stream.concat(Stream.of(element.getSuperclass()), element.getInterfaces().stream())
                .toList()) {
            if (supertype.getKind() == TypeKind.DECLARED
                    && TypeVariables.isOfClass(supertype, parent)
                    && !TypeVariables.bind(supertype, parent, arguments, site)) {
                return Optional.empty();
            }
        }
        if (arguments.size() < element.getTypeParameters().size()) {
            throw site.refuse(Message.CASE_NOT_CONCRETE, parent, element.getSimpleName());
        }
        return Optional.of(new TypeReader(site, element, arguments).read(element.asType()));
    }

    private void checkListed(TypeElement element, TypeUse parent) {
        Types types = site.home().types();
        if (element.getSuperclass().getKind() == TypeKind.ERROR) {
            throw site.unresolved(element.getSuperclass());
        }
        boolean canBeCase = Annotations.isRecordOrClass(element) || areDeclaredBy(element, site.home());
        if (!canBeCase || !types.isSubtype(types.erasure(element.asType()), types.erasure(parent.mirror()))) {
            throw site.refuse(Message.NOT_A_SUBTYPE, parent, element.getSimpleName());
        }
    }

    private static boolean isAbstract(TypeElement type) {
        return type.getKind().isInterface()
                || (type.getKind() == ElementKind.CLASS && type.getModifiers().contains(Modifier.ABSTRACT));
    }

    private static boolean isFinal(TypeElement type) {
        return type.getKind() == ElementKind.RECORD || type.getModifiers().contains(Modifier.FINAL);
    }
}
