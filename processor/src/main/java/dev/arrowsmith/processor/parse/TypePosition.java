package dev.arrowsmith.processor.parse;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.processor.report.Message;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;

/**
 * A place in the type that a class is generated for. A fault deep inside another type is reported on the user's own
 * component.
 *
 * @param home where the generated class will be
 * @param anchor the user's declaration that errors point at
 * @param path the way from that type to here, such as {@code Order.legs.price}
 * @param declaration what the path ends at
 * @param attributes the attributes in force
 * @param defaults what holds where they say nothing
 * @param enclosing the records, classes and sealed types around this place
 * @param inKey whether this is a map's key, which no attribute but an adapter reaches
 */
record TypePosition(
        TargetPackage home,
        Element anchor,
        List<String> path,
        Element declaration,
        Attributes attributes,
        Defaults defaults,
        List<String> enclosing,
        boolean inKey) {
    static final int MAX_DEPTH = 64;

    /** Stops a recursive type whose arguments double at each level, long before it is too deep. */
    private static final int MAX_TYPE_LENGTH = 65_535;

    static TypePosition of(TargetPackage home, Element root, String name) {
        return new TypePosition(
                home, home.origin(), List.of(name), root, new Attributes(null), Defaults.NONE, List.of(), false);
    }

    /** Returns the site of a component or a case. One that is inherited has no line in the user's file. */
    TypePosition member(Element member, Attributes own) {
        Element at =
                isRoot() && anchor.equals(member.getEnclosingElement()) && declaration.equals(anchor) ? member : anchor;
        return new TypePosition(
                home, at, append(path, member.getSimpleName().toString()), member, own, defaults, enclosing, false);
    }

    TypePosition key(Attributes own) {
        return new TypePosition(home, anchor, path, declaration, own, defaults, enclosing, true);
    }

    TypePosition with(Attributes other) {
        return new TypePosition(home, anchor, path, declaration, other, defaults, enclosing, false);
    }

    TypePosition with(Defaults other) {
        return new TypePosition(home, anchor, path, declaration, attributes, other, enclosing, inKey);
    }

    TypePosition inPackageOf(Element element) {
        Attributes mappings = Attributes.of(home.elements().getPackageOf(element), Annotations.MAPPINGS);
        with(mappings).requireResolvedAttributes();
        return with(defaults.inPackage(Defaults.Scope.of(mappings)));
    }

    /** Returns the site inside a record or class, with the attributes and defaults of its own annotation. */
    TypePosition enter(TypeUse type, String annotationName) {
        for (TypeUse argument : type.parts()) {
            if (argument.kind() == TypeKind.WILDCARD) {
                throw refuse(Message.WILDCARD, argument);
            }
        }
        Attributes own = Attributes.of(type.element(), annotationName);
        TypePosition site = inside(type).inPackageOf(type.element()).with(own);
        site.requireResolvedAttributes();
        AdapterParser.checkDefaults(site);
        return own.annotation() == null ? site : site.with(site.defaults.inType(Defaults.Scope.of(own)));
    }

    /** Returns the site inside a record, class or sealed type, and refuses one that has no end. */
    TypePosition inside(TypeUse type) {
        if (enclosing.contains(type.key())) {
            report(Message.RECURSIVE, type);
            throw new Refusal(true);
        }
        requireEnd(type, enclosing);
        return new TypePosition(
                home, anchor, path, declaration, attributes, defaults, append(enclosing, type.key()), inKey);
    }

    /** Returns the site of what an adapter stores for a type. */
    TypePosition adapting(TypeUse type) {
        requireEnd(type, defaults.adapted());
        return with(defaults.adapting(type));
    }

    private void requireEnd(TypeUse type, List<String> around) {
        if (around.size() > MAX_DEPTH || type.key().length() > MAX_TYPE_LENGTH) {
            String column = String.join(".", path.subList(0, Math.min(2, path.size())));
            home.report().add(anchor, column + ": " + Message.TOO_DEEP.format(MAX_DEPTH));
            throw new Refusal(true);
        }
    }

    /** Returns whether this is the type itself that a class is generated for. */
    boolean isRoot() {
        return path.size() == 1;
    }

    /** Returns the name of that type. */
    String rowName() {
        return path.getFirst();
    }

    /** Parses one part without reporting its faults, and gives nothing if it has any. */
    <T> Optional<T> trial(Supplier<T> part) {
        int before = home.report().size();
        Optional<T> result = attempt(part);
        return home.report().dropAfter(before) ? Optional.empty() : result;
    }

    /** Parses one part, and gives nothing if it is refused. */
    <T> Optional<T> attempt(Supplier<T> part) {
        try {
            return Optional.of(part.get());
        } catch (Refusal refusal) {
            if (refusal.isEndless() && !isRoot()) {
                throw refusal;
            }
            return Optional.empty();
        }
    }

    /** Takes the value's kind, and reports one that is not among the choices. */
    Optional<String> takeKind(TypeUse type, List<String> choices) {
        List<String> kinds = attributes.valueKinds();
        kinds.forEach(attributes::takeKind);
        if (kinds.size() > 1) {
            report(Attribute.KIND, Message.TWO_KINDS, kinds.get(0), kinds.get(1));
        } else if (kinds.size() == 1 && !choices.contains(kinds.getFirst())) {
            report(Attribute.KIND, Message.WRONG_KIND, kinds.getFirst(), type, String.join(" or ", choices));
        }
        return kinds.stream().filter(choices::contains).findFirst();
    }

    /** Reports that a type lacks an attribute that it cannot do without. */
    void reportMissing(Attribute attribute, TypeUse type, Message message) {
        if (inKey) {
            report(Message.KEY_NEEDS_ATTRIBUTE, type, attribute.identifier());
        } else {
            report(message, type);
        }
    }

    void report(Message message, Object... arguments) {
        home.report().add(anchor, text(message, arguments));
    }

    void warn(Message message, Object... arguments) {
        home.report().warn(anchor, text(message, arguments));
    }

    /** Reports a fault of an attribute, at its value if the user's own declaration has it. */
    void report(Attribute attribute, Message message, Object... arguments) {
        AnnotationMirror annotation = attributes.annotation();
        if (declaration.equals(anchor) && path.size() <= 2) {
            home.report().add(anchor, annotation, attributes.position(attribute), text(message, arguments));
        } else {
            report(message, arguments);
        }
    }

    Refusal refuse(Message message, Object... arguments) {
        report(message, arguments);
        return new Refusal(false);
    }

    Refusal refuse(Attribute attribute, Message message, Object... arguments) {
        report(attribute, message, arguments);
        return new Refusal(false);
    }

    Refusal unresolved(Object what) {
        home.report().awaitType();
        return refuse(Message.UNRESOLVED, what);
    }

    /** Refuses attributes that name something which the compiler has not found. */
    void requireResolvedAttributes() {
        Optional<Attribute> attribute = attributes.firstUnresolved();
        if (attribute.isPresent()) {
            throw unresolved("the value of '" + attribute.get().identifier() + "'");
        }
    }

    /** Notes that generated code calls a method or constructor, and reports one that throws a checked exception. */
    void requireUnchecked(ExecutableElement method) {
        home.mention(method);
        CharSequence owner = requireNonNull(method.getEnclosingElement()).getSimpleName();
        String name = method.getKind() == ElementKind.CONSTRUCTOR
                ? "the constructor of " + owner
                : owner + "." + method.getSimpleName();
        home.checkedException(method)
                .ifPresent(thrown -> report(Attribute.ADAPTER, Message.THROWS_CHECKED, name, thrown.getSimpleName()));
    }

    private String text(Message message, Object... arguments) {
        return String.join(".", path) + ": " + message.format(arguments);
    }

    private static List<String> append(List<String> list, String last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
