package dev.arrowsmith.processor.parse;

import dev.arrowsmith.processor.report.Message;
import dev.arrowsmith.processor.report.Report;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Finds annotations. The processor knows the runtime by name only. */
public final class Annotations {
    /** The name of {@code @ArrowColumn}. */
    public static final String COLUMN = "dev.arrowsmith.ArrowColumn";

    /** The name of {@code @ArrowRecord}. */
    public static final String RECORD = "dev.arrowsmith.ArrowRecord";

    /** The name of {@code @ArrowTable}. */
    public static final String TABLE = "dev.arrowsmith.ArrowTable";

    /** The name of {@code @ArrowValue}. */
    public static final String VALUE = "dev.arrowsmith.ArrowValue";

    /** The name of {@code @ArrowSubtypes}. */
    public static final String SUBTYPES = "dev.arrowsmith.ArrowSubtypes";

    /** The name of {@code @ArrowIgnore}. */
    public static final String IGNORE = "dev.arrowsmith.ArrowIgnore";

    /** The name of {@code @ArrowMappings}. */
    public static final String MAPPINGS = "dev.arrowsmith.ArrowMappings";

    /** The name of {@code @Generated}. */
    public static final String GENERATED = "javax.annotation.processing.Generated";

    static final String KOTLIN_NOT_NULL = "org.jetbrains.annotations.NotNull";

    private Annotations() {}

    /** Returns the type or package that an annotation asks to be processed, or reports that it is misplaced. */
    public static Optional<Element> originOf(Element element, TypeElement annotation, Report report) {
        if (Stream.of(IGNORE, SUBTYPES).anyMatch(annotation.getQualifiedName()::contentEquals)) {
            return Optional.empty();
        }
        if (element instanceof TypeElement type) {
            boolean isTable = annotation.getQualifiedName().contentEquals(TABLE);
            boolean isRowOfCases = annotation.getQualifiedName().contentEquals(RECORD)
                    && type.getKind() == ElementKind.INTERFACE
                    && (type.getModifiers().contains(Modifier.SEALED) || Cases.areListedBy(type));
            if (isTable ? type.getKind() == ElementKind.RECORD : isRecordOrClass(type) || isRowOfCases) {
                return Optional.of(type);
            }
            if (annotation.getQualifiedName().contentEquals(RECORD) && type.getKind() == ElementKind.INTERFACE) {
                report.add(type, Message.ABSTRACT_CLASS.format(type.getSimpleName()));
                return Optional.empty();
            }
            Message message = isTable ? Message.NOT_A_RECORD : Message.NOT_A_CLASS;
            report.add(type, message.format(annotation.getSimpleName(), type.getSimpleName()));
            return Optional.empty();
        }
        if (element.getKind() == ElementKind.PACKAGE) {
            return Optional.of(element);
        }
        if (!(element.getEnclosingElement() instanceof TypeElement owner)) {
            return Optional.empty(); // The compiler itself refuses the annotation there.
        }
        boolean isMethod = element.getKind() == ElementKind.METHOD;
        if (isRecordOrClass(owner)
                && !element.getModifiers().contains(Modifier.STATIC)
                && (!isMethod || owner.getKind() == ElementKind.CLASS || RecordAnatomy.isOfComponent(element, owner))) {
            return Optional.of(owner);
        }
        String name = element.getSimpleName() + (isMethod ? "()" : "");
        report.add(element, Message.NOT_A_COMPONENT.format(name));
        return Optional.empty();
    }

    static boolean isRecordOrClass(TypeElement type) {
        return type.getKind() == ElementKind.RECORD || type.getKind() == ElementKind.CLASS;
    }

    /** Returns whether a type's own declaration asks for it to be processed. */
    static boolean isAnnotated(TypeElement type) {
        return Stream.of(RECORD, TABLE, VALUE).anyMatch(name -> find(type, name).isPresent())
                || type.getEnclosedElements().stream()
                        .anyMatch(member -> find(member, COLUMN).isPresent());
    }

    /** A Kotlin class that is a Java record follows Java's rules. */
    static boolean isKotlinClass(TypeElement type) {
        return type.getKind() == ElementKind.CLASS
                && find(type, "kotlin.Metadata").isPresent();
    }

    static Optional<AnnotationMirror> find(Element element, String name) {
        for (AnnotationMirror annotation : element.getAnnotationMirrors()) {
            if (typeOf(annotation).getQualifiedName().contentEquals(name)) {
                return Optional.of(annotation);
            }
        }
        return Optional.empty();
    }

    static TypeElement typeOf(AnnotationMirror annotation) {
        return (TypeElement) annotation.getAnnotationType().asElement();
    }

    /** Returns the values that are written out, by name. Defaults are left out. */
    static Map<String, AnnotationValue> written(AnnotationMirror annotation) {
        Map<String, AnnotationValue> values = new TreeMap<>();
        annotation
                .getElementValues()
                .forEach((element, value) -> values.put(element.getSimpleName().toString(), value));
        return values;
    }

    /** Returns the items of an array value, or the one item that stands for it. An enum constant is its name. */
    static List<Object> items(AnnotationValue value) {
        return switch (value.getValue()) {
            case List<?> list ->
                list.stream()
                        .flatMap(item -> items((AnnotationValue) item).stream())
                        .toList();
            case VariableElement constant -> List.of(constant.getSimpleName().toString());
            case Object other -> List.of(other);
        };
    }

    /** Returns whether a value names a class or constant that the compiler has not found. */
    static boolean isUnresolved(AnnotationValue value) {
        return switch (value.getValue()) {
            case null -> true;
            case List<?> list -> list.stream().anyMatch(item -> isUnresolved((AnnotationValue) item));
            case TypeMirror type -> type.getKind() == TypeKind.ERROR;
            // Both compilers put this text in place of a missing constant.
            case Object constant -> constant.equals("<error>");
        };
    }
}
