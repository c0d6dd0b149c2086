package dev.arrowsmith.processor.write;

import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.Column;
import dev.arrowsmith.processor.model.Composite;
import dev.arrowsmith.processor.model.Conversion;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.model.ScalarType;
import dev.arrowsmith.processor.model.Struct;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes the class that declares the columns, with a method for each record. */
final class SchemaWriter {
    /** HotSpot compiles no method with more bytes than this. An expression has fewer bytes than characters. */
    private static final int HUGE_METHOD = 8000;

    private final ClassName name;
    private final Set<String> methodNames = new HashSet<>();
    private final Map<Struct, String> methodOf = new HashMap<>();
    private final List<MethodSpec> methods = new ArrayList<>();

    SchemaWriter(ClassName name) {
        this.name = name;
    }

    /** Returns the reference to the method that declares a row or a table. */
    CodeBlock reference(Composite root, boolean isTable) {
        String method = switch (root) {
            case Struct struct -> method(struct, isTable ? this::wholeColumn : this::member);
            case Mapping.Sealed sealed -> add(Syntax.unique("ofRow", methodNames), cases(sealed));
        };
        return CodeBlock.of("$T::$N", name, method);
    }

    TypeSpec write() {
        return Syntax.privateClass(name).addMethods(methods.reversed()).build();
    }

    private String method(Struct struct, Function<Column, CodeBlock> member) {
        String method = methodOf.get(struct);
        if (method == null) {
            method = Syntax.unique("of" + Syntax.simpleName(struct.type()), methodNames);
            methodOf.put(struct, method);
            List<CodeBlock> members = struct.columns().stream().map(member).toList();
            add(
                    method,
                    withMetadata(CodeBlock.of("$T.struct($L)", Api.COLUMN, lines(members, method)), struct.metadata()));
        }
        return method;
    }

    /** Puts each of some columns on a line, and in a method of its own if they are too many for one. */
    private CodeBlock lines(List<CodeBlock> columns, String stem) {
        boolean split =
                columns.stream().mapToInt(code -> code.toString().length()).sum() > HUGE_METHOD;
        List<CodeBlock> lines = new ArrayList<>();
        for (CodeBlock column : columns) {
            lines.add(CodeBlock.of(
                    "\n$L",
                    split ? CodeBlock.of("$N()", add(Syntax.unique(stem + "Column", methodNames), column)) : column));
        }
        return CodeBlock.join(lines, ",");
    }

    private String add(String method, CodeBlock column) {
        methods.add(MethodSpec.methodBuilder(method)
                .addModifiers(STATIC)
                .returns(Api.COLUMN)
                .addStatement("return $L", column)
                .build());
        return method;
    }

    private CodeBlock member(Column column) {
        return withLookup(labelled(column(Value.of(column)), column.label()), column);
    }

    private CodeBlock wholeColumn(Column column) {
        Value whole = Value.of(column).nonNull();
        if (whole.is(ScalarType.STRING_COLUMN)) {
            return member(column);
        }
        // A flat array declares the size of a row.
        Value row = whole.sequence().format().startsWith("+w:") ? whole : whole.element();
        return withLookup(CodeBlock.of("$T.whole($L)", Api.COLUMN, labelled(column(row), column.label())), column);
    }

    private static CodeBlock labelled(CodeBlock column, Column.Label label) {
        return withMetadata(CodeBlock.of("$L$Z.named($L)", column, Syntax.literal(label.name())), label.metadata());
    }

    private static CodeBlock withMetadata(CodeBlock column, List<String> entries) {
        return entries.isEmpty() ? column : CodeBlock.of("$L$Z.metadata($L)", column, Syntax.literals(entries));
    }

    private static CodeBlock withLookup(CodeBlock declared, Column column) {
        Column.Label label = column.label();
        CodeBlock.Builder code = declared.toBuilder();
        if (!label.aliases().isEmpty()) {
            code.add("$Z.aliases($L)", Syntax.literals(label.aliases()));
        }
        if (label.ifMissing() != null) {
            code.add("$Z.ifMissing($L)", missingValue(label.ifMissing(), column.mapping()));
        } else if (label.optional()) {
            code.add("$Z.optional()");
        }
        return code.build();
    }

    /** Returns the literal for the value of a missing column. */
    static CodeBlock missingValue(Object value, Mapping mapping) {
        if (mapping.nonNull() instanceof Mapping.Enumeration enumeration) {
            return CodeBlock.of("$T.$L", enumeration.type(), value);
        }
        return switch (value) {
            case String text -> Syntax.literal(text);
            case Byte number -> CodeBlock.of("(byte) $L", number.toString());
            case Short number -> CodeBlock.of("(short) $L", number.toString());
            case Character character -> CodeBlock.of("(char) $L", Integer.toString(character));
            case Number number
            when !Double.isFinite(number.doubleValue()) ->
                CodeBlock.of(
                        "$T.$L",
                        number.getClass(),
                        Double.isNaN(number.doubleValue())
                                ? "NaN"
                                : number.doubleValue() > 0 ? "POSITIVE_INFINITY" : "NEGATIVE_INFINITY");
            case Long number -> CodeBlock.of("$LL", number.toString());
            case Float number -> CodeBlock.of("$Lf", number.toString());
            default -> CodeBlock.of("$L", value.toString());
        };
    }

    private CodeBlock column(Value value) {
        return switch (value.mapping()) {
            case Mapping.Scalar scalar -> scalar(scalar, value);
            case Mapping.Enumeration enumeration -> {
                CodeBlock names = call(
                        "enumeration", CodeBlock.of("$T::values, $L", enumeration.type(), enumeration.dictionary()));
                yield enumeration.ifUnknown() == null
                        ? names
                        : CodeBlock.of("$L$Z.ifUnknown($L)", names, Syntax.literal(enumeration.ifUnknown()));
            }
            case Mapping.OrNull orNull -> CodeBlock.of("$L.nullable()", column(value.nonNull()));
            case Mapping.Maybe maybe -> nullableAs("EMPTY", column(value.content()));
            case Mapping.Sequence lists
            when !lists.tensorShape().isEmpty() ->
                call(
                        "flatTensor",
                        column(value.element()),
                        Syntax.arguments(lists.tensorShape().stream().map(size -> CodeBlock.of("$L", size))));
            case Mapping.Sequence lists -> call("list", CodeBlock.of("$S", lists.format()), column(value.element()));
            case Mapping.Tensor tensor ->
                call("tensor", CodeBlock.of("$L", tensor.rank()), column(new Value(value.type(), tensor.lists())));
            case Mapping.Entries entries -> call("map", column(value.key()), column(value.mapped()));
            case Struct struct -> CodeBlock.of("$N()", method(struct, this::member));
            case Mapping.Adapted adapted -> adapted(adapted);
            case Mapping.Sealed sealed -> cases(sealed);
        };
    }

    private CodeBlock cases(Mapping.Sealed sealed) {
        CodeBlock cases =
                lines(sealed.columns().stream().map(this::member).toList(), "of" + Syntax.simpleName(sealed.type()));
        return withMetadata(CodeBlock.of("$T.cases($S,$L)", Api.COLUMN, sealed.format(), cases), sealed.metadata());
    }

    private CodeBlock adapted(Mapping.Adapted adapted) {
        Value stored = Value.of(adapted.stored()).nonNull();
        if (stored.mapping() instanceof Mapping.Maybe) {
            return nullableAs("VALUE", column(stored.content()));
        }
        return adapted.conversion() == Conversion.Jdk.YEAR ? inRole("YEAR", column(stored)) : column(stored);
    }

    private static CodeBlock scalar(Mapping.Scalar scalar, Value value) {
        CodeBlock format = CodeBlock.of("$S", scalar.format());
        CodeBlock type = CodeBlock.of("$T.class", value.nonNull().type());
        CodeBlock column = switch (scalar.type()) {
            case DICTIONARY_STRING -> call("dictionary", format);
            case STRING_COLUMN ->
                inRole("STRING_COLUMN", CodeBlock.of("$L.nullable()", call("of", CodeBlock.of("$S", "U"))));
            case TIME_WITH_OFFSET, TIME_WITH_ZONE -> call("zoned", type, format);
            case VOID -> CodeBlock.of("$L.nullable()", call("of", type));
            default ->
                call(
                        "of",
                        scalar.format() == null || "+s".equals(scalar.format()) || scalar.isExtension()
                                ? type
                                : format);
        };
        return scalar.rounding() == null || scalar.rounding() == RoundingMode.UNNECESSARY
                ? column
                : CodeBlock.of(
                        "$L$Z.rounding($T.$L)",
                        column,
                        RoundingMode.class,
                        scalar.rounding().name());
    }

    private static CodeBlock nullableAs(String meaning, CodeBlock column) {
        return CodeBlock.of("$L$Z.nullable($T.$L)", column, Api.COLUMN.nestedClass("Nulls"), meaning);
    }

    private static CodeBlock inRole(String role, CodeBlock column) {
        return CodeBlock.of("$L$Z.as($T.$L)", column, Api.COLUMN.nestedClass("Role"), role);
    }

    private static CodeBlock call(String factory, CodeBlock... arguments) {
        return CodeBlock.of("$T.$L($L)", Api.COLUMN, factory, Syntax.arguments(Stream.of(arguments)));
    }
}
