package dev.arrowsmith.processor.write;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.Column;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.model.Struct;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the {@code Column} constants of a class, and the {@code Mappings} calls in them. */
final class ColumnWriter {
    /** HotSpot compiles no method with more bytes than this. An initializer has fewer bytes than characters. */
    private static final int HUGE_METHOD = 8000;

    private final Helpers helpers;

    ColumnWriter(Helpers helpers) {
        this.helpers = helpers;
    }

    void addConstants(TypeSpec.Builder owner, List<Slot> slots) {
        List<CodeBlock> columns = IntStream.range(0, slots.size())
                .mapToObj(index -> column(index, slots.get(index).column()))
                .toList();
        boolean split =
                columns.stream().mapToInt(code -> code.toString().length()).sum() > HUGE_METHOD;
        for (int i = 0; i < slots.size(); i++) {
            Slot slot = slots.get(i);
            TypeName type = Syntax.generic(Api.COLUMN, slot.type());
            // Mappings admit nulls by a call and not by their type, which a nullness checker cannot follow.
            List<AnnotationSpec> unchecked =
                    slot.column().type().hasNullablePart() ? List.of(Syntax.suppress(List.of("NullAway"))) : List.of();
            FieldSpec.Builder constant = FieldSpec.builder(type, slot.constant(), STATIC, FINAL);
            if (split) {
                MethodSpec factory = MethodSpec.methodBuilder("column" + i)
                        .addAnnotations(unchecked)
                        .addModifiers(PRIVATE, STATIC)
                        .returns(type)
                        .addStatement("return $L", columns.get(i))
                        .build();
                owner.addMethod(factory)
                        .addField(constant.initializer("$N()", factory).build());
            } else {
                owner.addField(constant.addAnnotations(unchecked)
                        .initializer("$Z$L", columns.get(i))
                        .build());
            }
        }
    }

    /** Returns the expression that lists the constants, from inside their class. */
    static CodeBlock listOf(List<Slot> slots) {
        return CodeBlock.of(
                "$T.of($L)",
                List.class,
                Syntax.arguments(slots.stream().map(slot -> CodeBlock.of("$N", slot.constant()))));
    }

    private CodeBlock column(int index, Column column) {
        Column.Label label = column.label();
        CodeBlock.Builder code = CodeBlock.builder()
                .add("$T.of($L, $L,$W$L)", Api.COLUMN, index, Syntax.literal(label.name()), mapping(column.mapping()));
        if (!label.aliases().isEmpty()) {
            code.add("$Z.aliases($L)", Syntax.literals(label.aliases()));
        }
        if (label.optional()) {
            code.add("$Z.optional()");
        }
        if (label.ifMissing() != null) {
            code.add("$Z.ifMissing(() -> $L)", constant(label.ifMissing(), column.mapping()));
        }
        if (!label.metadata().isEmpty()) {
            code.add("$Z.metadata($L)", Syntax.literals(label.metadata()));
        }
        return code.build();
    }

    private static CodeBlock constant(Object value, Mapping mapping) {
        if (mapping.nonNull() instanceof Mapping.Enumeration enumeration) {
            return CodeBlock.of("$T.$L", enumeration.type(), value);
        }
        return switch (value) {
            case String text -> Syntax.literal(text);
            case Byte number -> CodeBlock.of("(byte) $L", number.toString());
            case Short number -> CodeBlock.of("(short) $L", number.toString());
            case Character character -> CodeBlock.of("(char) $L", Integer.toString(character));
            case Number number
            when !Double.isFinite(number.doubleValue()) -> CodeBlock.of("$T.valueOf($S)", number.getClass(), number);
            case Long number -> CodeBlock.of("$LL", number.toString());
            case Float number -> CodeBlock.of("$Lf", number.toString());
            default -> CodeBlock.of("$L", value.toString());
        };
    }

    private CodeBlock mapping(Mapping mapping) {
        return switch (mapping) {
            case Mapping.Scalar scalar -> scalar(scalar);
            case Mapping.Enumeration enumeration -> enumeration(enumeration);
            case Mapping.OrNull orNull -> CodeBlock.of("$L.nullable()", mapping(orNull.value()));
            case Mapping.Maybe maybe ->
                call(maybe.type().simpleName().replace("Optional", "optional"), mapping(maybe.value()));
            case Mapping.Sequence sequence -> sequence(sequence);
            case Mapping.Tensor tensor -> call("tensor", CodeBlock.of("$L", tensor.rank()), sequence(tensor.lists()));
            case Mapping.Entries entries -> call("map", mapping(entries.key()), mapping(entries.value()));
            case Struct record ->
                call("record", CodeBlock.of("new $T()", helpers.access(record).name()));
            case Mapping.Adapted adapted ->
                call("adapter", CodeBlock.of("new $T()", helpers.access(adapted).name()));
            case Mapping.Sealed sealed -> {
                ClassName cases = helpers.cases(sealed);
                yield call(
                        "sealed",
                        CodeBlock.of("$S, new $T()", sealed.format(), cases),
                        CodeBlock.of("$T.all()", cases));
            }
        };
    }

    private static CodeBlock enumeration(Mapping.Enumeration enumeration) {
        String factory = enumeration.dictionary() ? "enums" : "enumStrings";
        CodeBlock constants = CodeBlock.of("$T::values", enumeration.type());
        return enumeration.ifUnknown() == null
                ? call(factory, constants)
                : call(factory, constants, Syntax.literal(enumeration.ifUnknown()));
    }

    private static CodeBlock scalar(Mapping.Scalar scalar) {
        String factory = scalar.type().factory();
        if (scalar.format() == null) {
            return call(factory);
        }
        CodeBlock format = CodeBlock.of("$S", scalar.format());
        return scalar.rounding() == null
                ? call(factory, format)
                : call(
                        factory,
                        format,
                        CodeBlock.of(
                                "$T.$L", RoundingMode.class, scalar.rounding().name()));
    }

    private CodeBlock sequence(Mapping.Sequence sequence) {
        CodeBlock format = CodeBlock.of("$S", sequence.format());
        CodeBlock element = mapping(sequence.element());
        if (!(sequence.type() instanceof ArrayTypeName array)) {
            return call(Syntax.rawType(sequence.type()).simpleName().toLowerCase(Locale.ROOT), format, element);
        }
        return array.componentType().isPrimitive()
                ? call(array.componentType() + "Array", format, element)
                : call("array", format, element, CodeBlock.of("$T::new", Syntax.reifiable(array)));
    }

    private static CodeBlock call(String factory, CodeBlock... arguments) {
        return CodeBlock.of("$T.$L($L)", Api.MAPPINGS, factory, Syntax.arguments(Stream.of(arguments)));
    }
}
