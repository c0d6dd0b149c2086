package dev.arrowsmith.processor.parse;

import static javax.lang.model.element.Modifier.FINAL;

import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.Identifiers;
import dev.arrowsmith.processor.model.Shape.Member.Form;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Types;

/**
 * Finds getters and setters from the names of fields. A name that would suit two fields of one type, as {@code isBug}
 * suits {@code bug} and {@code isBug}, belongs to the one that it spells more closely, provided that the other has a
 * method of its own. Lombok gives two such fields one method, which serves whichever comes first.
 */
final class Accessors {
    private enum Spelling {
        EXACT,
        CAPITALIZED,
        WITHOUT_IS
    }

    private final Hierarchy hierarchy;
    private final List<VariableElement> fields;
    private final PropertyNames names;
    private final Map<String, List<ExecutableElement>> methods;

    Accessors(Hierarchy hierarchy) {
        this.hierarchy = hierarchy;
        this.fields = hierarchy.instanceFields();
        this.names = new PropertyNames(hierarchy);
        this.methods = hierarchy
                .methods()
                .filter(hierarchy::canUse)
                .collect(Collectors.groupingBy(method -> method.getSimpleName().toString()));
    }

    List<String> namesOf(Element field) {
        return names.of(field);
    }

    /** Returns a field's getter, if it has one. For a {@code boolean}, {@code isX} wins and follows any {@code getX}. */
    List<ExecutableElement> getters(Element field) {
        TypeMirror type = hierarchy.typeOf(field);
        // An int is no getter for an Integer, which may be null.
        List<ExecutableElement> found = find(
                        field,
                        Accessors::getterNames,
                        rival -> true,
                        method -> method.getParameterTypes().isEmpty()
                                && method.getReturnType().getKind().isPrimitive()
                                        == type.getKind().isPrimitive()
                                && hierarchy.fits(method.getReturnType(), type))
                .toList();
        Set<String> predicates = spellings(field, name -> prefixed("is", name)).keySet();
        Stream<ExecutableElement> predicate = found.stream()
                .filter(method -> type.getKind() == TypeKind.BOOLEAN
                        && predicates.contains(method.getSimpleName().toString()))
                .limit(1);
        return Stream.concat(found.stream().limit(1), predicate).distinct().toList();
    }

    /** Returns the getter that gives a reference in an {@code Optional}, or a box in an {@code OptionalInt} or its kin. */
    Optional<ExecutableElement> optionalGetter(Element field) {
        TypeMirror type = hierarchy.typeOf(field);
        return find(
                        field,
                        Accessors::getterNames,
                        rival -> true,
                        method -> method.getParameterTypes().isEmpty()
                                && !type.getKind().isPrimitive()
                                && contentOf(method.getReturnType())
                                        .filter(it -> hierarchy.fits(it, type))
                                        .isPresent())
                .findFirst();
    }

    private Optional<TypeMirror> contentOf(TypeMirror optional) {
        Types types = hierarchy.home().types();
        if (!(optional instanceof DeclaredType declared) || optional.getKind() != TypeKind.DECLARED) {
            return Optional.empty();
        }
        return switch (((TypeElement) declared.asElement()).getQualifiedName().toString()) {
            case "java.util.Optional" ->
                TypeReader.partsOf(declared).stream()
                        .findFirst()
                        .map(it -> it.getKind() == TypeKind.WILDCARD ? ((WildcardType) it).getExtendsBound() : it);
            case "java.util.OptionalInt" -> Optional.of(types.getPrimitiveType(TypeKind.INT));
            case "java.util.OptionalLong" -> Optional.of(types.getPrimitiveType(TypeKind.LONG));
            case "java.util.OptionalDouble" -> Optional.of(types.getPrimitiveType(TypeKind.DOUBLE));
            default -> Optional.empty();
        };
    }

    /** Returns whether what a setter returns is the instance to go on with. An {@code Object} may be the old value. */
    Form formOf(ExecutableElement setter) {
        TargetPackage home = hierarchy.home();
        TypeMirror result = hierarchy.signatureOf(setter).getReturnType();
        TypeMirror own = hierarchy.type().mirror();
        if (result.getKind() != TypeKind.DECLARED && result.getKind() != TypeKind.TYPEVAR) {
            return Form.METHOD;
        }
        if (result.getKind() == TypeKind.DECLARED && hierarchy.fits(result, own)) {
            return Form.RETURNS_OWN_TYPE;
        }
        TypeMirror erased = home.types().erasure(result);
        return hierarchy.fits(home.types().erasure(own), erased)
                        && !home.isOfJdk((TypeElement) home.types().asElement(erased))
                ? Form.RETURNS_SUPERTYPE
                : Form.METHOD;
    }

    /** Returns whether a method is named as a getter or setter of a field, whatever its types. */
    static boolean isNamedAfter(ExecutableElement method, String field) {
        String name = method.getSimpleName().toString();
        return switch (method.getParameters().size()) {
            case 0 -> getterNames(field).containsKey(name);
            case 1 -> setterNames(field).containsKey(name) || name.equals(field);
            default -> false;
        };
    }

    Optional<ExecutableElement> setter(Element field) {
        return setter(field, Accessors::setterNames);
    }

    /** Returns {@code x(value)} if the getter is {@code x()}, and if it returns what a setter may. */
    Optional<ExecutableElement> fluentSetter(Element field) {
        return setter(field, name -> Map.of(name, Spelling.EXACT))
                .filter(setter -> setter.getReturnType().getKind() == TypeKind.VOID || formOf(setter) != Form.METHOD)
                .filter(setter -> getters(field).stream()
                        .anyMatch(getter -> getter.getSimpleName().contentEquals(setter.getSimpleName())));
    }

    /** Returns a setter that would serve if generated code could call it. */
    Optional<ExecutableElement> hiddenSetter(Element field) {
        Set<String> wanted = spellings(field, Accessors::setterNames).keySet();
        return hierarchy
                .methods()
                .filter(method -> wanted.contains(method.getSimpleName().toString()) && !hierarchy.canUse(method))
                .filter(method -> method.getParameters().size() == 1 && takesExactly(method, field))
                .findFirst();
    }

    /** Returns the method that takes nothing and has a name, whether or not generated code can call it. */
    Optional<ExecutableElement> methodWithoutParameters(String name) {
        return hierarchy
                .methods()
                .filter(method -> method.getSimpleName().contentEquals(name)
                        && method.getParameters().isEmpty())
                .findFirst();
    }

    private Optional<ExecutableElement> setter(Element field, Function<String, Map<String, Spelling>> namesOf) {
        TypeMirror type = hierarchy.typeOf(field);
        return find(
                        field,
                        namesOf,
                        rival -> !rival.getModifiers().contains(FINAL),
                        method -> method.getParameterTypes().size() == 1
                                && hierarchy.fits(
                                        type, method.getParameterTypes().getFirst()))
                .min(Comparator.comparing(setter -> !takesExactly(setter, field)));
    }

    /** Returns the type to cast a value to, where the compiler might choose an overload of its setter. */
    Optional<TypeName> castFor(ExecutableElement setter, Element field) {
        boolean overloaded = methods.getOrDefault(setter.getSimpleName().toString(), List.of())
                        .size()
                > 1;
        return overloaded && !takesExactly(setter, field)
                ? Optional.of(TypeName.get(parameterOf(setter)))
                : Optional.empty();
    }

    private boolean takesExactly(ExecutableElement setter, Element field) {
        return hierarchy.home().types().isSameType(parameterOf(setter), hierarchy.typeOf(field));
    }

    private TypeMirror parameterOf(ExecutableElement setter) {
        return hierarchy.signatureOf(setter).getParameterTypes().getFirst();
    }

    private Stream<ExecutableElement> find(
            Element field,
            Function<String, Map<String, Spelling>> namesOf,
            Predicate<Element> needsOne,
            Predicate<ExecutableType> suits) {
        return spellings(field, namesOf).entrySet().stream()
                .filter(name -> methods.containsKey(name.getKey()))
                .filter(name -> rivals(field)
                        .filter(needsOne)
                        .map(rival -> spellings(rival, namesOf))
                        .allMatch(theirs -> yields(theirs, name.getKey(), name.getValue())))
                .flatMap(name -> methods.getOrDefault(name.getKey(), List.of()).stream())
                .filter(method -> suits.test(hierarchy.signatureOf(method)) && !servesHiddenField(method, field));
    }

    private Map<String, Spelling> spellings(Element field, Function<String, Map<String, Spelling>> namesOf) {
        Map<String, Spelling> all = new LinkedHashMap<>();
        names.of(field).forEach(name -> namesOf.apply(name).forEach(all::putIfAbsent));
        return all;
    }

    /** Returns whether a rival, given the names that suit it, leaves one of them to another field. */
    private boolean yields(Map<String, Spelling> theirs, String name, Spelling ours) {
        Spelling spelling = theirs.get(name);
        return spelling == null
                || (spelling.compareTo(ours) > 0
                        && theirs.keySet().stream()
                                .anyMatch(other -> !other.equals(name) && methods.containsKey(other)));
    }

    /** Returns whether the field's name means a superclass's own field, where a method is declared. */
    private boolean servesHiddenField(ExecutableElement method, Element field) {
        List<TypeElement> classes =
                hierarchy.levels().stream().map(Hierarchy.Level::element).toList();
        int own = classes.indexOf((TypeElement) field.getEnclosingElement());
        int declaring = classes.indexOf((TypeElement) method.getEnclosingElement());
        return declaring > own
                && hierarchy.levels().stream()
                        .skip(own + 1L)
                        .flatMap(level -> level.instanceFields().stream())
                        .anyMatch(other -> other.getSimpleName().contentEquals(field.getSimpleName()));
    }

    /** Returns the other fields whose accessors could have the same signatures. */
    private Stream<VariableElement> rivals(Element field) {
        TargetPackage home = hierarchy.home();
        TypeMirror type = home.boxed(hierarchy.typeOf(field));
        return fields.stream()
                .filter(other -> !other.getSimpleName().contentEquals(field.getSimpleName()))
                .filter(other -> stem(other).equals(stem(field)))
                .filter(other -> {
                    TypeMirror theirs = home.boxed(hierarchy.typeOf(other));
                    return hierarchy.fits(theirs, type) || hierarchy.fits(type, theirs);
                });
    }

    private static String stem(Element field) {
        return PropertyNames.stem(field.getSimpleName().toString());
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
