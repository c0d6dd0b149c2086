package dev.arrowsmith.processor.write;

import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.arrowsmith.processor.model.Column;
import dev.arrowsmith.processor.model.Identifiers;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.model.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Gives the expression that reads a value of any shape. One that takes more than an expression, as a list does, gets a static
 * method that binds its readers and returns a lambda, which serves records and views alike.
 */
final class Decoders {
    private final ClassName name;
    private final NestedClasses classes;
    private final Set<String> methodNames = new HashSet<>();
    private final Map<Value, String> factoryOf = new HashMap<>();
    private final List<MethodSpec> factories = new ArrayList<>();

    Decoders(ClassName name, NestedClasses classes) {
        this.name = name;
        this.classes = classes;
    }

    Optional<TypeSpec> write() {
        return factories.isEmpty()
                ? Optional.empty()
                : Optional.of(Syntax.privateClass(name).addMethods(factories).build());
    }

    /** Binds the readers of a {@code column}, and returns the expression for the value at an index. */
    CodeBlock read(Value value, String stem, CodeBlock column, Scope scope, String index) {
        Value present = value.mapping().nonNull() instanceof Mapping.Maybe
                ? value.nonNull().content()
                : value.nonNull();
        if (!value.mapping().nullable()) {
            return present(present, stem, column, scope).get(index);
        }
        CodeBlock place = isReadByRuntime(present)
                ? column
                : CodeBlock.of("$N", scope.bind(Api.COLUMN_READER, stem + "Column", column));
        Reader reader = present(present, stem, place, scope);
        CodeBlock isNull = CodeBlock.of("$L.isNull($L)", isReadByRuntime(present) ? reader.name() : place, index);
        if (value.mapping().nonNull() instanceof Mapping.Maybe maybe) {
            String wrap = present.mapping() instanceof Mapping.Adapted
                            && maybe.type().simpleName().equals("Optional")
                    ? "ofNullable"
                    : "of";
            return CodeBlock.of("$1L ? $2T.empty() : $2T.$3N($4L)", isNull, maybe.type(), wrap, reader.get(index));
        }
        return CodeBlock.of("$L ? null : $L", isNull, reader.get(index));
    }

    /** Returns the function from a column to the decoder of a value that is not null, for a view. */
    CodeBlock function(Value value, String stem) {
        Value present = value.nonNull();
        if (present.mapping() instanceof Struct struct) {
            return CodeBlock.of("$T::new", classes.decoder(struct));
        }
        return isReadByRuntime(present)
                ? CodeBlock.of("column -> column.$L::get", as(present))
                : CodeBlock.of("$T::$N", name, factory(present, stem));
    }

    /** A variable whose {@code get} gives the value of a row that is not null. */
    private record Reader(String name) {
        CodeBlock get(String index) {
            return CodeBlock.of("$N.get($L)", name, index);
        }
    }

    private Reader present(Value value, String stem, CodeBlock column, Scope scope) {
        if (value.isNumber()) {
            String type = Identifiers.capitalize(value.primitive().toString());
            return new Reader(
                    scope.bind(Api.column(type + "Reader"), stem + "Reader", CodeBlock.of("$L.as$Ls()", column, type)));
        }
        if (isReadByRuntime(value)) {
            return new Reader(scope.bind(
                    Syntax.generic(Api.column("ValueReader"), value.type()),
                    stem + "Reader",
                    CodeBlock.of("$L.$L", column, as(value))));
        }
        if (value.mapping() instanceof Struct struct) {
            ClassName decoder = classes.decoder(struct);
            return new Reader(scope.bind(decoder, stem + "Decoder", CodeBlock.of("new $T($L)", decoder, column)));
        }
        return new Reader(scope.bind(
                Syntax.generic(Api.DECODER, value.type()),
                stem + "Decoder",
                CodeBlock.of("$T.$N($L)", name, factory(value, stem), column)));
    }

    private static boolean isReadByRuntime(Value value) {
        return value.mapping() instanceof Mapping.Scalar
                || value.mapping() instanceof Mapping.Enumeration
                || (value.isPrimitiveArray() && value.mapping() instanceof Mapping.Sequence);
    }

    private static CodeBlock as(Value value) {
        return value.mapping() instanceof Mapping.Enumeration enumeration
                ? CodeBlock.of("asEnum($T.values())", enumeration.type())
                : CodeBlock.of("as($T.class)", Syntax.reifiable(value.type()));
    }

    private String factory(Value value, String stem) {
        String method = factoryOf.get(value);
        if (method == null) {
            method = Syntax.unique("read" + Identifiers.capitalize(stem), methodNames);
            factoryOf.put(value, method);
            MethodSpec.Builder factory = MethodSpec.methodBuilder(method)
                    .addModifiers(STATIC)
                    .returns(Syntax.generic(Api.DECODER, value.type()))
                    .addParameter(Api.COLUMN_READER, "column");
            Set<String> taken = classes.reservedNames();
            Scope variables = (type, wanted, initializer) -> {
                String variable = Syntax.unique(wanted, taken);
                factory.addStatement("$T $N = $L", type, variable, initializer);
                return variable;
            };
            if (value.type() instanceof ArrayTypeName array
                    && Syntax.innermost(array) instanceof ParameterizedTypeName) {
                factory.addAnnotation(Syntax.suppress(List.of("unchecked")));
            }
            CodeBlock lambda = body(value, stem, variables);
            factories.add(factory.addCode("return i -> {\n$>")
                    .addCode(lambda)
                    .addCode("$<};\n")
                    .build());
        }
        return method;
    }

    private CodeBlock body(Value value, String stem, Scope scope) {
        CodeBlock column = CodeBlock.of("column");
        return switch (value.mapping()) {
            case Mapping.Adapted adapted -> conversion(adapted, stem, column, scope);
            case Mapping.Maybe maybe ->
                CodeBlock.builder()
                        .addStatement("return $L", read(value, stem, column, scope, "i"))
                        .build();
            case Mapping.Sealed sealed -> cases(sealed, scope);
            default -> container(value, stem, scope);
        };
    }

    /** Returns the statements that read what is stored for row {@code i} of a column, and return it as the user's type. */
    CodeBlock conversion(Mapping.Adapted adapted, String stem, CodeBlock column, Scope scope) {
        Value stored = Value.of(adapted.stored()).nonNull();
        CodeBlock.Builder code = CodeBlock.builder()
                .addStatement("$T stored = $L", stored.type(), read(stored, stem + "Stored", column, scope, "i"));
        CodeBlock result = CodeBlock.builder()
                .addStatement("return $L", classes.shape().fromStored(adapted, CodeBlock.of("stored")))
                .build();
        return code.add(JavaShape.isCopied(adapted) ? result : placingFailures(result, column))
                .build();
    }

    private CodeBlock container(Value value, String stem, Scope scope) {
        String lists = scope.bind(Api.column("ListReader"), "lists", CodeBlock.of("column.asLists()"));
        CodeBlock elements = CodeBlock.of("$N.elements()", lists);
        CodeBlock.Builder loop = CodeBlock.builder().addStatement("int j = $N.element(i, k)", lists);
        CodeBlock empty;
        if (value.mapping() instanceof Mapping.Entries) {
            String entries = scope.bind(Api.column("StructReader"), "entries", CodeBlock.of("$L.asStruct()", elements));
            CodeBlock key = read(value.key(), stem + "Key", CodeBlock.of("$N.column(0)", entries), scope, "j");
            CodeBlock mapped = read(value.mapped(), stem + "Value", CodeBlock.of("$N.column(1)", entries), scope, "j");
            loop.addStatement("$N.requirePresent(j)", entries).addStatement("result.put($L,$W$L)", key, mapped);
            empty = CodeBlock.of("$T.newLinkedHashMap(size)", LinkedHashMap.class);
        } else if (value.type() instanceof ArrayTypeName array) {
            loop.addStatement("result[k] = $L", read(value.element(), stem + "Element", elements, scope, "j"));
            empty = Syntax.newArray(array, "size");
        } else {
            loop.addStatement("result.add($L)", read(value.element(), stem + "Element", elements, scope, "j"));
            empty = value.isSet()
                    ? CodeBlock.of("$T.newLinkedHashSet(size)", LinkedHashSet.class)
                    : CodeBlock.of("new $T<>(size)", ArrayList.class);
        }
        CodeBlock.Builder code = CodeBlock.builder()
                .addStatement("int size = $N.size(i)", lists)
                .addStatement("$T result = $L", value.type(), empty)
                .beginControlFlow("for (int k = 0; k < size; k++)")
                .add(loop.build())
                .endControlFlow();
        if (value.isSet() || value.mapping() instanceof Mapping.Entries) {
            code.addStatement("$N.requireDistinct(i, result.size())", lists);
        }
        return code.addStatement("return result").build();
    }

    private CodeBlock cases(Mapping.Sealed sealed, Scope scope) {
        String cases = scope.bind(Api.column("UnionReader"), "cases", CodeBlock.of("column.asUnion()"));
        List<CodeBlock> decoders = new ArrayList<>();
        for (Column each : sealed.columns()) {
            decoders.add(CodeBlock.of(
                    "new $T($N.column($L))", classes.decoder((Struct) each.mapping()), cases, decoders.size()));
        }
        TypeName anyCase = Syntax.generic(Api.DECODER, WildcardTypeName.subtypeOf(sealed.type()));
        String all = scope.bind(
                Syntax.generic(List.class, anyCase),
                "decoders",
                CodeBlock.of("$T.of($Z$L)", List.class, Syntax.arguments(decoders.stream())));
        return CodeBlock.builder()
                .addStatement("return $N.get($N.caseOf(i)).get(i)", all, cases)
                .build();
    }

    /** Wraps code that may run the user's, so that a failure names row {@code i} of a column. */
    static CodeBlock placingFailures(CodeBlock code, Object column) {
        return CodeBlock.builder()
                .beginControlFlow("try")
                .add(code)
                .nextControlFlow("catch ($T e)", RuntimeException.class)
                .addStatement("throw $T.of(e, $L, i)", Api.PLACES, column)
                .endControlFlow()
                .build();
    }
}
