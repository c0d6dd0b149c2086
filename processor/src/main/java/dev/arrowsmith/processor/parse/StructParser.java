package dev.arrowsmith.processor.parse;

import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.Column;
import dev.arrowsmith.processor.model.Column.Label;
import dev.arrowsmith.processor.model.Identifiers;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.model.Shape;
import dev.arrowsmith.processor.model.Shape.Member;
import dev.arrowsmith.processor.model.Shape.Property;
import dev.arrowsmith.processor.model.Struct;
import dev.arrowsmith.processor.report.Message;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Parses a record or class: a column for each component, or the columns of a flattened one. */
final class StructParser {
    /** The JVM's limit on the parameters of a constructor or instance method. */
    private static final int MAX_PARAMETER_SLOTS = 254;

    private final TypePosition parent;
    private final Anatomy anatomy;
    private final boolean isTable;
    private final LabelParser labels = new LabelParser();
    private final Set<String> identifiers = new HashSet<>(Identifiers.METHODS_OF_OBJECT);
    private final List<Column> columns = new ArrayList<>();

    private StructParser(TypePosition parent, Anatomy anatomy, boolean isTable) {
        this.parent = parent;
        this.anatomy = anatomy;
        this.isTable = isTable;
    }

    static Struct nested(TypeUse type, TypePosition site) {
        if (Annotations.find(type.element(), Annotations.TABLE).isPresent()) {
            throw site.refuse(Message.NESTED_TABLE, type);
        }
        return parse(type, site, false);
    }

    static Struct parse(TypeUse type, TypePosition outside, boolean isTable) {
        TypePosition site = outside.enter(type, isTable ? Annotations.TABLE : Annotations.RECORD);
        List<String> metadata = LabelParser.metadata(site);
        LabelParser.checkCaseName(type, site);
        return new StructParser(site, Anatomy.of(type, site), isTable).parse(type, metadata);
    }

    private Struct parse(TypeUse type, List<String> metadata) {
        List<Component> components = anatomy.components();
        components.forEach(component -> identifiers.add(component.name()));
        List<Property> properties = new ArrayList<>();
        for (Component component : components) {
            if (!component.isIgnored()) {
                parent.attempt(() -> property(component, type)).ifPresent(properties::add);
            } else if (!component.annotations(Annotations.COLUMN).isEmpty()) {
                parent.member(component.element(), new Attributes(null)).report(Message.IGNORED_COLUMN);
            }
        }
        int slots = columns.stream()
                .mapToInt(column -> List.of(TypeName.LONG, TypeName.DOUBLE)
                                .contains(column.type().name())
                        ? 2
                        : 1)
                .sum();
        if (slots > MAX_PARAMETER_SLOTS) {
            parent.report(Message.TOO_WIDE, type, MAX_PARAMETER_SLOTS);
        }
        Shape shape = new Shape(null, anatomy.subclasses(), List.copyOf(properties), anatomy.arguments());
        if (!parent.home().isExportOnly()) {
            parent.home().construct(type.element(), shape.arguments());
        }
        return new Struct(type.java().name(), List.copyOf(columns), metadata, shape);
    }

    private Property property(Component component, TypeUse owner) {
        TypePosition site = parent.member(component.element(), attributesOf(component, parent));
        Exclusions.check(component, owner, site);
        boolean flatten = !isTable
                && site.attributes().take(Attribute.FLATTEN, Boolean.class).orElse(false);
        Label label = flatten ? null : labels.parse(component.name(), site);
        TypeUse type = component.type(site);
        component.members().forEach(site.home()::mention);
        Member reader = anatomy.reader(component, site);
        Member writer = site.home().isExportOnly() ? null : anatomy.writer(component, site);
        Mapping flattened = null;
        if (label == null) {
            flattened = flatten(component.name(), type, site);
        } else {
            column(component.name(), label, type, site);
        }
        return new Property(component.name(), type.java().name(), reader, writer, flattened);
    }

    private void column(String name, Label label, TypeUse type, TypePosition site) {
        Mapping mapping = isTable ? SequenceParser.tableColumn(type, site) : MappingParser.parse(type, site);
        Mapping row = isTable && mapping instanceof Mapping.Sequence rows ? rows.element() : mapping;
        Object rowType = isTable && !type.parts().isEmpty() ? type.parts().getFirst() : type;
        if (label.optional() && !row.nullable() && !type.className().equals(SequenceParser.STRING_COLUMN)) {
            site.report(Attribute.OPTIONAL, Message.OPTIONAL_NOT_NULLABLE, rowType);
        }
        checkDepth(row.depth(), site);
        LabelParser.checkExtension(label, row, site);
        Optional<Object> ifMissing = isTable ? Optional.empty() : Fallbacks.ifMissing(label, type, mapping, site);
        reportLeftOver(rowType, site);
        columns.add(new Column(
                Identifiers.METHODS_OF_OBJECT.contains(name) ? unique(name) : name,
                type.java(),
                ifMissing.map(label::withIfMissing).orElse(label),
                mapping));
    }

    private Mapping flatten(String name, TypeUse type, TypePosition site) {
        String prefix = site.attributes().take(Attribute.NAME, String.class).orElse("");
        Mapping mapping = MappingParser.nonNull(type, site);
        if (!(mapping.unadapted() instanceof Struct struct)) {
            throw site.refuse(Attribute.FLATTEN, Message.NOTHING_TO_FLATTEN, type);
        }
        checkDepth(struct.depth() - 1, site);
        reportLeftOver("a flattened " + type, site);
        for (Column column : struct.columns()) {
            columns.add(new Column(
                    unique(name + Identifiers.capitalize(column.identifier())),
                    column.type(),
                    labels.flattened(name, prefix, column.label(), site),
                    column.mapping()));
        }
        return mapping;
    }

    private String unique(String identifier) {
        return identifiers.add(identifier) ? identifier : unique(identifier + "_");
    }

    private void checkDepth(int depth, TypePosition site) {
        if (parent.isRoot() && depth > TypePosition.MAX_DEPTH) {
            site.report(Message.TOO_DEEP, TypePosition.MAX_DEPTH);
        }
    }

    /** Returns the attributes of a component's {@code @ArrowColumn}. */
    static Attributes attributesOf(Component component, TypePosition parent) {
        List<Attributes> written = component.annotations(Annotations.COLUMN).stream()
                .map(Attributes::new)
                .toList();
        TypePosition site =
                parent.member(component.element(), written.isEmpty() ? new Attributes(null) : written.getFirst());
        site.requireResolvedAttributes();
        if (!written.stream().allMatch(site.attributes()::sameAs)) {
            site.report(Message.TWO_ANNOTATIONS);
        }
        return site.attributes();
    }

    private static void reportLeftOver(Object type, TypePosition site) {
        for (String kind : site.attributes().kinds()) {
            site.report(Attribute.KIND, Message.KIND_DOES_NOT_APPLY, kind, type);
        }
        for (Attribute attribute : site.attributes().leftOver()) {
            site.report(attribute, Message.ATTRIBUTE_DOES_NOT_APPLY, attribute.identifier(), type, attribute.purpose());
        }
    }
}
