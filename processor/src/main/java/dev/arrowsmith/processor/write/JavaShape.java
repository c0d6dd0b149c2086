package dev.arrowsmith.processor.write;

import static java.util.Objects.requireNonNull;
import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.Column;
import dev.arrowsmith.processor.model.Conversion;
import dev.arrowsmith.processor.model.Identifiers;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.model.ScalarType;
import dev.arrowsmith.processor.model.Shape.Argument;
import dev.arrowsmith.processor.model.Shape.Member;
import dev.arrowsmith.processor.model.Shape.Member.Form;
import dev.arrowsmith.processor.model.Shape.Property;
import dev.arrowsmith.processor.model.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives the expressions that take a user's value apart and put it together.
 *
 * <p>Each evaluates the expressions that it is given once, in order. A primitive must be given as one and not as a box,
 * which could select another overload.
 */
final class JavaShape {
    private final ClassName name;
    private final TypeSpec.Builder methods;
    private final Map<Purpose, String> methodNames = new HashMap<>();
    private final Map<Struct, String> instanceChecks = new HashMap<>();
    private final Set<String> constantNames;

    /** What a method is for. Mappings of one type that differ in their attributes get a method each. */
    private record Purpose(String wantedName, Mapping subject) {}

    /** Takes the name of a nested class for the methods that it writes where an expression is not enough, and the names of the types that a constant in it must not obscure. */
    JavaShape(ClassName name, Set<String> typeNames) {
        this.constantNames = new HashSet<>(typeNames);
        this.name = name;
        this.methods = Syntax.privateClass(name);
    }

    /** Returns the nested class that the expressions so far need, if they need one. */
    Optional<TypeSpec> methods() {
        return Optional.of(methods.build())
                .filter(type ->
                        !type.methodSpecs().isEmpty() || !type.fieldSpecs().isEmpty());
    }

    /** Returns the expression for the instance to read from: the one behind a proxy, and none that has more state. */
    CodeBlock resolved(Struct struct, CodeBlock instance) {
        return struct.hasSubclasses()
                ? CodeBlock.of(
                        "$T.$N.resolve($L)", name, instanceChecks.computeIfAbsent(struct, this::addCheck), instance)
                : instance;
    }

    private String addCheck(Struct struct) {
        ClassName type = Syntax.rawType(struct.type());
        String accepted = switch (struct.shape().subclasses()) {
            case IGNORED -> "ALL";
            case REFUSED -> "WITHOUT_FIELDS";
            case UNLISTED, NONE -> "NONE";
        };
        Stream<CodeBlock> rule =
                Stream.of(CodeBlock.of("$T.class, $T.$L", type, Api.INSTANCES.nestedClass("Subclasses"), accepted));
        Stream<CodeBlock> directFields = struct.shape().properties().stream()
                .map(Property::reader)
                .filter(Member::isField)
                .map(field -> CodeBlock.of("$S", field.name()));
        String constant =
                Syntax.unique(Identifiers.snakeCase(type.simpleName()).toUpperCase(Locale.ROOT), constantNames);
        methods.addField(FieldSpec.builder(Api.INSTANCES, constant, STATIC, FINAL)
                .initializer("new $T($L)", Api.INSTANCES, Syntax.arguments(Stream.concat(rule, directFields)))
                .build());
        return constant;
    }

    /** Returns the expression that reads one column of an {@code instance}, which is a primary expression. */
    CodeBlock read(Struct struct, Column column, CodeBlock instance) {
        int index = struct.columns().indexOf(column);
        for (Property property : struct.shape().properties()) {
            if (index < property.width()) {
                Mapping flattened = property.flattened();
                return flattened == null
                        ? get(struct, property, instance)
                        : readInside(
                                flattened,
                                index,
                                getPresent(struct, property, instance, "what is flattened has no column to say so"));
            }
            index -= property.width();
        }
        throw new IllegalArgumentException(column.identifier());
    }

    /** Returns the expression that makes an instance from one expression for each column. */
    CodeBlock make(Struct struct, List<CodeBlock> columns) {
        List<Property> properties = struct.shape().properties();
        List<Argument> arguments = struct.shape().arguments();
        boolean takesColumnsInOrder = properties.stream().allMatch(property -> property.flattened() == null)
                && arguments.stream().noneMatch(Argument::needsCast)
                && properties.stream()
                        .map(Property::name)
                        .toList()
                        .equals(arguments.stream().map(Argument::name).toList());
        CodeBlock all = Syntax.arguments(columns.stream());
        return takesColumnsInOrder
                ? construct(struct, all)
                : call("new" + Syntax.simpleName(struct.type()), struct, all, method -> writeFactory(method, struct));
    }

    /** Returns the expression for what is stored in place of a {@code value}, which is a primary expression. */
    CodeBlock toStored(Mapping.Adapted adapted, CodeBlock value) {
        return switch (adapted.conversion()) {
            case Conversion.Wrapper(Struct struct) -> {
                Property field = struct.shape().properties().getFirst();
                yield field.type().isPrimitive()
                        ? get(struct, field, resolved(struct, value))
                        : getPresent(struct, field, resolved(struct, value), "an @ArrowValue always has a value");
            }
            case Conversion.Adapter adapter
            when !adapter.isGeneric() -> CodeBlock.of("$T.toArrow($L)", adapter.type(), value);
            default ->
                call(
                        "from" + Syntax.simpleName(adapted.type()),
                        adapted,
                        value,
                        m -> ConversionWriter.toStored(m, adapted));
        };
    }

    /** Returns the expression for the value that a {@code stored} one stands for. */
    CodeBlock fromStored(Mapping.Adapted adapted, CodeBlock stored) {
        return switch (adapted.conversion()) {
            case Conversion.Wrapper(Struct struct) -> make(struct, List.of(stored));
            case Conversion.Adapter adapter
            when !adapter.isGeneric() -> CodeBlock.of("$T.fromArrow($L)", adapter.type(), stored);
            case Conversion.Jdk jdk
            when jdk.isPlainCollection() -> CodeBlock.of("new $T<>($L)", Syntax.rawType(adapted.type()), stored);
            default ->
                call(
                        "to" + Syntax.simpleName(adapted.type()),
                        adapted,
                        stored,
                        m -> ConversionWriter.fromStored(m, adapted));
        };
    }

    /** Returns whether taking an instance apart may throw a {@code Refusal}. */
    static boolean mayRefuse(Struct struct) {
        return struct.hasSubclasses()
                || struct.shape().properties().stream().anyMatch(property -> property.flattened() != null);
    }

    /** Returns whether converting a value for storage may throw a {@code Refusal}. */
    static boolean mayRefuse(Mapping.Adapted adapted) {
        return switch (adapted.conversion()) {
            case Conversion.Adapter adapter -> false;
            case Conversion.Wrapper(Struct struct) ->
                struct.hasSubclasses()
                        || !struct.shape().properties().getFirst().type().isPrimitive();
            case Conversion.Jdk jdk -> jdk.mayRefuse();
        };
    }

    /** Returns whether a value is an instance of what is stored for it, as a {@code HashMap} is a {@code Map}. */
    static boolean isStoredAsItIs(Mapping.Adapted adapted) {
        return isCopied(adapted)
                || adapted.conversion() == Conversion.Jdk.ENUM_SET
                || adapted.conversion() == Conversion.Jdk.ENUM_MAP;
    }

    /** Returns whether its copy constructor restores a value. */
    static boolean isCopied(Mapping.Adapted adapted) {
        return adapted.conversion() instanceof Conversion.Jdk jdk && jdk.isPlainCollection();
    }

    private static CodeBlock construct(Struct struct, CodeBlock arguments) {
        String factory = struct.shape().factory();
        return factory == null
                ? CodeBlock.of("new $T($L)", struct.type(), arguments)
                : CodeBlock.of("$T.$N($L)", struct.type(), factory, arguments);
    }

    private CodeBlock get(Struct owner, Property property, CodeBlock instance) {
        Member reader = property.reader();
        if (reader.form() != Form.OPTIONAL_GETTER) {
            return CodeBlock.of(reader.isField() ? "$L.$N" : "$L.$N()", instance, reader.name());
        }
        return call(
                property.name() + "OrNull",
                owner,
                instance,
                method -> method.addAnnotation(Syntax.suppress(List.of("NullAway")))
                        .returns(property.type())
                        .addParameter(owner.type(), "owner")
                        .addStatement("var part = owner.$N()", reader.name())
                        .addStatement("return part == null || part.isEmpty() ? null : part.orElseThrow()"));
    }

    /** Reads a property that must not be null, as a reference. */
    private CodeBlock getPresent(Struct owner, Property property, CodeBlock instance, String rule) {
        if (property.type().isPrimitive()) {
            return CodeBlock.of("$T.valueOf($L)", property.type().box(), get(owner, property, instance));
        }
        String problem = Syntax.simpleName(owner.type()) + "." + property.name() + " is null, but " + rule;
        return call(
                "require" + Identifiers.capitalize(property.name()),
                owner,
                instance,
                method -> method.returns(property.type())
                        .addParameter(owner.type(), "owner")
                        .addStatement("$T part = $L", property.type(), get(owner, property, CodeBlock.of("owner")))
                        .beginControlFlow("if (part == null)")
                        .addStatement("throw new $T($T.NULL,$W$S)", Api.REFUSAL, Api.CODE, problem)
                        .endControlFlow()
                        .addStatement("return part"));
    }

    private CodeBlock readInside(Mapping flattened, int index, CodeBlock value) {
        if (flattened instanceof Mapping.Adapted adapted) {
            return readInside(adapted.stored().mapping(), index, toStored(adapted, value));
        }
        Struct struct = (Struct) flattened;
        return read(struct, struct.columns().get(index), resolved(struct, value));
    }

    private CodeBlock makeInside(Mapping flattened, List<CodeBlock> columns) {
        return flattened instanceof Mapping.Adapted adapted
                ? fromStored(adapted, makeInside(adapted.stored().mapping(), columns))
                : make((Struct) flattened, columns);
    }

    private void writeFactory(MethodSpec.Builder method, Struct struct) {
        for (Column column : struct.columns()) {
            method.addParameter(ParameterSpec.builder(column.type().annotated(), column.identifier())
                    .addAnnotations(column.type().declarationAnnotations())
                    .build());
        }
        Map<String, CodeBlock> values = propertyValues(struct);
        List<Argument> arguments = struct.shape().arguments();
        List<String> warnings = new ArrayList<>();
        if (arguments.stream()
                .anyMatch(it -> !values.containsKey(it.name()) && !it.type().isPrimitive())) {
            warnings.add("NullAway");
        }
        if (struct.columns().stream().anyMatch(column -> Value.of(column).is(ScalarType.VOID))) {
            warnings.add("VoidUsed");
        }
        if (!warnings.isEmpty()) {
            method.addAnnotation(Syntax.suppress(warnings));
        }
        Set<String> parameters =
                struct.columns().stream().map(Column::identifier).collect(Collectors.toCollection(HashSet::new));
        String result = Syntax.unique("result", parameters);
        CodeBlock construction =
                construct(struct, Syntax.arguments(arguments.stream().map(argument -> pass(argument, values))));
        method.returns(struct.type());
        if (struct.shape().properties().stream().allMatch(property -> property.writer() == null)) {
            method.addStatement("return $L", construction);
            return;
        }
        method.addCode(create(struct, result, construction, values));
        // These come last, since a setter may have returned a copy.
        List<Property> filled =
                struct.shape().properties().stream().filter(JavaShape::isFilled).toList();
        if (!filled.isEmpty()) {
            parameters.add(result);
            String twin = Syntax.unique("twin", parameters);
            CodeBlock mayShare = filled.stream()
                    .map(property -> CodeBlock.of(
                            "$T.mayShare($N, $S, $L)",
                            Api.OWNED_CONTAINERS,
                            result,
                            fieldName(struct, property),
                            values.get(property.name())))
                    .collect(CodeBlock.joining("$W|| "));
            method.beginControlFlow("if ($L)", mayShare).addCode(create(struct, twin, construction, values));
            for (Property property : filled) {
                method.addStatement(
                        "$T.requireOwn($N, $S,$W$L, $L, $L)",
                        Api.OWNED_CONTAINERS,
                        result,
                        fieldName(struct, property),
                        get(struct, property, CodeBlock.of("$N", result)),
                        get(struct, property, CodeBlock.of("$N", twin)),
                        values.get(property.name()));
            }
            method.endControlFlow();
        }
        for (Property property : filled) {
            fill(method, struct, property, CodeBlock.of("$N", result), requireNonNull(values.get(property.name())));
        }
        method.addStatement("return $N", result);
    }

    private static boolean isFilled(Property property) {
        Member writer = property.writer();
        return writer != null && writer.form() == Form.FILLED;
    }

    /** Declares a new instance, and calls its setters. */
    private static CodeBlock create(Struct struct, String name, CodeBlock construction, Map<String, CodeBlock> values) {
        CodeBlock.Builder code = CodeBlock.builder().addStatement("$T $N = $L", struct.type(), name, construction);
        for (Property property : struct.shape().properties()) {
            Member writer = property.writer();
            if (writer != null && writer.form() != Form.FILLED) {
                code.addStatement(set(name, writer, requireNonNull(values.get(property.name()))));
            }
        }
        return code.build();
    }

    private void fill(MethodSpec.Builder method, Struct struct, Property property, CodeBlock result, CodeBlock values) {
        CodeBlock owned = get(struct, property, result);
        method.addStatement("$T.fill($L, $L)", Api.OWNED_CONTAINERS, owned, values)
                .addStatement(
                        "$T.requireKept($S, $L, $L)", Api.OWNED_CONTAINERS, fieldName(struct, property), owned, values);
    }

    private static String fieldName(Struct struct, Property property) {
        return Syntax.simpleName(struct.type()) + "." + property.name();
    }

    private static CodeBlock set(String result, Member writer, CodeBlock value) {
        CodeBlock argument = writer.cast() == null ? value : CodeBlock.of("($T) $L", writer.cast(), value);
        CodeBlock call = CodeBlock.of("$N.$N($L)", result, writer.name(), argument);
        return switch (writer.form()) {
            case FIELD -> CodeBlock.of("$N.$N = $L", result, writer.name(), argument);
            case RETURNS_OWN_TYPE -> CodeBlock.of("$N = $L", result, call);
            case RETURNS_SUPERTYPE ->
                CodeBlock.of("$1N = $2T.afterSetter($1N, $3S, $4L)", result, Api.INSTANCES, writer.name(), call);
            case METHOD, OPTIONAL_GETTER, FILLED -> call;
        };
    }

    /** Returns the expression for each property, by its name, from variables that are named as the columns. */
    private Map<String, CodeBlock> propertyValues(Struct struct) {
        Map<String, CodeBlock> values = new HashMap<>();
        int start = 0;
        for (Property property : struct.shape().properties()) {
            List<CodeBlock> own = struct.columns().subList(start, start + property.width()).stream()
                    .map(column -> CodeBlock.of("$N", column.identifier()))
                    .toList();
            Mapping flattened = property.flattened();
            values.put(property.name(), flattened == null ? own.getFirst() : makeInside(flattened, own));
            start += property.width();
        }
        return values;
    }

    private static CodeBlock pass(Argument argument, Map<String, CodeBlock> values) {
        CodeBlock value = values.get(argument.name());
        if (value == null && argument.type().isPrimitive()) {
            return switch (argument.type().toString()) {
                case "boolean" -> CodeBlock.of("false");
                case "int" -> CodeBlock.of("0");
                default -> CodeBlock.of("($T) 0", argument.type());
            };
        }
        CodeBlock passed = value == null ? CodeBlock.of("null") : value;
        return argument.needsCast() ? CodeBlock.of("($T) $L", argument.type(), passed) : passed;
    }

    /** Returns the call of a method, which {@code writer} completes when it is first needed. */
    private CodeBlock call(String wanted, Mapping subject, CodeBlock arguments, Consumer<MethodSpec.Builder> writer) {
        Purpose purpose = new Purpose(wanted, subject);
        if (!methodNames.containsKey(purpose)) {
            String unique = Syntax.unique(wanted, new HashSet<>(methodNames.values()));
            methodNames.put(purpose, unique);
            MethodSpec.Builder method = MethodSpec.methodBuilder(unique).addModifiers(STATIC);
            writer.accept(method);
            methods.addMethod(method.build());
        }
        return CodeBlock.of("$T.$N($L)", name, methodNames.get(purpose), arguments);
    }
}
