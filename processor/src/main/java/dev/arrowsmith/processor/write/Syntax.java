package dev.arrowsmith.processor.write;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Small pieces of Java that several writers need. */
final class Syntax {
    static final TypeName ANY = WildcardTypeName.subtypeOf(Object.class);

    private Syntax() {}

    /** Returns {@code wanted}, numbered if it is taken, and takes it. */
    static String unique(String wanted, Set<String> taken) {
        String name = wanted;
        for (int number = 2; !taken.add(name); number++) {
            name = wanted + number;
        }
        return name;
    }

    static String simpleName(TypeName type) {
        return type instanceof ArrayTypeName ? "Array" : rawType(type.box()).simpleName();
    }

    static TypeName generic(ClassName raw, TypeName argument) {
        return ParameterizedTypeName.get(raw, argument.box());
    }

    static TypeName generic(Class<?> raw, TypeName argument) {
        return generic(ClassName.get(raw), argument);
    }

    /** Returns the form of a type that {@code instanceof} and array creation take without a warning. */
    static TypeName reifiable(TypeName type) {
        return switch (type) {
            case ArrayTypeName array -> ArrayTypeName.of(reifiable(array.componentType()));
            case ParameterizedTypeName generic ->
                ParameterizedTypeName.get(
                        generic.rawType().withoutAnnotations(),
                        generic.typeArguments().stream().map(argument -> ANY).toArray(TypeName[]::new));
            default -> type.withoutAnnotations();
        };
    }

    /** Returns the type of what an array holds in its last dimension. */
    static TypeName innermost(ArrayTypeName array) {
        return array.componentType() instanceof ArrayTypeName inner ? innermost(inner) : array.componentType();
    }

    /** Returns the expression that creates the first dimension of an array. */
    static CodeBlock newArray(ArrayTypeName array, String length) {
        StringBuilder inner = new StringBuilder();
        for (TypeName type = array.componentType(); type instanceof ArrayTypeName next; type = next.componentType()) {
            inner.append("[]");
        }
        CodeBlock creation = CodeBlock.of("new $T[$L]$L", reifiable(innermost(array)), length, inner);
        return innermost(array) instanceof ParameterizedTypeName ? CodeBlock.of("($T) $L", array, creation) : creation;
    }

    static ClassName rawType(TypeName type) {
        return type instanceof ParameterizedTypeName generic ? generic.rawType() : (ClassName) type;
    }

    /** Joins arguments, wrapping long lines between them. */
    static CodeBlock arguments(Stream<CodeBlock> arguments) {
        return arguments.collect(CodeBlock.joining(",$W"));
    }

    static CodeBlock literals(List<String> texts) {
        return arguments(texts.stream().map(Syntax::literal));
    }

    /** Quotes a user's text. JavaPoet would indent after a Unicode line separator, inside the quotes. */
    static CodeBlock literal(String text) {
        return Stream.of(text.splitWithDelimiters("[\u2028\u2029]", 0))
                .map(part -> switch (part) {
                    case "\u2028" -> CodeBlock.of("\"\\u2028\"");
                    case "\u2029" -> CodeBlock.of("\"\\u2029\"");
                    default -> CodeBlock.of("$S", part);
                })
                .collect(CodeBlock.joining(" + "));
    }

    static MethodSpec.Builder override(String name) {
        return MethodSpec.methodBuilder(name).addAnnotation(Override.class).addModifiers(PUBLIC);
    }

    static MethodSpec.Builder documented(String name, String javadoc, Object... arguments) {
        return MethodSpec.methodBuilder(name)
                .addJavadoc(javadoc + "\n", arguments)
                .addModifiers(PUBLIC);
    }

    static ParameterSpec parameter(TypeName type, String name, String javadoc) {
        return ParameterSpec.builder(type, name).addJavadoc(javadoc + "\n").build();
    }

    static TypeSpec.Builder privateClass(ClassName name) {
        return TypeSpec.classBuilder(name).addModifiers(PRIVATE, STATIC, FINAL);
    }

    static AnnotationSpec suppress(List<String> warnings) {
        AnnotationSpec.Builder annotation = AnnotationSpec.builder(SuppressWarnings.class);
        warnings.forEach(warning -> annotation.addMember("value", "$S", warning));
        return annotation.build();
    }
}
