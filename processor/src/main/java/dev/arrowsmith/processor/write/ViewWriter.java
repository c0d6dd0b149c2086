package dev.arrowsmith.processor.write;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.Codec;
import dev.arrowsmith.processor.model.Column;
import dev.arrowsmith.processor.model.Composite;
import dev.arrowsmith.processor.model.Identifiers;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.model.ScalarType;
import dev.arrowsmith.processor.model.Struct;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.SourceVersion;

/** Writes {@code View} and {@code Columns}, and a class like the latter for each record that a view leads down to. */
final class ViewWriter {
    private static final Set<ScalarType> TIMES = EnumSet.of(
            ScalarType.DATE,
            ScalarType.TIME,
            ScalarType.DURATION,
            ScalarType.INSTANT,
            ScalarType.LOCAL_DATE_TIME,
            ScalarType.TIME_IN_ZONE);

    private final Codec codec;
    private final NestedClasses classes;
    private final Map<Struct, ClassName> nested = new HashMap<>();

    /**
     * How one column is viewed.
     *
     * @param type the type of its view
     * @param method the method of {@code ViewColumns} that opens it
     * @param arguments those that follow its index
     */
    private record Opening(TypeName type, String method, CodeBlock arguments) {
        CodeBlock call(String view, int index) {
            return CodeBlock.of("$N.$N($L$L)", view, method, index, arguments);
        }
    }

    ViewWriter(Codec codec, NestedClasses classes) {
        this.codec = codec;
        this.classes = classes;
    }

    ClassName name() {
        return codec.name().nestedClass("View");
    }

    private ClassName columnsName() {
        return codec.name().nestedClass("Columns");
    }

    TypeSpec view() {
        return TypeSpec.classBuilder(name())
                .addJavadoc("A record batch that is read in place. Closing it closes its columns.\n")
                .addModifiers(PUBLIC, STATIC, FINAL)
                .superclass(Syntax.generic(Api.RECORD_VIEW, codec.record().type()))
                .addField(FieldSpec.builder(columnsName(), "columns", PRIVATE, FINAL)
                        .initializer("new $T(members())", columnsName())
                        .build())
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(PRIVATE)
                        .addParameter(Api.ARROW_DATA, "data")
                        .addParameter(boolean.class, "shared")
                        .addStatement("super(RECORDS, data, shared)")
                        .build())
                .addMethod(Syntax.documented("columns", "{@return the columns, which this view owns}")
                        .returns(columnsName())
                        .addStatement("return columns")
                        .build())
                .build();
    }

    /** They are a class of their own, so that a component may be named {@code length}. */
    TypeSpec columns() {
        return columns(columnsName(), codec.record())
                .addJavadoc("The columns of a {@link $T}, by the names of their components.\n", name())
                .build();
    }

    private ClassName nested(Struct record) {
        ClassName name = nested.get(record);
        if (name == null) {
            String type = Syntax.simpleName(record.type());
            name = classes.name(type + "Columns");
            nested.put(record, name);
            classes.add(
                    name,
                    columns(name, record)
                            .addJavadoc(
                                    "The columns of a nested {@code $L}, by the names of their components.\n", type));
        }
        return name;
    }

    private TypeSpec.Builder columns(ClassName name, Composite record) {
        TypeSpec.Builder type = TypeSpec.classBuilder(name).addModifiers(PUBLIC, STATIC, FINAL);
        MethodSpec.Builder constructor =
                MethodSpec.constructorBuilder().addModifiers(PRIVATE).addParameter(Api.VIEW_COLUMNS, "view");
        if (record.columns().isEmpty()) {
            constructor.addAnnotation(Syntax.suppress(List.of("unused")));
        } else {
            type.addField(Api.VIEW_COLUMNS, "view", PRIVATE, FINAL);
            constructor.addStatement("this.view = view");
        }
        type.addMethod(constructor.build());
        Set<String> taken = new HashSet<>(Identifiers.METHODS_OF_OBJECT);
        for (int k = 0; k < record.columns().size(); k++) {
            Column column = record.columns().get(k);
            boolean isCase = record instanceof Mapping.Sealed;
            String component = isCase ? methodOfCase(column, taken) : column.identifier();
            Opening opening =
                    opening(isCase ? storedCase(column) : Value.of(column).nonNull(), component, 0);
            type.addMethod(Syntax.documented(component, "{@return the column of {@code $L}}", component)
                    .returns(opening.type())
                    .addStatement("return $L", opening.call("view", k))
                    .build());
        }
        return type;
    }

    private static String methodOfCase(Column column, Set<String> taken) {
        String name = Identifiers.decapitalize(column.identifier());
        return Syntax.unique(SourceVersion.isKeyword(name) ? name + "_" : name, taken);
    }

    private static Value storedCase(Column column) {
        return ((Struct) column.mapping()).columns().isEmpty()
                ? new Value(TypeName.BOOLEAN, new Mapping.Scalar(ScalarType.BOOLEAN, null))
                : Value.of(column).nonNull();
    }

    private Opening opening(Value value, String stem, int depth) {
        if (value.isNumber()) {
            return new Opening(
                    Api.rank(value.primitive(), 1), "primitives", CodeBlock.of(", $T.class", value.primitive()));
        }
        if (value.is(ScalarType.STRING) || value.is(ScalarType.DICTIONARY_STRING)) {
            return new Opening(Api.STRING_COLUMN_VIEW, "strings", CodeBlock.of(""));
        }
        CodeBlock decoders = CodeBlock.of(",$W$L", classes.decoders().function(value, stem));
        Value stored = stored(value);
        if (stored.mapping() instanceof Struct record) {
            ClassName columns = nested(record);
            return new Opening(
                    view("OfRecord", value, columns), "records", CodeBlock.of("$L,$W$T::new", decoders, columns));
        }
        if (stored.mapping() instanceof Mapping.Sequence || stored.mapping() instanceof Mapping.Tensor) {
            Opening elements = opening(stored.element().nonNull(), stem + "Element", depth + 1);
            String list = depth == 0 ? "list" : "list" + (depth + 1);
            CodeBlock arguments = CodeBlock.of("$L,$W$N -> $L", decoders, list, elements.call(list, 0));
            return tensorClass(stored, 2)
                    .map(tensor -> new Opening(view("OfTensor", value, elements.type(), tensor), "tensors", arguments))
                    .orElseGet(() -> new Opening(view("OfList", value, elements.type()), "lists", arguments));
        }
        if (TIMES.stream().anyMatch(stored::is)) {
            return new Opening(view("OfTime", value), "times", decoders);
        }
        // What an adapter makes may be mutable, so rows cannot share it.
        Value content = value.mapping() instanceof Mapping.Maybe ? value.content() : value;
        return new Opening(
                Syntax.generic(Api.COLUMN_VIEW, value.type()),
                content.mapping() instanceof Mapping.Enumeration ? "enums" : "values",
                decoders);
    }

    /** Returns the class of rank 2 or 3 that views lists of primitives whose sizes are all fixed. */
    private static Optional<ClassName> tensorClass(Value lists, int rank) {
        if (!lists.sequence().format().startsWith("+w:") || rank > 3) {
            return Optional.empty();
        }
        Value element = lists.element();
        if (element.isNumber()) {
            return Optional.of(Api.rank(element.primitive(), rank));
        }
        return element.mapping() instanceof Mapping.Sequence ? tensorClass(element, rank + 1) : Optional.empty();
    }

    /** Looks through {@code Optional} and adapters. */
    private static Value stored(Value value) {
        return switch (value.mapping()) {
            case Mapping.Maybe maybe -> stored(value.content());
            case Mapping.Adapted adapted -> stored(Value.of(adapted.stored()).nonNull());
            default -> value;
        };
    }

    private static TypeName view(String subtype, Value value, TypeName... others) {
        List<TypeName> arguments = new ArrayList<>(List.of(value.type().box()));
        arguments.addAll(List.of(others));
        return ParameterizedTypeName.get(Api.COLUMN_VIEW.nestedClass(subtype), arguments.toArray(TypeName[]::new));
    }
}
