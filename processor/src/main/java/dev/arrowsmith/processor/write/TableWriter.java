package dev.arrowsmith.processor.write;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.Codec;
import dev.arrowsmith.processor.model.ScalarType;
import dev.arrowsmith.processor.model.Struct;
import java.util.stream.Stream;

/** Writes the members of the class of an {@code @ArrowTable}. */
final class TableWriter {
    private TableWriter() {}

    static void addMembers(TypeSpec.Builder type, Codec codec, NestedClasses classes) {
        Struct table = (Struct) codec.record();
        CodeBlock instance = classes.shape().resolved(table, CodeBlock.of("table"));
        Stream<CodeBlock> strings = table.columns().stream()
                .filter(column -> Value.of(column).is(ScalarType.STRING_COLUMN))
                .map(column -> classes.shape().read(table, column, instance));
        type.addJavadoc("Moves the columns of a {@link $T} to and from Arrow.\n", table.type())
                .addField(Syntax.generic(Api.TABLE_CODEC, table.type()), "TABLE", PRIVATE, STATIC, FINAL)
                .addStaticBlock(LinkageWriter.checks(codec)
                        .addStatement("TABLE = new $T<>($Z$L)", Api.TABLE_CODEC, classes.codecArguments())
                        .build())
                .addMethod(Syntax.documented("field", "{@return the schema that exports have}")
                        .addModifiers(STATIC)
                        .returns(Api.ARROW_FIELD)
                        .addStatement("return TABLE.field()")
                        .build())
                .addMethod(Syntax.documented("export", "{@return a table as one record batch}")
                        .addModifiers(STATIC)
                        .returns(Api.ARROW_DATA)
                        .addParameter(Syntax.parameter(table.type(), "table", "equally long columns"))
                        .addStatement(
                                "return TABLE.export($L)",
                                Syntax.arguments(Stream.concat(Stream.of(CodeBlock.of("table")), strings)))
                        .build())
                .addMethod(Syntax.documented(
                                "importTable",
                                "{@return a copy of a record batch, as a table} The caller closes any {@code"
                                        + " StringColumn}.")
                        .addModifiers(STATIC)
                        .returns(table.type())
                        .addParameter(Api.BATCH)
                        .addStatement("return TABLE.importTable(data)")
                        .build());
    }
}
