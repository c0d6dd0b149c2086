package dev.arrowsmith.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.Conversion;
import dev.arrowsmith.processor.model.Conversion.Jdk;
import dev.arrowsmith.processor.model.Mapping;
import java.net.URI;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IllformedLocaleException;
import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Writes the methods that convert the JDK's types, which refuse a value that would not come back equal, and those that
 * fix a generic adapter's type arguments.
 */
final class ConversionWriter {
    private static final String FINER_THAN_DATE = "is finer than the milliseconds of a Date";

    private final MethodSpec.Builder method;
    private final TypeName type;
    private final ClassName raw;

    private ConversionWriter(MethodSpec.Builder method, TypeName type) {
        this.method = method;
        this.type = type;
        this.raw = Syntax.rawType(type);
        // The user chose the type, so a linter's opinion of it belongs on their declaration.
        if (raw.simpleName().matches("Date|Timestamp")) {
            method.addAnnotation(Syntax.suppress(List.of("JavaUtilDate")));
        } else if (type instanceof ParameterizedTypeName) {
            method.addAnnotation(Syntax.suppress(List.of("JdkObsolete", "NonApiType")));
        }
    }

    static void toStored(MethodSpec.Builder method, Mapping.Adapted adapted) {
        method.returns(adapted.stored().type().name()).addParameter(adapted.type(), "value");
        if (adapted.conversion() instanceof Conversion.Adapter adapter) {
            method.addStatement("return $T.toArrow(value)", adapter.type());
        } else {
            CodeBlock result = new ConversionWriter(method, adapted.type()).export((Jdk) adapted.conversion());
            method.addStatement("return $L", result);
        }
    }

    static void fromStored(MethodSpec.Builder method, Mapping.Adapted adapted) {
        method.returns(adapted.type()).addParameter(adapted.stored().type().name(), "stored");
        if (adapted.conversion() instanceof Conversion.Adapter adapter) {
            method.addStatement("return $T.fromArrow(stored)", adapter.type());
        } else {
            new ConversionWriter(method, adapted.type()).restore((Jdk) adapted.conversion());
        }
    }

    /** Writes the checks of {@code value}, and returns the expression for what is stored. */
    private CodeBlock export(Jdk conversion) {
        return switch (conversion) {
            case CURRENCY -> CodeBlock.of("value.getCurrencyCode()");
            case URI -> CodeBlock.of("value.toString()");
            case ZONE_ID -> CodeBlock.of("value.getId()");
            case LOCALE -> {
                method.addStatement("$T tag = value.toLanguageTag()", String.class);
                refuseIf(CodeBlock.of("!$T.forLanguageTag(tag).equals(value)", raw), "value", "has no language tag");
                yield CodeBlock.of("tag");
            }
            case YEAR -> CodeBlock.of("value.getValue()");
            case YEAR_MONTH -> CodeBlock.of("value.atDay(1)");
            case DATE -> {
                refuseHiddenNanos();
                // Unlike toInstant, this also serves the subclasses in java.sql.
                yield CodeBlock.of("$T.ofEpochMilli(value.getTime())", Instant.class);
            }
            case SQL_TIMESTAMP -> CodeBlock.of("value.toInstant()");
            case SQL_DATE -> {
                method.addStatement("$T day = value.toLocalDate()", LocalDate.class);
                refuseIf(
                        CodeBlock.of("!$T.valueOf(day).equals(value)", raw),
                        "value",
                        "is not the start of a day of the common era in this JVM's time zone");
                yield CodeBlock.of("day");
            }
            case COLLECTION ->
                CodeBlock.of(
                        "value instanceof $T list ? list : new $T<>(value)",
                        Syntax.generic(List.class, firstArgument()),
                        ArrayList.class);
            case SORTED_SET, TREE_SET, SORTED_MAP, TREE_MAP -> {
                method.addStatement("$T order = value.comparator()", Object.class);
                refuseIf(
                        CodeBlock.of("order != null && !order.equals($T.naturalOrder())", Comparator.class),
                        CodeBlock.of("$S", "its comparator cannot be stored. Declare a Set or Map, or use an adapter"));
                yield CodeBlock.of("value");
            }
            case ARRAY_LIST, HASH_SET, LINKED_HASH_SET, ENUM_SET, HASH_MAP, LINKED_HASH_MAP, ENUM_MAP ->
                CodeBlock.of("value");
        };
    }

    /** A {@code Date} may be a {@code Timestamp}, which a module that does not read {@code java.sql} cannot name. */
    private void refuseHiddenNanos() {
        method.beginControlFlow("if (value.getClass() != $T.class)", raw)
                .addStatement("$1T floored = ($1T) value.clone()", raw)
                .addStatement("floored.setTime(value.getTime())");
        refuseIf(
                CodeBlock.of("floored.compareTo(value) != 0"),
                "value",
                FINER_THAN_DATE + ". Declare a Timestamp, or use an adapter");
        method.endControlFlow();
    }

    private void restore(Jdk conversion) {
        switch (conversion) {
            case CURRENCY -> parse("$T.getInstance(stored)", IllegalArgumentException.class, "is no currency code");
            case URI -> parse("$T.create(stored)", IllegalArgumentException.class, "is no URI");
            case ZONE_ID -> parse("$T.of(stored)", DateTimeException.class, "is no time zone");
            case LOCALE ->
                parse(
                        "new $T.Builder().setLanguageTag(stored).build()",
                        IllformedLocaleException.class,
                        "is no language tag, such as en-US");
            case YEAR -> parse("$T.of(stored)", DateTimeException.class, "is no year");
            case YEAR_MONTH -> {
                refuseIf(CodeBlock.of("stored.getDayOfMonth() != 1"), "stored", "is not the first day of a month");
                method.addStatement("return $T.from(stored)", raw);
            }
            case DATE -> {
                refuseIf(
                        CodeBlock.of("!stored.truncatedTo($T.MILLIS).equals(stored)", ChronoUnit.class),
                        "stored",
                        FINER_THAN_DATE);
                fromInstant(CodeBlock.of("$T.ofEpochMilli($T.MIN_VALUE)", Instant.class, Long.class));
            }
            // It holds its whole seconds as milliseconds, and some JDKs let them overflow.
            case SQL_TIMESTAMP ->
                fromInstant(CodeBlock.of("$T.ofEpochSecond($T.MIN_VALUE / 1000)", Instant.class, Long.class));
            case SQL_DATE -> {
                method.addStatement("$1T value = $1T.valueOf(stored)", raw);
                refuseIf(
                        CodeBlock.of("!value.toLocalDate().equals(stored)"),
                        "stored",
                        "is no day in the calendar of java.sql.Date");
                method.addStatement("return value");
            }
            case COLLECTION -> method.addStatement("return stored");
            case ARRAY_LIST, HASH_SET, LINKED_HASH_SET, HASH_MAP, LINKED_HASH_MAP ->
                method.addStatement("return new $T<>(stored)", raw);
            case SORTED_SET, TREE_SET -> sort(TreeSet.class, "elements");
            case SORTED_MAP, TREE_MAP -> sort(TreeMap.class, "keys");
            case ENUM_SET -> fill("$T.noneOf($T.class)", "addAll");
            case ENUM_MAP -> fill("new $T<>($T.class)", "putAll");
        }
    }

    private void fromInstant(CodeBlock least) {
        refuseIf(
                CodeBlock.of(
                        "stored.isBefore($L)$W|| stored.isAfter($T.ofEpochMilli($T.MAX_VALUE))",
                        least,
                        Instant.class,
                        Long.class),
                "stored",
                "is out of the range of a " + raw.simpleName());
        method.addStatement("return $T.from(stored)", raw);
    }

    private void parse(String expression, Class<?> failure, String problem) {
        method.beginControlFlow("try")
                .addStatement("return " + expression, raw)
                .nextControlFlow("catch ($T e)", failure)
                .addStatement("throw new $T($T.VALUE,$W$L, e)", Api.REFUSAL, Api.CODE, about("stored", problem))
                .endControlFlow();
    }

    private void sort(Class<?> tree, String parts) {
        method.addStatement("$T value = new $T<>(stored)", type, tree);
        refuseIf(
                CodeBlock.of("value.size() != stored.size()"),
                CodeBlock.of("$S", "two " + parts + " compare as equal, and a " + raw.simpleName() + " keeps one"));
        method.addStatement("return value");
    }

    private void fill(String empty, String addAll) {
        method.addStatement("$T value = " + empty, type, raw, firstArgument().withoutAnnotations())
                .addStatement("value.$N(stored)", addAll)
                .addStatement("return value");
    }

    private TypeName firstArgument() {
        return ((ParameterizedTypeName) type).typeArguments().getFirst();
    }

    private void refuseIf(CodeBlock condition, String variable, String problem) {
        refuseIf(condition, about(variable, problem));
    }

    private void refuseIf(CodeBlock condition, CodeBlock problem) {
        method.beginControlFlow("if ($L)", condition)
                .addStatement("throw new $T($T.VALUE,$W$L)", Api.REFUSAL, Api.CODE, problem)
                .endControlFlow();
    }

    /** Returns the expression for a message that starts with a variable's value, cut to a readable length. */
    private static CodeBlock about(String variable, String problem) {
        return CodeBlock.of("$T.format($S, $N)", String.class, "\"%.80s\" " + problem, variable);
    }
}
