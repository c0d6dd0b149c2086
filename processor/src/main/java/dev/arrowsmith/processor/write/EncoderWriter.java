package dev.arrowsmith.processor.write;

import static java.util.Objects.requireNonNull;
import static javax.lang.model.element.Modifier.PRIVATE;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.arrowsmith.processor.model.Identifiers;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.write.Helpers.Access;
import dev.arrowsmith.templates.Kind;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes the {@code Encoder} of a record or an adapted type: the straight-line code that exports one value. */
final class EncoderWriter {
    /** The width in bytes of each integer format. */
    private static final Map<String, Integer> WIDTHS =
            Kind.table().stream().collect(Collectors.toMap(Kind::format, Kind::width));

    private static final Map<TypeName, Integer> INTEGER_WIDTHS = Map.of(
            TypeName.BYTE,
            Byte.BYTES,
            TypeName.SHORT,
            Short.BYTES,
            TypeName.INT,
            Integer.BYTES,
            TypeName.LONG,
            Long.BYTES);

    private final Helpers helpers;
    private final Access access;
    private final Parts parts;
    private final Map<Slot, String> setters = new LinkedHashMap<>();

    EncoderWriter(Helpers helpers, Access access) {
        this.helpers = helpers;
        this.access = access;
        this.parts = new Parts(helpers.reservedNames("set", "setAll"));
        for (Slot slot : access.slots()) {
            setters.put(slot, setter(slot));
        }
    }

    /** Returns the member of the encoder to call with a row and one column's value. */
    String setterOf(Slot slot) {
        return requireNonNull(setters.get(slot));
    }

    TypeSpec.Builder write(AccessWriter shape) {
        MethodSpec.Builder set =
                Syntax.override("set").addParameter(long.class, "row").addParameter(shape.type(), "value");
        CodeBlock.Builder columns = shape.prologue().toBuilder();
        setters.forEach((slot, setter) ->
                columns.addStatement("$L(row, $L)", setter, shape.takeApart().apply(slot)));
        if (shape.mayRefuse()) {
            set.beginControlFlow("try")
                    .addCode(columns.build())
                    .nextControlFlow("catch ($T refusal)", Api.REFUSAL)
                    .addStatement(
                            "throw $N.placed(row, refusal)", parts.field(Api.SINKS, "sinks", CodeBlock.of("sinks")))
                    .endControlFlow();
        } else {
            set.addCode(columns.build());
        }
        return parts.addTo(
                Syntax.privateClass(access.encoder()).addSuperinterface(Syntax.generic(Api.ENCODER, shape.type())),
                ParameterSpec.builder(Api.SINKS, "sinks").build(),
                set.build(),
                setAll(shape.type()));
    }

    private static MethodSpec setAll(TypeName type) {
        return Syntax.override("setAll")
                .returns(int.class)
                .addParameter(Syntax.generic(List.class, WildcardTypeName.subtypeOf(type)), "values")
                .addParameter(int.class, "from")
                .addParameter(int.class, "to")
                .beginControlFlow("for (int i = from; i < to; i++)")
                .addStatement("$T value = values.get(i)", type)
                .beginControlFlow("if (value == null)")
                .addStatement("return i")
                .endControlFlow()
                .addStatement("set(i, value)")
                .endControlFlow()
                .addStatement("return to")
                .build();
    }

    private String setter(Slot slot) {
        Value value = Value.of(slot.column());
        String name = slot.column().identifier();
        if (value.form() == Value.Form.RUNTIME && !value.isOptional()) {
            CodeBlock sink = CodeBlock.of("sinks.of($T.$N)", access.name(), slot.constant());
            return parts.field(Syntax.generic(Api.SINK, slot.type()), name + "Sink", sink) + ".set";
        }
        CodeBlock output = CodeBlock.of("sinks.output($T.$N)", access.name(), slot.constant());
        return setter(value, name, output, slot.column().type().declarationAnnotations());
    }

    /** Adds what writes a value to an {@code Output}, and returns the member to call with a row and that value. */
    private String setter(Value value, String name, CodeBlock output, List<AnnotationSpec> annotations) {
        Value.Form form = value.form();
        if (form == Value.Form.RUNTIME && !value.isOptional()) {
            return sink(value, name, output) + ".set";
        }
        if (form == Value.Form.PRIMITIVE && value.type().isPrimitive()) {
            return numbers(name, output) + "." + numberSetter(value);
        }
        String method = parts.name("set" + Identifiers.capitalize(name));
        parts.method(MethodSpec.methodBuilder(method)
                .addModifiers(PRIVATE)
                .addParameter(long.class, "row")
                .addParameter(ParameterSpec.builder(value.type(), "value")
                        .addAnnotations(annotations)
                        .build())
                .addCode(body(value, name, output)));
        return method;
    }

    private CodeBlock body(Value value, String name, CodeBlock output) {
        String content = value.isOptional() ? "value.orElseThrow()" : "value";
        return switch (value.form()) {
            case RUNTIME ->
                statement("$N.set(row, value == null ? null : value.orElse(null))", sink(value, name, output));
            case PRIMITIVE -> {
                String column = numbers(name, output);
                yield orNull(value, column, statement("$N.$N(row, $L)", column, numberSetter(value), content));
            }
            case MEMBERS -> {
                String column = parts.field(Api.OUTPUT, name + "Column", output);
                Access members = helpers.access(value.present().mapping());
                String sinks = members.takesSinks() ? column + ".members()" : "";
                String encoder = parts.field(
                        members.encoder(), name + "Encoder", CodeBlock.of("new $T($L)", members.encoder(), sinks));
                CodeBlock present = statement("$N.set(row, $L)", encoder, content);
                yield value.type().isPrimitive() ? present : orNull(value, column, present);
            }
            case LIST, ARRAY, PRIMITIVE_ARRAY -> {
                String column = parts.field(
                        Api.OUTPUT.nestedClass("Lists"), name + "Column", CodeBlock.of("$L.lists()", output));
                CodeBlock elements = CodeBlock.of("$L.elements()", output);
                yield orNull(value, column, elements(value, name + "Element", column, elements, content));
            }
        };
    }

    private CodeBlock elements(Value lists, String name, String column, CodeBlock output, String content) {
        if (lists.form() == Value.Form.PRIMITIVE_ARRAY) {
            return statement("$1N.setArray($2N.open(row, $3L.length), $3L)", numbers(name, output), column, content);
        }
        Value element = lists.element();
        String setter = setter(element, name, output, List.of());
        if (lists.form() == Value.Form.ARRAY) {
            return CodeBlock.builder()
                    .addStatement("long next = $N.open(row, $L.length)", column, content)
                    .beginControlFlow("for ($T element : $L)", element.type(), content)
                    .addStatement("$L(next++, element)", setter)
                    .endControlFlow()
                    .build();
        }
        CodeBlock iterated = iterated(element, setter, column, content);
        if (element.form() != Value.Form.PRIMITIVE) {
            return iterated;
        }
        // A second loop pays only where an element costs less than the iterator does.
        return CodeBlock.builder()
                .beginControlFlow("if ($L.getClass() == $T.class)", content, ArrayList.class)
                .add(indexed(setter, column, content))
                .nextControlFlow("else")
                .add(iterated)
                .endControlFlow()
                .build();
    }

    private static CodeBlock iterated(Value element, String setter, String column, String list) {
        return CodeBlock.builder()
                .addStatement("long next = $N.open(row, $L.size())", column, list)
                .beginControlFlow("for ($T element : $L)", element.type(), list)
                .addStatement("$L($N.element(next++), element)", setter, column)
                .endControlFlow()
                .addStatement("$N.close(next)", column)
                .build();
    }

    private static CodeBlock indexed(String setter, String column, String list) {
        return CodeBlock.builder()
                .addStatement("$T<?> witness = $L.iterator()", Iterator.class, list)
                .addStatement("int size = $L.size()", list)
                .addStatement("long first = $N.open(row, size)", column)
                .beginControlFlow("for (int i = 0; i < size && i < $L.size(); i++)", list)
                .addStatement("$L($N.element(first, i), $L.get(i))", setter, column, list)
                .endControlFlow()
                .addStatement("$N.close(first + $L.size())", column, list)
                .beginControlFlow("if (size > 0)")
                .add("// This throws if the list has changed meanwhile.\n")
                .addStatement("witness.next()")
                .endControlFlow()
                .build();
    }

    private static CodeBlock orNull(Value value, String column, CodeBlock present) {
        return CodeBlock.builder()
                .beginControlFlow(value.isOptional() ? "if (value == null || value.isEmpty())" : "if (value == null)")
                .addStatement("$N.setNull(row)", column)
                .nextControlFlow("else")
                .add(present)
                .endControlFlow()
                .build();
    }

    private String sink(Value value, String name, CodeBlock output) {
        return parts.field(
                Syntax.generic(Api.SINK, value.present().type()), name + "Sink", CodeBlock.of("$L.sink()", output));
    }

    private String numbers(String name, CodeBlock output) {
        return parts.field(Api.OUTPUT.nestedClass("Numbers"), name + "Column", CodeBlock.of("$L.numbers()", output));
    }

    /** An integer in a kind of its own width needs no check of its range. */
    private static String numberSetter(Value value) {
        TypeName primitive = value.primitive();
        Integer width = INTEGER_WIDTHS.get(primitive);
        if (width == null) {
            return primitive.equals(TypeName.CHAR) ? "setLong" : "set" + Identifiers.capitalize(primitive.toString());
        }
        return width.equals(WIDTHS.get(((Mapping.Scalar) value.present().mapping()).format())) ? "setBits" : "setLong";
    }

    private static CodeBlock statement(String format, Object... arguments) {
        return CodeBlock.builder().addStatement(format, arguments).build();
    }
}
