package dev.arrowsmith.processor.parse;

import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.ClassName;
import dev.arrowsmith.processor.model.Codec.Construction;
import dev.arrowsmith.processor.model.Codec.Surroundings;
import dev.arrowsmith.processor.model.Shape.Argument;
import dev.arrowsmith.processor.report.Report;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** The package and module of one generated class: what it can name from there, and what it has had to name. */
final class TargetPackage {
    private static final List<String> NEEDED_FROM_JAVA_LANG = List.of(
            "AutoCloseable",
            "Boolean",
            "Byte",
            "Character",
            "Double",
            "Float",
            "IllegalArgumentException",
            "IllegalStateException",
            "Integer",
            "Iterable",
            "Long",
            "Math",
            "Object",
            "Override",
            "Short",
            "String",
            "SuppressWarnings");

    private final Element origin;
    private final Elements elements;
    private final Types types;
    private final Report report;
    private final boolean exportOnly;
    private final Set<ClassName> mentioned = new HashSet<>();
    private final Set<String> warnings = new TreeSet<>();
    private final Set<Construction> foreignConstructions = new LinkedHashSet<>();

    /** Takes the annotated type or package that the class is generated for. */
    TargetPackage(Element origin, boolean exportOnly, ProcessingEnvironment environment, Report report) {
        this.exportOnly = exportOnly;
        this.origin = origin;
        this.elements = environment.getElementUtils();
        this.types = environment.getTypeUtils();
        this.report = report;
    }

    Element origin() {
        return origin;
    }

    /** Returns whether the class has no import, so that nothing within its type needs to be restorable. */
    boolean isExportOnly() {
        return exportOnly;
    }

    Elements elements() {
        return elements;
    }

    Types types() {
        return types;
    }

    Report report() {
        return report;
    }

    String packageName() {
        return packageOf(origin);
    }

    boolean isInPackage(Element element) {
        return packageOf(element).equals(packageName());
    }

    /** The compiler may hide the private fields of such a class, and a later JDK may have others. */
    boolean isOfJdk(TypeElement type) {
        ModuleElement module = elements.getModuleOf(type);
        return packageOf(type).startsWith("java.")
                || (module != null && module.getQualifiedName().toString().matches("(java|jdk)\\..*"));
    }

    TypeMirror boxed(TypeMirror type) {
        return type.getKind().isPrimitive()
                ? types.boxedClass(types.getPrimitiveType(type.getKind())).asType()
                : type;
    }

    boolean isA(TypeMirror type, Class<?> supertype) {
        return types.isSubtype(
                types.erasure(type),
                types.erasure(elements.getTypeElement(supertype.getName()).asType()));
    }

    /** Returns the first checked exception that a method or constructor declares. */
    Optional<Element> checkedException(ExecutableElement method) {
        return method.getThrownTypes().stream()
                .filter(thrown -> !isA(thrown, RuntimeException.class) && !isA(thrown, Error.class))
                .map(types::asElement)
                .findFirst();
    }

    /** Returns a type and the types that it is declared in, innermost first. */
    static Stream<Element> nesting(Element member) {
        return Stream.iterate(member, at -> !(at instanceof PackageElement), Element::getEnclosingElement);
    }

    /** Returns whether generated code can name a type or call a method. */
    boolean canReach(Element member) {
        boolean samePackage = isInPackage(member);
        return nesting(member)
                        .map(Element::getModifiers)
                        .allMatch(modifiers -> samePackage ? !modifiers.contains(PRIVATE) : modifiers.contains(PUBLIC))
                && (!(member instanceof TypeElement type) || sees(type.getQualifiedName()));
    }

    /** Notes that generated code names a type or calls a method. */
    void mention(Element member) {
        if (member instanceof TypeElement type) {
            mentioned.add(ClassName.get(type).topLevelClassName());
        }
        nesting(member).filter(elements::isDeprecated).forEach(deprecated -> {
            Deprecated annotation = deprecated.getAnnotation(Deprecated.class);
            warnings.add(annotation != null && annotation.forRemoval() ? "removal" : "deprecation");
        });
    }

    /** Notes that generated code calls a constructor. One in the annotated file is always compiled along with it. */
    void construct(TypeElement type, List<Argument> arguments) {
        ClassName name = ClassName.get(type);
        boolean inSameFile = origin instanceof TypeElement annotated
                && ClassName.get(annotated).topLevelClassName().equals(name.topLevelClassName());
        if (!inSameFile && arguments.size() > 1) {
            foreignConstructions.add(new Construction(
                    name, arguments.stream().map(Argument::name).toList()));
        }
    }

    boolean mentions(ClassName type) {
        return mentioned.contains(type);
    }

    Surroundings surroundings(boolean isPublic) {
        // Its methods take the runtime's types, whether or not the user's module requires the runtime transitively.
        if (isPublic && namedModule().isPresent()) {
            warnings.add("exports");
        }
        Set<String> names = mentioned.stream().map(ClassName::simpleName).collect(Collectors.toUnmodifiableSet());
        String prefix = packageName().isEmpty() ? "" : packageName() + ".";
        boolean hidesJavaLang = Stream.concat(NEEDED_FROM_JAVA_LANG.stream(), names.stream())
                .anyMatch(name -> sees(prefix + name) && sees("java.lang." + name));
        return new Surroundings(
                names,
                hidesJavaLang,
                sees(Annotations.GENERATED),
                List.copyOf(warnings),
                List.copyOf(foreignConstructions));
    }

    /** Returns the package as a message names it. */
    @Override
    public String toString() {
        return packageName().isEmpty() ? "the unnamed package" : packageName();
    }

    private boolean sees(CharSequence typeName) {
        return find(typeName).isPresent();
    }

    /** Looks a type up as generated code would. */
    Optional<TypeElement> find(CharSequence typeName) {
        Optional<ModuleElement> module = namedModule();
        return Optional.ofNullable(
                module.isPresent()
                        ? elements.getTypeElement(module.get(), typeName)
                        : elements.getTypeElement(typeName));
    }

    private Optional<ModuleElement> namedModule() {
        return Optional.ofNullable(elements.getModuleOf(origin)).filter(module -> !module.isUnnamed());
    }

    private String packageOf(Element element) {
        return elements.getPackageOf(element).getQualifiedName().toString();
    }
}
