package dev.arrowsmith.processor.write;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.Codec;
import dev.arrowsmith.processor.model.Struct;
import java.util.List;
import java.util.stream.Stream;

/** Writes the members of the class of an {@code @ArrowTable}. */
final class TableWriter {
    private TableWriter() {}

    static void addMembers(TypeSpec.Builder type, Codec codec, Helpers helpers) {
        Struct table = codec.record();
        List<Slot> slots = helpers.slots(table.columns());
        ClassName columns = helpers.name("Columns");
        TypeSpec.Builder constants = Syntax.privateClass(columns);
        new ColumnWriter(helpers).addConstants(constants, slots);
        helpers.add(
                columns,
                constants.addMethod(MethodSpec.methodBuilder("all")
                        .addModifiers(STATIC)
                        .returns(Syntax.generic(List.class, Syntax.anyOf(Api.COLUMN)))
                        .addStatement("return $L", ColumnWriter.listOf(slots))
                        .build()));

        CodeBlock description = Syntax.arguments(Stream.concat(
                Stream.of(CodeBlock.of("$T.all()", columns)),
                table.metadata().stream().map(Syntax::literal)));
        CodeBlock imported = helpers.shape()
                .make(
                        table,
                        slots.stream()
                                .map(slot -> CodeBlock.of("values.get($T.$N)", columns, slot.constant()))
                                .toList());
        type.addJavadoc("Moves the columns of a {@link $T} to and from Arrow.\n", table.type())
                .addField(Api.TABLE_CODEC, "TABLE", PRIVATE, STATIC, FINAL)
                .addStaticBlock(LinkageWriter.checksBefore(
                        CodeBlock.of("TABLE = $T.of($L)", Api.TABLE_CODEC, description), codec))
                .addMethod(Syntax.documented("field", "{@return the schema that exports have}")
                        .addModifiers(STATIC)
                        .returns(Api.ARROW_FIELD)
                        .addStatement("return TABLE.field()")
                        .build())
                .addMethod(Syntax.documented("export", "{@return a table as one record batch}")
                        .addModifiers(STATIC)
                        .returns(Api.ARROW_DATA)
                        .addParameter(Syntax.parameter(table.type(), "table", "equally long columns"))
                        .addStatement("return TABLE.export($L)", exported(table, slots, helpers.shape()))
                        .build())
                .addMethod(Syntax.documented(
                                "importTable",
                                "{@return a copy of a record batch, as a table} The caller closes any {@code StringColumn}.")
                        .addModifiers(STATIC)
                        .returns(table.type())
                        .addParameter(Api.BATCH)
                        .addStatement("return TABLE.importTable(data, values ->$W$L)", imported)
                        .build());
    }

    private static CodeBlock exported(Struct table, List<Slot> slots, JavaShape shape) {
        CodeBlock columns =
                Syntax.arguments(slots.stream().map(slot -> shape.read(table, slot.column(), CodeBlock.of("table"))));
        // A lone array would be taken for the variable arguments themselves.
        boolean loneArray = slots.size() == 1 && slots.getFirst().type() instanceof ArrayTypeName;
        return loneArray ? CodeBlock.of("($T) $L", Object.class, columns) : columns;
    }
}
