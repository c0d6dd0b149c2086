package dev.arrowsmith.processor.write;

import static javax.lang.model.element.Modifier.PRIVATE;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.write.Helpers.Access;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Writes the decoder of a record or an adapted type: it stages a block's columns, and makes one value from them. */
final class DecoderWriter {
    /** With more columns, their tests for null would make one method too large for HotSpot to compile. */
    private static final int MAX_INLINE_COLUMNS = 128;

    private final Helpers helpers;
    private final Access access;
    private final Parts parts;

    DecoderWriter(Helpers helpers, Access access) {
        this.helpers = helpers;
        this.access = access;
        this.parts = new Parts(helpers.reservedNames("i", "e"));
    }

    TypeSpec.Builder write(AccessWriter shape) {
        String rows = parts.field(Api.ROWS, "rows", CodeBlock.of("rows"));
        List<CodeBlock> reads = access.slots().stream().map(this::column).toList();
        String expressions = reads + " " + shape.putTogether().apply(reads);
        MethodSpec.Builder get = MethodSpec.methodBuilder("get")
                .returns(shape.type())
                .addParameter(int.class, "i")
                .beginControlFlow("try");
        if (access.slots().stream()
                .anyMatch(slot -> slot.type().withoutAnnotations().equals(TypeName.VOID.box()))) {
            get.addAnnotation(Syntax.suppress(List.of("VoidUsed")));
        }
        List<CodeBlock> variables = new ArrayList<>();
        for (Slot slot : access.slots()) {
            String name = slot.column().identifier();
            // A variable would obscure a package of its name.
            boolean obscures = Pattern.compile("(?<![\\w.$])" + Pattern.quote(name + "."))
                    .matcher(expressions)
                    .find();
            String variable = parts.name(obscures ? name + "Value" : name);
            get.addStatement("$T $N =$W$L", slot.type(), variable, reads.get(variables.size()));
            variables.add(CodeBlock.of("$N", variable));
        }
        get.addStatement("return $L", shape.putTogether().apply(variables))
                .nextControlFlow("catch ($T e)", RuntimeException.class)
                .addStatement("throw $N.placed(i, e)", rows)
                .endControlFlow();
        return parts.addTo(
                Syntax.privateClass(access.decoder()),
                ParameterSpec.builder(Api.ROWS, "rows").build(),
                get.build());
    }

    private CodeBlock column(Slot slot) {
        Value value = Value.of(slot.column());
        String name = slot.column().identifier();
        CodeBlock constant = CodeBlock.of("$T.$N", access.name(), slot.constant());
        if (value.form() == Value.Form.PRIMITIVE && value.type().isPrimitive()) {
            CodeBlock values = CodeBlock.of("rows.$Ls($L)", value.type().toString(), constant);
            return CodeBlock.of("$N[i]", parts.field(ArrayTypeName.of(value.type()), name + "Values", values));
        }
        if (isReadWhole(value) && !value.mapping().nullable()) {
            CodeBlock values = CodeBlock.of("rows.values($L)", constant);
            return CodeBlock.of(
                    "$N.get(i)", parts.field(Syntax.generic(List.class, slot.type()), name + "Values", values));
        }
        CodeBlock read = read(value, name, CodeBlock.of("rows.input($L)", constant));
        if (access.slots().size() <= MAX_INLINE_COLUMNS || !value.mapping().nullable()) {
            return read;
        }
        String method = parts.name(name + "At");
        parts.method(MethodSpec.methodBuilder(method)
                .addAnnotation(Syntax.suppress(List.of("NullAway")))
                .addModifiers(PRIVATE)
                .returns(slot.type())
                .addParameter(int.class, "i")
                .addStatement("return $L", read));
        return CodeBlock.of("$N(i)", method);
    }

    private static boolean isReadWhole(Value value) {
        return value.form() == Value.Form.RUNTIME || value.form() == Value.Form.PRIMITIVE_ARRAY;
    }

    /** Adds what stages an {@code Input}, and returns the expression for the value of its row {@code i}. */
    private CodeBlock read(Value value, String name, CodeBlock source) {
        boolean nullable = value.mapping().nullable();
        boolean keepsInput = nullable || value.form() == Value.Form.LIST || value.form() == Value.Form.ARRAY;
        CodeBlock input = keepsInput ? CodeBlock.of("$N", parts.field(Api.INPUT, name + "Input", source)) : source;
        if (!nullable) {
            return present(value, name, input, CodeBlock.of("i"));
        }
        CodeBlock present = present(value, name, input, CodeBlock.of("$L.position(i)", input));
        if (!(value.mapping() instanceof Mapping.Maybe maybe)) {
            return CodeBlock.of("$L.isNull(i) ? null : $L", input, present);
        }
        String wrap = maybe.value() instanceof Mapping.Adapted ? "ofNullable" : "of";
        return CodeBlock.of("$1L.isNull(i) ? $2T.empty() : $2T.$3N($4L)", input, maybe.type(), wrap, present);
    }

    private CodeBlock present(Value value, String name, CodeBlock input, CodeBlock position) {
        TypeName type = value.present().type();
        return switch (value.form()) {
            case PRIMITIVE -> {
                CodeBlock values =
                        CodeBlock.of("$L.$Ls()", input, value.primitive().toString());
                yield CodeBlock.of(
                        "$N[$L]", parts.field(ArrayTypeName.of(value.primitive()), name + "Values", values), position);
            }
            case MEMBERS -> {
                ClassName decoder = helpers.access(value.present().mapping()).decoder();
                String field =
                        parts.field(decoder, name + "Decoder", CodeBlock.of("new $T($L.members())", decoder, input));
                yield CodeBlock.of("$N.get($L)", field, position);
            }
            case LIST, ARRAY -> CodeBlock.of("$N($L)", container(value, name, input), position);
            case PRIMITIVE_ARRAY, RUNTIME -> {
                CodeBlock values = CodeBlock.of("$L.values()", input);
                yield CodeBlock.of(
                        "$N.get($L)", parts.field(Syntax.generic(List.class, type), name + "Values", values), position);
            }
        };
    }

    /** Adds the method that makes the list or array at a position, and returns its name. */
    private String container(Value value, String name, CodeBlock input) {
        TypeName type = value.present().type();
        CodeBlock element = read(value.element(), name + "Element", CodeBlock.of("$L.elements()", input));
        String method = parts.name(name + "At");
        MethodSpec.Builder make = MethodSpec.methodBuilder(method)
                .addModifiers(PRIVATE)
                .returns(type)
                .addParameter(int.class, "position")
                .addStatement("int from = $L.start(position)", input)
                .addStatement("int to = $L.start(position + 1)", input);
        if (type instanceof ArrayTypeName array) {
            make.addStatement("$T result = $L", type, Syntax.newArray(array, "to - from"))
                    .beginControlFlow("for (int i = from; i < to; i++)")
                    .addStatement("result[i - from] = $L", element);
        } else {
            make.addStatement("$T result = new $T<>(to - from)", type, ArrayList.class)
                    .beginControlFlow("for (int i = from; i < to; i++)")
                    .addStatement("result.add($L)", element);
        }
        parts.method(make.endControlFlow().addStatement("return result"));
        return method;
    }
}
