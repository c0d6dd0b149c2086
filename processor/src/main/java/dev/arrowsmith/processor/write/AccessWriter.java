package dev.arrowsmith.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.Conversion;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.model.Struct;
import dev.arrowsmith.processor.write.Helpers.Access;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Writes the {@code RecordAccess} of a record or an adapted type, and tells its encoder and decoder the Java shape.
 *
 * @param type the Java type of a row
 * @param metadata its own metadata
 * @param prologue the statements that come before {@code value} is taken apart
 * @param takeApart gives the expression for one column of {@code value}
 * @param putTogether gives the expression that makes a row from all of its columns
 * @param mayRefuse whether the prologue or {@code takeApart} may throw a {@code Refusal}
 */
record AccessWriter(
        TypeName type,
        List<String> metadata,
        CodeBlock prologue,
        Function<Slot, CodeBlock> takeApart,
        Function<List<CodeBlock>, CodeBlock> putTogether,
        boolean mayRefuse) {
    static AccessWriter of(Struct record, JavaShape shape) {
        CodeBlock.Builder prologue = CodeBlock.builder();
        if (record.hasSubclasses()) {
            prologue.addStatement("value = $L", shape.resolved(record, CodeBlock.of("value")));
        }
        return new AccessWriter(
                record.type(),
                record.metadata(),
                prologue.build(),
                slot -> shape.read(record, slot.column(), CodeBlock.of("value")),
                columns -> shape.make(record, columns),
                record.hasSubclasses()
                        || record.shape().properties().stream().anyMatch(property -> property.flattened() != null));
    }

    static AccessWriter of(Mapping.Adapted adapted, JavaShape shape) {
        return new AccessWriter(
                adapted.type(),
                List.of(),
                CodeBlock.of(""),
                slot -> shape.toStored(adapted, CodeBlock.of("value")),
                columns -> shape.fromStored(adapted, columns.getFirst()),
                switch (adapted.conversion()) {
                    case Conversion.Adapter adapter -> false;
                    case Conversion.Wrapper(Struct struct) ->
                        struct.hasSubclasses()
                                || !struct.shape()
                                        .properties()
                                        .getFirst()
                                        .type()
                                        .isPrimitive();
                    case Conversion.OffsetMinutes minutes -> true;
                    case Conversion.Jdk jdk -> true;
                });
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
                        .addStatement("return new $T($L)", access.encoder(), access.takesSinks() ? "sinks" : "")
                        .build())
                .addMethod(decode(access.decoder()));
    }

    private MethodSpec decode(ClassName decoder) {
        TypeName list = Syntax.generic(List.class, type);
        return Syntax.override("decode")
                .returns(list)
                .addParameter(Api.ROWS, "rows")
                .addStatement("$1T decoder = new $1T(rows)", decoder)
                .addStatement("int count = rows.count()")
                .addStatement("$T result = new $T<>(count)", list, ArrayList.class)
                .beginControlFlow("for (int i = 0; i < count; i++)")
                .addStatement("result.add(decoder.get(i))")
                .endControlFlow()
                .addStatement("return result")
                .build();
    }
}
