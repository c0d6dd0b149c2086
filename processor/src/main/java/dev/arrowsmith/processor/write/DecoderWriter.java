package dev.arrowsmith.processor.write;

import static javax.lang.model.element.Modifier.PRIVATE;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.arrowsmith.processor.model.Column;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.model.ScalarType;
import dev.arrowsmith.processor.model.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Writes the decoder of a record: a reader for each column, and the code that makes one value from them. */
final class DecoderWriter {
    /** With more columns, their tests would make one method too large for HotSpot to compile. */
    private static final int MAX_INLINE_COLUMNS = 128;

    private final Struct struct;
    private final NestedClasses classes;
    private final ClassBody body;
    private int stringColumns;

    DecoderWriter(Struct struct, NestedClasses classes) {
        this.struct = struct;
        this.classes = classes;
        this.body = new ClassBody(classes.reservedNames("i", "e", "get", "addAll"));
    }

    TypeSpec.Builder write(ClassName name, NestedClasses.Role role) {
        boolean isTable = role == NestedClasses.Role.TABLE;
        List<ParameterSpec> parameters = new ArrayList<>(
                List.of(ParameterSpec.builder(Api.COLUMN_READER, "column").build()));
        TypeName stringsType = Syntax.generic(List.class, Api.STRING_COLUMN);
        if (isTable) {
            parameters.add(ParameterSpec.builder(stringsType, "strings").build());
        }
        boolean hasStrings =
                struct.columns().stream().anyMatch(column -> Value.of(column).is(ScalarType.STRING_COLUMN));
        String strings = hasStrings ? body.bind(stringsType, "strings", CodeBlock.of("strings")) : "";
        String place = isTable ? "" : body.bind(Api.COLUMN_READER, "column", CodeBlock.of("column"));
        String members = body.bind(Api.column("StructReader"), "struct", CodeBlock.of("column.asStruct()"));
        List<CodeBlock> reads = new ArrayList<>();
        for (Column column : struct.columns()) {
            reads.add(
                    Value.of(column).is(ScalarType.STRING_COLUMN)
                            ? CodeBlock.of("$N.get($L)", strings, stringColumns++)
                            : member(column, CodeBlock.of("$N.column($L)", members, reads.size())));
        }
        MethodSpec.Builder get = Syntax.override("get").returns(struct.type()).addParameter(int.class, "i");
        if (struct.columns().stream().anyMatch(column -> Value.of(column).is(ScalarType.VOID))) {
            get.addAnnotation(Syntax.suppress(List.of("VoidUsed")));
        }
        get.addStatement("$N.requirePresent(i)", members)
                .addCode(isTable ? construction(reads) : Decoders.placingFailures(construction(reads), place));
        return body.addTo(
                Syntax.privateClass(name).addSuperinterface(Syntax.generic(Api.DECODER, struct.type())),
                parameters,
                role == NestedClasses.Role.ROW ? List.of(get.build(), addAll()) : List.of(get.build()));
    }

    private CodeBlock construction(List<CodeBlock> reads) {
        String expressions = reads + " " + classes.shape().make(struct, reads);
        CodeBlock.Builder code = CodeBlock.builder();
        List<CodeBlock> variables = new ArrayList<>();
        for (Column column : struct.columns()) {
            String name = column.identifier();
            // A variable would obscure a package of its name.
            boolean obscures = Pattern.compile("(?<![\\w.$])" + Pattern.quote(name + "."))
                    .matcher(expressions)
                    .find();
            String variable = body.name(obscures ? name + "Value" : name);
            code.addStatement("$T $N =$W$L", column.type().name(), variable, reads.get(variables.size()));
            variables.add(CodeBlock.of("$N", variable));
        }
        return code.addStatement("return $L", classes.shape().make(struct, variables))
                .build();
    }

    private MethodSpec addAll() {
        return Syntax.override("addAll")
                .addParameter(Syntax.generic(List.class, WildcardTypeName.supertypeOf(struct.type())), "values")
                .addParameter(int.class, "count")
                .beginControlFlow("for (int i = 0; i < count; i++)")
                .addStatement("values.add(get(i))")
                .endControlFlow()
                .build();
    }

    /** Binds the readers of a column, and returns the expression for its row {@code i}. */
    private CodeBlock member(Column column, CodeBlock source) {
        Value value = Value.of(column);
        String stem = column.identifier();
        if (value.type().isPrimitive() && value.mapping() instanceof Mapping.Adapted adapted) {
            // A decoder of its own would box it.
            CodeBlock place = CodeBlock.of("$N", body.bind(Api.COLUMN_READER, stem + "Column", source));
            return method(column, classes.decoders().conversion(adapted, stem, place, body));
        }
        Object ifMissing = column.label().ifMissing();
        CodeBlock place =
                ifMissing == null ? source : CodeBlock.of("$N", body.bind(Api.COLUMN_READER, stem + "Column", source));
        CodeBlock read = classes.decoders().read(value, stem, place, body, "i");
        if (ifMissing != null) {
            CodeBlock literal = SchemaWriter.missingValue(ifMissing, value.mapping());
            boolean boxed = value.isNumber() && !value.type().isPrimitive();
            read = CodeBlock.of(
                    "$L.isMissing() ? $L :$W$L",
                    place,
                    boxed ? CodeBlock.of("$T.valueOf($L)", value.nonNull().type(), literal) : literal,
                    read);
        }
        boolean isLong = value.mapping().nullable() || ifMissing != null;
        return isLong && struct.columns().size() > MAX_INLINE_COLUMNS
                ? method(
                        column,
                        CodeBlock.builder().addStatement("return $L", read).build())
                : read;
    }

    private CodeBlock method(Column column, CodeBlock code) {
        String name = body.name(column.identifier() + "At");
        MethodSpec.Builder method = MethodSpec.methodBuilder(name)
                .addModifiers(PRIVATE)
                .returns(column.type().name())
                .addParameter(int.class, "i");
        if (column.mapping().nullable()) {
            method.addAnnotation(Syntax.suppress(List.of("NullAway")));
        }
        body.add(method.addCode(code));
        return CodeBlock.of("$N(i)", name);
    }
}
