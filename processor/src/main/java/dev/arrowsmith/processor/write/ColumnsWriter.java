package dev.arrowsmith.processor.write;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.model.ScalarType;
import dev.arrowsmith.processor.model.Struct;
import dev.arrowsmith.processor.write.Helpers.Access;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes {@code Columns}, and a class like it for each record that a view leads down to. */
final class ColumnsWriter {
    private static final Set<ScalarType> TIMES = EnumSet.of(
            ScalarType.DATE,
            ScalarType.TIME,
            ScalarType.DURATION,
            ScalarType.INSTANT,
            ScalarType.LOCAL_DATE_TIME,
            ScalarType.OFFSET_DATE_TIME,
            ScalarType.ZONED_DATE_TIME);

    private final Helpers helpers;
    private final Map<Struct, ClassName> nested = new HashMap<>();

    /**
     * How one column is viewed.
     *
     * @param type the type of its view
     * @param method the method of {@code RecordView} that opens it
     * @param below the arguments that follow the column
     */
    private record Opening(TypeName type, String method, CodeBlock below) {
        Opening(TypeName type, String method) {
            this(type, method, CodeBlock.of(""));
        }

        CodeBlock call(String view, CodeBlock column) {
            return CodeBlock.of("$N.$N($L$L)", view, method, column, below);
        }
    }

    ColumnsWriter(Helpers helpers) {
        this.helpers = helpers;
    }

    /** Writes the class of the rows' own columns. */
    TypeSpec top(ClassName name, ClassName view, Access access) {
        TypeSpec.Builder columns = columns(name, access)
                .addJavadoc("The columns of a {@link $T}, by the names of their components.\n", view);
        access.slots().forEach(slot -> columns.addMethod(accessor(access, slot)));
        return columns.build();
    }

    private ClassName nested(Struct record) {
        ClassName name = nested.get(record);
        if (name == null) {
            ClassName type = Syntax.rawType(record.type());
            name = helpers.name(type.simpleName() + "Columns");
            nested.put(record, name);
            Access access = helpers.access(record);
            TypeSpec.Builder columns = columns(name, access)
                    .addJavadoc(
                            "The columns of a nested {@code $L}, by the names of their components.\n",
                            type.simpleName());
            access.slots().forEach(slot -> columns.addMethod(accessor(access, slot)));
            helpers.add(name, columns);
        }
        return name;
    }

    private static TypeSpec.Builder columns(ClassName name, Access access) {
        TypeSpec.Builder type = TypeSpec.classBuilder(name).addModifiers(PUBLIC, STATIC, FINAL);
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder().addModifiers(PRIVATE);
        if (!access.slots().isEmpty()) {
            TypeName view = Syntax.anyOf(Api.RECORD_VIEW);
            type.addField(view, "view", PRIVATE, FINAL);
            constructor.addParameter(view, "view").addStatement("this.view = view");
        }
        return type.addMethod(constructor.build());
    }

    private MethodSpec accessor(Access access, Slot slot) {
        String component = slot.column().identifier();
        Opening opening = opening(slot);
        return Syntax.documented(component, "{@return the column of {@code $L}}", component)
                .returns(opening.type())
                .addStatement("return $L", opening.call("view", CodeBlock.of("$T.$N", access.name(), slot.constant())))
                .build();
    }

    private Opening opening(Slot slot) {
        return opening(slot.type(), slot.column().mapping(), 0);
    }

    private Opening opening(TypeName type, Mapping mapping, int depth) {
        if (isPrimitive(type, mapping)) {
            return new Opening(Api.rank(type.unbox(), 1), type.unbox() + "s");
        }
        if (mapping.nonNull() instanceof Mapping.Scalar && type.equals(ClassName.get(String.class))) {
            return new Opening(Api.STRING_COLUMN_VIEW, "strings");
        }
        return switch (stored(mapping)) {
            case Struct record -> records(type, record);
            case Mapping.Sequence lists -> lists(type, lists, depth);
            case Mapping.Tensor tensor -> lists(type, tensor.lists(), depth);
            case Mapping.Scalar scalar when TIMES.contains(scalar.type()) -> new Opening(view("OfTime", type), "times");
            // What an adapter makes may be mutable, so rows cannot share it.
            default -> new Opening(Syntax.generic(Api.COLUMN_VIEW, type), isEnum(mapping) ? "enums" : "values");
        };
    }

    private Opening records(TypeName type, Struct record) {
        ClassName columns = nested(record);
        return new Opening(
                view("OfRecord", type, columns),
                "records",
                CodeBlock.of(record.columns().isEmpty() ? ", none -> new $T()" : ",$W$T::new", columns));
    }

    private Opening lists(TypeName type, Mapping.Sequence lists, int depth) {
        Opening elements = opening(elementType(lists), lists.element(), depth + 1);
        String list = depth == 0 ? "list" : "list" + (depth + 1);
        CodeBlock below = CodeBlock.of(",$W$N -> $L", list, elements.call(list, CodeBlock.of("$N.elements()", list)));
        return tensorClass(lists, 2)
                .map(tensor -> new Opening(view("OfTensor", type, elements.type(), tensor), "tensors", below))
                .orElseGet(() -> new Opening(view("OfList", type, elements.type()), "lists", below));
    }

    /** Returns the class of rank 2 or 3 that views lists of primitives whose sizes are all fixed. */
    private static Optional<ClassName> tensorClass(Mapping.Sequence lists, int rank) {
        if (!lists.format().startsWith("+w:") || rank > 3) {
            return Optional.empty();
        }
        if (isPrimitive(elementType(lists), lists.element())) {
            return Optional.of(Api.rank(elementType(lists).unbox(), rank));
        }
        return lists.element() instanceof Mapping.Sequence inner ? tensorClass(inner, rank + 1) : Optional.empty();
    }

    private static boolean isPrimitive(TypeName type, Mapping mapping) {
        return mapping.nonNull() instanceof Mapping.Scalar && (type.isPrimitive() || type.isBoxedPrimitive());
    }

    private static boolean isEnum(Mapping mapping) {
        return mapping.nonNull() instanceof Mapping.Maybe maybe
                ? isEnum(maybe.value())
                : mapping.nonNull() instanceof Mapping.Enumeration;
    }

    /** Looks through null, {@code Optional} and adapters, as the runtime does. */
    private static Mapping stored(Mapping mapping) {
        return switch (mapping) {
            case Mapping.OrNull orNull -> stored(orNull.value());
            case Mapping.Maybe maybe -> stored(maybe.value());
            case Mapping.Adapted adapted -> stored(adapted.stored().mapping());
            default -> mapping;
        };
    }

    private static TypeName elementType(Mapping.Sequence lists) {
        TypeName element = lists.type() instanceof ArrayTypeName array
                ? array.componentType()
                : ((ParameterizedTypeName) lists.type()).typeArguments().getFirst();
        return (element instanceof WildcardTypeName wildcard
                        ? wildcard.upperBounds().getFirst()
                        : element)
                .withoutAnnotations();
    }

    private static TypeName view(String subtype, TypeName value, TypeName... others) {
        List<TypeName> arguments = new ArrayList<>(List.of(value.box()));
        arguments.addAll(List.of(others));
        return ParameterizedTypeName.get(Api.COLUMN_VIEW.nestedClass(subtype), arguments.toArray(TypeName[]::new));
    }
}
