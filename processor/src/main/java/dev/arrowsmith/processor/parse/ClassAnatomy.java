package dev.arrowsmith.processor.parse;

import static javax.lang.model.element.Modifier.ABSTRACT;
import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.SEALED;
import static javax.lang.model.element.Modifier.STATIC;

import dev.arrowsmith.processor.model.Identifiers;
import dev.arrowsmith.processor.model.Shape.Argument;
import dev.arrowsmith.processor.model.Shape.Member;
import dev.arrowsmith.processor.model.Shape.Member.Form;
import dev.arrowsmith.processor.model.Shape.Subclasses;
import dev.arrowsmith.processor.report.Message;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** A class, whose fields are read by getters or directly, and restored by a constructor, by setters or directly. */
final class ClassAnatomy implements Anatomy {
    private final Hierarchy hierarchy;
    private final Accessors accessors;
    private final Map<String, Component> fields = new LinkedHashMap<>();
    private final List<ExecutableElement> constructors;
    private final Optional<Constructor> constructor;

    private ClassAnatomy(Hierarchy hierarchy, TypePosition site) {
        this.hierarchy = hierarchy;
        this.accessors = new Accessors(hierarchy);
        hierarchy.levels().reversed().forEach(level -> addFields(level, site));
        this.constructors = ElementFilter.constructorsIn(
                        hierarchy.type().element().getEnclosedElements())
                .stream()
                .filter(hierarchy::canUse)
                .toList();
        // As in JPA and JavaBeans, setters restore what they can: a constructor more often changes what it is given.
        // The last criterion only keeps compilers in agreement.
        this.constructor = constructors.stream()
                .flatMap(element -> Constructor.match(element, fields.values(), hierarchy).stream())
                .min(Comparator.<Constructor>comparingLong(it -> unrestored(it)
                                .filter(field -> !hasLastResort(field))
                                .count())
                        .thenComparingLong(it -> unrestored(it).count())
                        .thenComparing(
                                it -> site.home().checkedException(it.element()).isPresent())
                        .thenComparingInt(it -> it.arguments().size())
                        .thenComparingLong(
                                it -> stored().filter(field -> !it.takes(field)).count())
                        .thenComparing(it -> it.arguments().toString()));
    }

    static ClassAnatomy of(TypeUse type, TypePosition site) {
        TypeElement element = type.element();
        if (element.getModifiers().contains(SEALED) && !Cases.areListedBy(element)) {
            throw site.refuse(Message.SEALED_CONCRETE, type);
        }
        if (element.getModifiers().contains(ABSTRACT)) {
            throw site.refuse(Message.ABSTRACT_CLASS, type);
        }
        boolean imports = !site.home().isExportOnly();
        if (imports
                && element.getNestingKind().isNested()
                && !element.getModifiers().contains(STATIC)) {
            throw site.refuse(Message.INNER_CLASS, type);
        }
        Hierarchy hierarchy = Hierarchy.of(type, site);
        if (hierarchy.awaitsLombok()) {
            site.home().report().awaitLombok();
        }
        ClassAnatomy anatomy = new ClassAnatomy(hierarchy, site);
        if (imports) {
            anatomy.checkConstructor(site);
        }
        anatomy.checkAnnotatedMethods(site);
        return anatomy;
    }

    private void addFields(Hierarchy.Level level, TypePosition site) {
        for (Element field : level.instanceFields()) {
            Optional<ExecutableElement> optional = accessors.optionalGetter(field);
            List<ExecutableElement> getters = accessors.getters(field);
            List<Element> declarations =
                    Stream.concat(Stream.of(field), getters.stream()).toList();
            Component component = new Component(
                    declarations,
                    accessors.namesOf(field),
                    getters.isEmpty() ? optional.orElse(null) : null,
                    level.element(),
                    level.arguments());
            Component hidden = fields.remove(component.name());
            fields.put(component.name(), component);
            if (hidden != null && !hidden.isIgnored()) {
                site.member(field, new Attributes(null))
                        .report(Message.HIDDEN_FIELD, hidden.owner().getSimpleName());
            }
        }
    }

    private void checkConstructor(TypePosition site) {
        if (constructor.isPresent()) {
            site.requireUnchecked(constructor.get().element());
        } else if (stored().allMatch(this::isReadable)) {
            site.report(
                    lacksNames() ? Message.NO_PARAMETER_NAMES : Message.NO_CONSTRUCTOR,
                    hierarchy.type(),
                    site.rowName());
        }
    }

    /** An {@code @ArrowColumn} on any other method than a getter would be without effect. */
    private void checkAnnotatedMethods(TypePosition site) {
        hierarchy
                .methods()
                .filter(method -> Annotations.find(method, Annotations.COLUMN).isPresent())
                .filter(method -> fields.values().stream()
                        .noneMatch(field -> field.members().contains(method)))
                .forEach(method -> site.member(method, new Attributes(null)).report(Message.NOT_A_GETTER));
    }

    @Override
    public List<Component> components() {
        return List.copyOf(fields.values());
    }

    @Override
    public List<Argument> arguments() {
        return constructor.map(Constructor::arguments).orElse(List.of());
    }

    @Override
    public Subclasses subclasses() {
        TypeElement element = hierarchy.type().element();
        if (element.getModifiers().contains(FINAL)) {
            return Subclasses.NONE;
        }
        boolean ignores = Attributes.of(element, Annotations.RECORD)
                .take(Attribute.IGNORE_SUBCLASS_FIELDS, Boolean.class)
                .orElse(false);
        return ignores ? Subclasses.IGNORED : Subclasses.REFUSED;
    }

    @Override
    public Member reader(Component component, TypePosition site) {
        if (!isReadable(component)) {
            throw Annotations.isKotlinClass(component.owner())
                    ? site.refuse(Message.KOTLIN_HIDES)
                    : unreadable(component, site);
        }
        return member(
                component.members().getLast(),
                component.optionalGetter() == null ? Form.METHOD : Form.OPTIONAL_GETTER,
                site);
    }

    /** Proposes a getter whose name is free. */
    private Refusal unreadable(Component component, TypePosition site) {
        String name = component.names().getLast();
        String usual = "get" + Identifiers.capitalize(name);
        String free = Stream.of(usual, name)
                .filter(it -> accessors.methodWithoutParameters(it).isEmpty())
                .findFirst()
                .orElse("is" + Identifiers.capitalize(name));
        String wanted = component.type(site) + " " + free + "()";
        return accessors
                .methodWithoutParameters(usual)
                .map(taken -> site.refuse(Message.UNSUITABLE_GETTER, usual, wanted))
                .orElseGet(() -> site.refuse(Message.UNREADABLE, wanted));
    }

    @Override
    public @Nullable Member writer(Component component, TypePosition site) {
        if (constructor.isEmpty() || constructor.get().takes(component)) {
            return null;
        }
        Optional<Element> writer = writerOf(component);
        if (writer.isEmpty() && fluentSetter(component).isEmpty() && isFillable(component)) {
            return new Member(component.name(), Form.FILLED);
        }
        if (writer.or(() -> fluentSetter(component)).orElse(null) instanceof ExecutableElement setter) {
            Member member = member(setter, accessors.formOf(setter), site);
            return accessors
                    .castFor(setter, component.element())
                    .map(member::castingTo)
                    .orElse(member);
        }
        if (writer.isPresent()) {
            return member(writer.get(), Form.FIELD, site);
        }
        if (lacksNames()) {
            throw site.refuse(Message.NO_PARAMETER_NAMES, hierarchy.type());
        }
        if (component.element().getModifiers().contains(FINAL)) {
            throw site.refuse(Message.FINAL_FIELD, component.names().getLast(), site.rowName());
        }
        throw accessors
                .hiddenSetter(component.element())
                .map(hidden -> site.refuse(Message.HIDDEN_SETTER, hidden.getSimpleName(), site.rowName()))
                .orElseGet(() -> site.refuse(
                        Message.UNRESTORABLE,
                        Identifiers.capitalize(component.names().getLast()),
                        component.type(site),
                        site.rowName()));
    }

    private static Member member(Element element, Form ifMethod, TypePosition site) {
        site.home().mention(element);
        if (element instanceof ExecutableElement method) {
            site.requireUnchecked(method);
        }
        return new Member(element.getSimpleName().toString(), element.getKind().isField() ? Form.FIELD : ifMethod);
    }

    private boolean isReadable(Component component) {
        return hierarchy.canUse(component.members().getLast());
    }

    /** A method cannot set a final field, whatever its name says. */
    private Optional<Element> writerOf(Component component) {
        Element field = component.element();
        return field.getModifiers().contains(FINAL)
                ? Optional.empty()
                : accessors
                        .setter(field)
                        .map(Element.class::cast)
                        .or(() -> Optional.of(field).filter(hierarchy::canUse));
    }

    /** A method that has only the field's name may mean something else, so it serves where nothing else does. */
    private Optional<ExecutableElement> fluentSetter(Component component) {
        return accessors
                .fluentSetter(component.element())
                .filter(setter -> !component.element().getModifiers().contains(FINAL));
    }

    private boolean isFillable(Component component) {
        TargetPackage home = hierarchy.home();
        TypeMirror type = hierarchy.typeOf(component.element());
        return type.getKind() == TypeKind.DECLARED
                && home.isOfJdk((TypeElement) home.types().asElement(type))
                && (home.isA(type, Collection.class) || home.isA(type, Map.class))
                && component.optionalGetter() == null;
    }

    private boolean hasLastResort(Component component) {
        return fluentSetter(component).isPresent() || isFillable(component);
    }

    private Stream<Component> unrestored(Constructor candidate) {
        return stored().filter(
                        field -> !candidate.takes(field) && writerOf(field).isEmpty());
    }

    private boolean lacksNames() {
        return constructors.stream().anyMatch(Constructor::lacksNames);
    }

    private Stream<Component> stored() {
        return fields.values().stream().filter(field -> !field.isIgnored());
    }
}
