package dev.arrowsmith.processor.write;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.arrowsmith.processor.model.Codec;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Writes the static members of the class of a record whose instances are rows. */
final class RowsWriter {
    private final Codec codec;
    private final NestedClasses classes;
    private final TypeName record;

    RowsWriter(Codec codec, NestedClasses classes) {
        this.codec = codec;
        this.classes = classes;
        this.record = codec.record().type();
    }

    void addMembers(TypeSpec.Builder type) {
        ClassName serializable = classes.name("Codec");
        classes.add(serializable, serializable(serializable));
        CodeBlock arguments = classes.codecArguments();
        ViewWriter view = new ViewWriter(codec, classes);
        AppenderWriter appender = new AppenderWriter(codec, classes.encoder(codec.record()));
        type.addJavadoc("Moves {@link $T} records $L Arrow.\n", record, codec.isExportOnly() ? "to" : "to and from")
                .addField(FieldSpec.builder(Syntax.generic(Api.ARROW_CODEC, record), "CODEC", PUBLIC, STATIC, FINAL)
                        .addJavadoc("The methods of this class as a serializable object, for generic code.\n")
                        .build())
                .addField(Syntax.generic(Api.RECORD_CODEC, record), "RECORDS", PRIVATE, STATIC, FINAL)
                .addStaticBlock(LinkageWriter.checks(codec)
                        .addStatement("RECORDS = new $T<>($Z$L)", Api.RECORD_CODEC, arguments)
                        .addStatement("CODEC = $T.INSTANCE", serializable)
                        .build())
                .addMethods(exportMethods())
                .addMethod(Syntax.documented("writer", "{@return an empty writer that belongs to the calling thread}")
                        .addModifiers(STATIC)
                        .returns(appender.name())
                        .addStatement("return new $T()", appender.name())
                        .build());
        if (!codec.isExportOnly()) {
            type.addMethods(importMethods())
                    .addMethod(view("view", view.name(), "that belongs to the calling thread"))
                    .addMethod(view("sharedView", view.name(), "that any thread may read and close"))
                    .addType(view.view())
                    .addType(view.columns());
        }
        type.addType(appender.write());
    }

    private List<MethodSpec> exportMethods() {
        ParameterSpec batchRows = Syntax.parameter(TypeName.INT, "batchRows", "the most rows in a batch");
        String lazy = "{@return a lazy stream of the rows}";
        String closes = " Its release closes {@code rows}.";
        return List.of(
                forward("field", Api.ARROW_FIELD, "{@return the schema that exports have}"),
                forward(
                        "export",
                        Api.ARROW_DATA,
                        "{@return a copy of the rows, as one record batch}",
                        rows(Collection.class)),
                forward("exportStream", Api.ARROW_STREAM, lazy, rows(Iterable.class)),
                forward("exportStream", Api.ARROW_STREAM, lazy, rows(Iterable.class), batchRows),
                forward("exportStream", Api.ARROW_STREAM, lazy + closes, rows(Stream.class)),
                forward("exportStream", Api.ARROW_STREAM, lazy + closes, rows(Stream.class), batchRows));
    }

    private List<MethodSpec> importMethods() {
        ParameterSpec stream = Syntax.parameter(Api.ARROW_STREAM, "stream", "the batches, which this call takes over");
        return List.of(
                forward(
                        "importRows",
                        Syntax.generic(List.class, record),
                        "{@return a copy of a record batch, as a new list}",
                        Api.BATCH),
                forward(
                        "importStream",
                        Syntax.generic(Stream.class, record),
                        "{@return the rows of a stream, read lazily} Close the result unless it is read to its end.",
                        stream));
    }

    private ParameterSpec rows(Class<?> container) {
        return Syntax.parameter(
                Syntax.generic(container, WildcardTypeName.subtypeOf(record)), "rows", "what to export");
    }

    private static MethodSpec forward(String name, TypeName result, String javadoc, ParameterSpec... parameters) {
        CodeBlock arguments = Syntax.arguments(Stream.of(parameters).map(parameter -> CodeBlock.of("$N", parameter)));
        return Syntax.documented(name, javadoc)
                .addModifiers(STATIC)
                .returns(result)
                .addParameters(List.of(parameters))
                .addStatement("return CODEC.$N($L)", name, arguments)
                .build();
    }

    private static MethodSpec view(String name, ClassName view, String owner) {
        return Syntax.documented(name, "{@return a view $L} It copies nothing.", owner)
                .addModifiers(STATIC)
                .returns(view)
                .addParameter(Api.BATCH)
                .addStatement("return new $T(data, $L)", view, name.equals("sharedView"))
                .build();
    }

    /** An enum constant is serialized by name, with no code of ours. */
    private TypeSpec.Builder serializable(ClassName name) {
        return TypeSpec.enumBuilder(name)
                .addModifiers(PRIVATE)
                .addSuperinterface(Syntax.generic(Api.CONSTANT_CODEC, record))
                .addEnumConstant("INSTANCE")
                .addMethod(Syntax.override("delegate")
                        .returns(Syntax.generic(Api.RECORD_CODEC, record))
                        .addStatement("return RECORDS")
                        .build());
    }
}
