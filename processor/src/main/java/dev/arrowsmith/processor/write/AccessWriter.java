package dev.arrowsmith.processor.write;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.model.Struct;
import dev.arrowsmith.processor.write.Helpers.Access;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Writes the typed loops of a record or an adapted type: a {@code RecordAccess} and its {@code Encoder}.
 *
 * @param type the Java type of a row
 * @param metadata its own metadata
 * @param takeApart gives the expression for one column of {@code value}
 * @param putTogether gives the expression that makes a row from all of its columns
 */
record AccessWriter(
        TypeName type,
        List<String> metadata,
        Function<Slot, CodeBlock> takeApart,
        Function<List<CodeBlock>, CodeBlock> putTogether) {
    static AccessWriter of(Struct record, JavaShape shape) {
        return new AccessWriter(
                record.type(),
                record.metadata(),
                slot -> shape.read(record, slot.column(), CodeBlock.of("value")),
                columns -> shape.make(record, columns));
    }

    static AccessWriter of(Mapping.Adapted adapted, JavaShape shape) {
        return new AccessWriter(
                adapted.type(),
                List.of(),
                slot -> shape.toStored(adapted, CodeBlock.of("value")),
                columns -> shape.fromStored(adapted, columns.getFirst()));
    }

    TypeSpec.Builder access(Access access, Helpers helpers) {
        TypeSpec.Builder result =
                Syntax.privateClass(access.name()).addSuperinterface(Syntax.generic(Api.RECORD_ACCESS, type));
        new ColumnWriter(helpers).addConstants(result, access.slots());
        result.addMethod(Syntax.override("columns")
                .returns(Syntax.generic(List.class, Syntax.anyOf(Api.COLUMN)))
                .addStatement("return $L", ColumnWriter.listOf(access.slots()))
                .build());
        if (!metadata.isEmpty()) {
            result.addMethod(Syntax.override("metadata")
                    .returns(ParameterizedTypeName.get(List.class, String.class))
                    .addStatement("return $T.of($L)", List.class, Syntax.literals(metadata))
                    .build());
        }
        return result.addMethod(Syntax.override("encoder")
                        .returns(Syntax.generic(Api.ENCODER, type))
                        .addParameter(Api.SINKS, "sinks")
                        .addStatement(
                                "return new $T($L)",
                                access.encoder(),
                                access.slots().isEmpty() ? "" : "sinks")
                        .build())
                .addMethod(decode(access.slots()));
    }

    private MethodSpec decode(List<Slot> slots) {
        TypeName list = Syntax.generic(List.class, type);
        MethodSpec.Builder decode = Syntax.override("decode").returns(list).addParameter(Api.ROWS, "rows");
        slots.forEach(slot -> decode.addStatement(slot.readAll()));
        return decode.addStatement("int count = rows.count()")
                .addStatement("$T result = new $T<>(count)", list, ArrayList.class)
                .beginControlFlow("for (int i = 0; i < count; i++)")
                .addStatement(
                        "result.add($L)",
                        putTogether.apply(slots.stream().map(Slot::read).toList()))
                .endControlFlow()
                .addStatement("return result")
                .build();
    }

    TypeSpec.Builder encoder(Access access) {
        TypeSpec.Builder result =
                Syntax.privateClass(access.encoder()).addSuperinterface(Syntax.generic(Api.ENCODER, type));
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder().addParameter(Api.SINKS, "sinks");
        MethodSpec.Builder set =
                Syntax.override("set").addParameter(long.class, "row").addParameter(type, "value");
        for (Slot slot : access.slots()) {
            result.addField(slot.sinkType(), slot.sink(), PRIVATE, FINAL);
            constructor.addStatement("$N = $L", slot.sink(), slot.openSink(access.name()));
            set.addStatement(slot.write("row", takeApart.apply(slot)));
        }
        if (!access.slots().isEmpty()) {
            result.addMethod(constructor.build());
        }
        return result.addMethod(set.build()).addMethod(setAll());
    }

    private MethodSpec setAll() {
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
}
