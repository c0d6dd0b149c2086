package dev.arrowsmith.processor.write;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.Codec;
import dev.arrowsmith.processor.model.Column;
import dev.arrowsmith.processor.model.JavaType;
import dev.arrowsmith.processor.model.ScalarType;
import dev.arrowsmith.processor.model.Struct;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes the generated {@code Writer}, which appends rows to a batch. */
record AppenderWriter(Codec codec, EncoderWriter encoder) {
    ClassName name() {
        return codec.name().nestedClass("Writer");
    }

    TypeSpec write() {
        return TypeSpec.classBuilder(name())
                .addJavadoc("Builds one record batch. A row that fails is dropped, and the rows before it stay.\n")
                .addModifiers(PUBLIC, STATIC, FINAL)
                .superclass(Syntax.generic(Api.RECORD_WRITER, codec.record().type()))
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(PRIVATE)
                        .addStatement("super(RECORDS)")
                        .build())
                .addMethods(codec.record() instanceof Struct ? List.of(addValues()) : List.of())
                .build();
    }

    /** It has the parameters of the record's constructor, so it fits the JVM's limit of 255 slots whenever that does. */
    private MethodSpec addValues() {
        List<Column> columns = codec.record().columns();
        Set<String> taken = columns.stream().map(Column::identifier).collect(Collectors.toCollection(HashSet::new));
        String fields = Syntax.unique("encoder", taken);
        String index = Syntax.unique("i", taken);
        String complete = Syntax.unique("complete", taken);
        MethodSpec.Builder method =
                Syntax.documented("addValues", "Appends a row without creating a record, so no constructor checks it.");
        if (!columns.isEmpty()) {
            method.addStatement("$1T $2N = ($1T) encoder()", encoder.name(), fields);
        }
        method.addStatement(columns.isEmpty() ? CodeBlock.of("beginRow()") : CodeBlock.of("int $N = beginRow()", index))
                .addStatement("boolean $N = false", complete)
                .beginControlFlow("try");
        for (int k = 0; k < columns.size(); k++) {
            JavaType type = columns.get(k).type();
            ParameterSpec parameter = ParameterSpec.builder(
                            type.annotated(), columns.get(k).identifier())
                    .addAnnotations(type.declarationAnnotations())
                    .addJavadoc("the value for its column\n")
                    .build();
            // Linters object to reading a Void, whose only value is null.
            CodeBlock value =
                    Value.of(columns.get(k)).is(ScalarType.VOID) ? CodeBlock.of("null") : CodeBlock.of("$N", parameter);
            method.addParameter(parameter).addStatement("$N.$L($N, $L)", fields, encoder.setterOf(k), index, value);
        }
        return method.addStatement("$N = true", complete)
                .nextControlFlow("finally")
                .addStatement("endRow($N)", complete)
                .endControlFlow()
                .build();
    }
}
