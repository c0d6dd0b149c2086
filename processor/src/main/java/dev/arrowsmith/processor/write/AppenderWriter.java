package dev.arrowsmith.processor.write;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.Codec;
import dev.arrowsmith.processor.model.JavaType;
import dev.arrowsmith.processor.write.Helpers.Access;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes the generated {@code Writer}, which appends rows to a batch. */
record AppenderWriter(Codec codec, Helpers helpers, Access access) {
    ClassName name() {
        return codec.name().nestedClass("Writer");
    }

    TypeSpec write() {
        TypeName record = codec.record().type();
        TypeName writer = Syntax.generic(Api.RECORD_WRITER, record);
        TypeSpec.Builder type = TypeSpec.classBuilder(name())
                .addJavadoc("Builds one record batch. A row that fails is dropped, and the rows before it stay.\n")
                .addModifiers(PUBLIC, STATIC, FINAL)
                .addSuperinterface(AutoCloseable.class)
                .addField(writer, "writer", PRIVATE, FINAL);
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder()
                .addModifiers(PRIVATE)
                .addParameter(writer, "writer")
                .addStatement("this.writer = writer");
        if (!access.slots().isEmpty()) {
            type.addField(access.encoder(), "encoder", PRIVATE, FINAL);
            constructor.addStatement("this.encoder = ($T) writer.encoder()", access.encoder());
        }
        return type.addMethod(constructor.build())
                .addMethod(Syntax.documented("add", "Appends a record.")
                        .addParameter(Syntax.parameter(record, "row", "the next row"))
                        .addStatement("writer.add(row)")
                        .build())
                .addMethod(addValues())
                .addMethod(Syntax.documented("size", "{@return the number of rows}")
                        .returns(long.class)
                        .addStatement("return writer.size()")
                        .build())
                .addMethod(Syntax.documented(
                                "export", "{@return the rows as a batch, without a copy} It closes this writer.")
                        .returns(Api.ARROW_DATA)
                        .addStatement("return writer.export()")
                        .build())
                .addMethod(
                        Syntax.override("close").addStatement("writer.close()").build())
                .build();
    }

    /** It has the parameters of the record's constructor, so it fits the JVM's limit of 255 slots whenever that does. */
    private MethodSpec addValues() {
        Set<String> parameters = access.slots().stream()
                .map(slot -> slot.column().identifier())
                .collect(Collectors.toCollection(HashSet::new));
        String writer = parameters.contains("writer") ? "this.writer" : "writer";
        String encoder = parameters.contains("encoder") ? "this.encoder" : "encoder";
        String row = Helpers.unique("row", parameters);

        MethodSpec.Builder method = Syntax.documented(
                        "addValues", "Appends a row without creating a record, so no constructor checks it.")
                .addStatement("$L$L.beginRow()", access.slots().isEmpty() ? "" : "long " + row + " = ", writer)
                .beginControlFlow("try");
        for (Slot slot : access.slots()) {
            JavaType type = slot.column().type();
            ParameterSpec parameter = ParameterSpec.builder(
                            type.annotated(), slot.column().identifier())
                    .addAnnotations(type.declarationAnnotations())
                    .addJavadoc("the value for its column\n")
                    .build();
            // Linters object to reading a Void, whose only value is null.
            CodeBlock value = slot.type().equals(ClassName.get(Void.class))
                    ? CodeBlock.of("null")
                    : CodeBlock.of("$N", parameter);
            method.addParameter(parameter)
                    .addStatement("$L.$L($N, $L)", encoder, helpers.setter(access, slot), row, value);
        }
        return method.addStatement("$L.keepRow()", writer)
                .nextControlFlow("finally")
                .addStatement("$L.endRow()", writer)
                .endControlFlow()
                .build();
    }
}
