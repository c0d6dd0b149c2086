package dev.arrowsmith.processor.write;

import static javax.lang.model.element.Modifier.PRIVATE;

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
import dev.arrowsmith.processor.model.Column;
import dev.arrowsmith.processor.model.Composite;
import dev.arrowsmith.processor.model.Identifiers;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.model.ScalarType;
import dev.arrowsmith.processor.model.Struct;
import dev.arrowsmith.templates.Kind;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Writes the encoder of a record: a builder for each column, and the straight-line code that sets one value in them. */
final class EncoderWriter {
    /**
     * How a value is set.
     *
     * @param builder the field of its builder
     * @param call the member to call with an index and the value
     */
    private record Setter(String builder, String call) {}

    private final ClassName name;
    private final Composite composite;
    private final NestedClasses classes;
    private final ClassBody body;
    private final List<String> calls = new ArrayList<>();

    EncoderWriter(ClassName name, Composite composite, NestedClasses classes) {
        this.name = name;
        this.composite = composite;
        this.classes = classes;
        this.body = new ClassBody(classes.reservedNames("set", "setAll"));
    }

    ClassName name() {
        return name;
    }

    /** Returns the member of the encoder to call with an index and the value of a column. */
    String setterOf(int column) {
        return calls.get(column);
    }

    TypeSpec.Builder write(NestedClasses.Role role) {
        CodeBlock code = switch (composite) {
            case Struct struct -> members(struct);
            case Mapping.Sealed sealed ->
                call(setter(new Value(sealed.type(), sealed), "row", CodeBlock.of("column"), List.of()), "value");
        };
        MethodSpec set = Syntax.override("set")
                .addParameter(int.class, "i")
                .addParameter(composite.type(), "value")
                .addCode(code)
                .build();
        TypeSpec.Builder type =
                Syntax.privateClass(name).addSuperinterface(Syntax.generic(Api.ENCODER, composite.type()));
        if (code.isEmpty()) {
            // A table of nothing but borrowed string columns has no use for its builder.
            type.addAnnotation(Syntax.suppress(List.of("unused")));
        }
        return body.addTo(
                type,
                List.of(ParameterSpec.builder(Api.COLUMN_BUILDER, "column").build()),
                role == NestedClasses.Role.ROW ? List.of(set, setAll()) : List.of(set));
    }

    private CodeBlock members(Struct struct) {
        String members = body.bind(Api.column("StructBuilder"), "struct", CodeBlock.of("column.asStruct()"));
        CodeBlock.Builder code = CodeBlock.builder();
        if (struct.hasSubclasses()) {
            code.addStatement("value = $L", classes.shape().resolved(struct, CodeBlock.of("value")));
        }
        if (struct.columns().isEmpty()) {
            code.addStatement("$N.setPresent(i)", members);
        }
        for (int k = 0; k < struct.columns().size(); k++) {
            Column column = struct.columns().get(k);
            if (!Value.of(column).is(ScalarType.STRING_COLUMN)) {
                CodeBlock builder = CodeBlock.of("$N.column($L)", members, k);
                calls.add(setter(
                                Value.of(column),
                                column.identifier(),
                                builder,
                                column.type().declarationAnnotations())
                        .call());
                code.addStatement(
                        "$L(i, $L)", calls.getLast(), classes.shape().read(struct, column, CodeBlock.of("value")));
            }
        }
        return JavaShape.mayRefuse(struct) ? placingRefusals(code.build(), members) : code.build();
    }

    private MethodSpec setAll() {
        return Syntax.override("setAll")
                .returns(int.class)
                .addParameter(Syntax.generic(List.class, WildcardTypeName.subtypeOf(composite.type())), "values")
                .addParameter(int.class, "from")
                .addParameter(int.class, "count")
                .beginControlFlow("for (int i = 0; i < count; i++)")
                .addStatement("$T value = values.get(from + i)", composite.type())
                .beginControlFlow("if (value == null)")
                .addStatement("return i")
                .endControlFlow()
                .addStatement("set(i, value)")
                .endControlFlow()
                .addStatement("return count")
                .build();
    }

    /** Binds what sets a value in a {@code column}, which is the expression for its {@code ColumnBuilder}. */
    private Setter setter(Value value, String stem, CodeBlock column, List<AnnotationSpec> annotations) {
        Value present = value.nonNull();
        Method method = new Method(value, stem, annotations);
        return switch (present.mapping()) {
            case Mapping.Scalar scalar
            when present.isNumber() -> {
                Setter number = number(present.primitive(), scalar, stem, column);
                yield value.type().isPrimitive()
                        ? number
                        : method.of(number, call(number, "value." + present.primitive() + "Value()"));
            }
            case Mapping.Scalar scalar -> scalar(scalar.type(), stem, column);
            case Mapping.Enumeration enumeration ->
                scalar(enumeration.dictionary() ? ScalarType.DICTIONARY_STRING : ScalarType.VOID, stem, column);
            case Mapping.Maybe maybe -> {
                Setter content = setter(present.content(), stem + "Content", column, List.of());
                yield method.of(content, call(content, "value.orElseThrow()"));
            }
            case Mapping.Adapted adapted -> adapted(adapted, stem, column, method);
            case Struct record -> {
                String builder = body.bind(Api.COLUMN_BUILDER, stem + "Builder", column);
                Setter encoder = new Setter(builder, encoder(record, stem, CodeBlock.of("$N", builder)) + ".set");
                yield method.of(encoder, call(encoder, "value"));
            }
            case Mapping.Sealed sealed -> cases(sealed, stem, column, method);
            default -> container(present, stem, column, method);
        };
    }

    private Setter number(TypeName primitive, Mapping.Scalar scalar, String stem, CodeBlock column) {
        return switch (scalar.type()) {
            case BOOLEAN -> typed("BoolBuilder", "asBooleans", "set", stem, column);
            case FLOAT -> typed("DoubleBuilder", "asDoubles", "setFloat", stem, column);
            case DOUBLE -> typed("DoubleBuilder", "asDoubles", "set", stem, column);
            default -> typed("LongBuilder", "asLongs", keepsBits(primitive, scalar) ? "setBits" : "set", stem, column);
        };
    }

    /** A kind of the Java type's width keeps its bits, which differs from its value where their signs do. */
    private static boolean keepsBits(TypeName primitive, Mapping.Scalar scalar) {
        Kind kind = Kind.table().stream()
                .filter(row -> row.format().equals(scalar.format()))
                .findFirst()
                .orElseThrow();
        return primitive.equals(TypeName.CHAR)
                ? kind.name().equals("INT16")
                : kind.numbers() == Kind.Numbers.UNSIGNED && kind.javaType().equals(primitive.toString());
    }

    /** Each of these setters takes null too. A type with none of its own goes by the one for any object. */
    private Setter scalar(ScalarType type, String stem, CodeBlock column) {
        return switch (type) {
            case STRING -> typed("TextBuilder", "asStrings", "set", stem, column);
            case DICTIONARY_STRING -> typed("DictionaryBuilder", "asDictionary", "set", stem, column);
            case BINARY -> typed("BytesBuilder", "asBytes", "set", stem, column);
            case BIG_DECIMAL -> typed("DecimalBuilder", "asDecimals", "set", stem, column);
            case DATE, TIME, DURATION, INSTANT, LOCAL_DATE_TIME -> typed("TimeBuilder", "asTimes", "set", stem, column);
            default -> {
                String builder = body.bind(Api.COLUMN_BUILDER, stem + "Builder", column);
                yield new Setter(builder, builder + ".set");
            }
        };
    }

    private Setter typed(String builderClass, String as, String set, String stem, CodeBlock column) {
        String builder = body.bind(Api.column(builderClass), stem + "Builder", CodeBlock.of("$L.$N()", column, as));
        return new Setter(builder, builder + "." + set);
    }

    private String encoder(Struct record, String stem, CodeBlock column) {
        ClassName encoder = classes.encoder(record).name();
        return body.bind(encoder, stem + "Encoder", CodeBlock.of("new $T($L)", encoder, column));
    }

    private Setter adapted(Mapping.Adapted adapted, String stem, CodeBlock column, Method method) {
        Value stored = Value.of(adapted.stored()).nonNull();
        if (JavaShape.isStoredAsItIs(adapted)) {
            return setter(
                    new Value(stored.type().annotated(method.value.type().annotations()), stored.mapping()),
                    stem,
                    column,
                    method.annotations);
        }
        Setter inner = setter(stored, stem + "Stored", column, List.of());
        CodeBlock set = statement("$L(i, $L)", inner.call(), classes.shape().toStored(adapted, CodeBlock.of("value")));
        return method.of(inner, JavaShape.mayRefuse(adapted) ? placingRefusals(set, inner.builder()) : set);
    }

    private Setter container(Value value, String stem, CodeBlock column, Method method) {
        Setter lists = typed("ListBuilder", "asLists", "setArray", stem, column);
        if (value.isPrimitiveArray()) {
            return lists;
        }
        String builder = lists.builder();
        CodeBlock elements = CodeBlock.of("$N.elements()", builder);
        CodeBlock.Builder code = CodeBlock.builder()
                .addStatement(
                        "$N.start(i, $L)",
                        builder,
                        value.type() instanceof ArrayTypeName ? "value.length" : "value.size()");
        if (!(value.mapping() instanceof Mapping.Entries)) {
            Value element = value.element();
            code.beginControlFlow("for ($T element : value)", element.type())
                    .addStatement(
                            "$L($N.next(), element)",
                            setter(element, stem + "Element", elements, List.of())
                                    .call(),
                            builder)
                    .endControlFlow()
                    .addStatement(
                            value.isSet() && !Keys.stayApart(element.mapping()) ? "$N.endDistinct()" : "$N.end()",
                            builder);
            return method.of(lists, code.build());
        }
        Setter key = setter(value.key(), stem + "Key", CodeBlock.of("$L.asStruct().column(0)", elements), List.of());
        Setter mapped =
                setter(value.mapped(), stem + "Value", CodeBlock.of("$L.asStruct().column(1)", elements), List.of());
        code.beginControlFlow("for (var entry : value.entrySet())")
                .addStatement("int j = $N.next()", builder)
                .addStatement("$L(j, entry.getKey())", key.call())
                .addStatement("$L(j, entry.getValue())", mapped.call())
                .endControlFlow();
        if (Keys.stayApart(value.key().mapping())) {
            code.beginControlFlow(
                            "if (value instanceof $T)",
                            ParameterizedTypeName.get(ClassName.get(IdentityHashMap.class), Syntax.ANY, Syntax.ANY))
                    .addStatement("$N.endDistinct()", builder)
                    .endControlFlow()
                    .addStatement("$N.end()", builder);
        } else {
            code.addStatement("$N.endDistinct()", builder);
        }
        return method.of(lists, code.build());
    }

    /** Unlike a switch on patterns, these tests need no bootstrap at start-up. */
    private Setter cases(Mapping.Sealed sealed, String stem, CodeBlock column, Method method) {
        Setter parent = sealed.format().equals("+s")
                ? typed("StructBuilder", "asStruct", "select", stem, column)
                : typed("UnionBuilder", "asUnion", "select", stem, column);
        CodeBlock.Builder code = CodeBlock.builder();
        if (sealed.isOpen()) {
            code.addStatement("value = $T.unproxied(value)", Api.INSTANCES);
        }
        boolean takesAll = false;
        for (int k : sealed.subclassesFirst()) {
            Column each = sealed.columns().get(k);
            Struct record = (Struct) each.mapping();
            // A class that is its own case comes last.
            takesAll = record.type().equals(sealed.type());
            if (takesAll) {
                code.add(oneCase(each, k, parent, stem, "value"));
            } else {
                code.beginControlFlow(
                                record.columns().isEmpty()
                                        ? "if (value instanceof $T)"
                                        : "if (value instanceof $T part)",
                                record.columns().isEmpty() ? Syntax.reifiable(record.type()) : record.type())
                        .add(oneCase(each, k, parent, stem, "part"))
                        .addStatement("return")
                        .endControlFlow();
            }
        }
        if (!sealed.isOpen()) {
            code.addStatement(
                    "throw new $T($S + value.getClass())",
                    IllegalStateException.class,
                    "Compile again to add the case ");
            return method.of(parent, code.build());
        }
        if (!takesAll) {
            code.addStatement("throw $T.unlisted(value)", Api.INSTANCES);
        }
        return method.of(parent, placingRefusals(code.build(), parent.builder()));
    }

    private CodeBlock oneCase(Column each, int position, Setter parent, String stem, String instance) {
        Struct record = (Struct) each.mapping();
        CodeBlock child = CodeBlock.of("$N.column($L)", parent.builder(), position);
        CodeBlock index = CodeBlock.of("$L(i, $L)", parent.call(), position);
        if (!record.columns().isEmpty()) {
            return statement("$N.set($L, $N)", encoder(record, stem + each.identifier(), child), index, instance);
        }
        CodeBlock.Builder code = CodeBlock.builder();
        if (record.hasSubclasses()) {
            // It has no encoder to refuse a subclass.
            code.addStatement(classes.shape().resolved(record, CodeBlock.of("value")));
        }
        Setter flag = typed("BoolBuilder", "asBooleans", "set", stem + each.identifier(), child);
        return code.addStatement("$L($L, true)", flag.call(), index).build();
    }

    private static CodeBlock placingRefusals(CodeBlock code, String builder) {
        return CodeBlock.builder()
                .beginControlFlow("try")
                .add(code)
                .nextControlFlow("catch ($T refusal)", Api.REFUSAL)
                .addStatement("throw $T.of(refusal, $N, i)", Api.PLACES, builder)
                .endControlFlow()
                .build();
    }

    private static CodeBlock call(Setter setter, String argument) {
        return statement("$L(i, $L)", setter.call(), argument);
    }

    private static CodeBlock statement(String format, Object... arguments) {
        return CodeBlock.builder().addStatement(format, arguments).build();
    }

    /** The private method that sets a value, for one that takes more than a call. */
    private final class Method {
        final Value value;
        final String stem;
        final List<AnnotationSpec> annotations;

        Method(Value value, String stem, List<AnnotationSpec> annotations) {
            this.value = value;
            this.stem = stem;
            this.annotations = annotations;
        }

        /** Adds the method, which deals with null and then runs some code. */
        Setter of(Setter inner, CodeBlock present) {
            String method = body.name("set" + Identifiers.capitalize(stem));
            MethodSpec.Builder set = MethodSpec.methodBuilder(method)
                    .addModifiers(PRIVATE)
                    .addParameter(int.class, "i")
                    .addParameter(ParameterSpec.builder(value.type(), "value")
                            .addAnnotations(annotations)
                            .build());
            if (!value.type().isPrimitive()) {
                set.beginControlFlow(
                                value.mapping().nonNull() instanceof Mapping.Maybe
                                        ? "if (value == null || value.isEmpty())"
                                        : "if (value == null)")
                        .addStatement("$N.setNull(i)", inner.builder())
                        .addStatement("return")
                        .endControlFlow();
            }
            body.add(set.addCode(present));
            return new Setter(inner.builder(), method);
        }
    }
}
