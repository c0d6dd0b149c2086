package dev.arrowsmith.processor.parse;

import dev.arrowsmith.processor.model.Column;
import dev.arrowsmith.processor.model.Column.Label;
import dev.arrowsmith.processor.model.Conversion;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.model.Shape;
import dev.arrowsmith.processor.model.Shape.Property;
import dev.arrowsmith.processor.model.Struct;
import dev.arrowsmith.processor.report.Message;
import java.util.List;

/**
 * An {@code @ArrowValue}, which is stored as its one field.
 *
 * @param site the place inside it
 * @param content the field's type
 * @param attributes the field's own
 */
record ValueParser(TypePosition site, TypeUse content, Attributes attributes, Shape shape) {
    /** Checks what does not depend on the attributes of a component that holds the value. */
    static ValueParser of(TypeUse type, TypePosition outside) {
        TypePosition site = outside.enter(type, Annotations.RECORD);
        Anatomy anatomy = Anatomy.of(type, site);
        List<Component> stored =
                anatomy.components().stream().filter(it -> !it.isIgnored()).toList();
        if (stored.size() != 1) {
            throw site.refuse(Message.VALUE_FIELDS, type, stored.size());
        }
        Component field = stored.getFirst();
        TypePosition member = site.member(field.element(), StructParser.attributesOf(field, site));
        Exclusions.check(field, type, member);
        TypeUse content = field.type(member);
        if (content.isAnnotatedNullable() || MappingParser.isOptional(content)) {
            throw member.refuse(Message.VALUE_NULLABLE, type);
        }
        for (Attribute attribute : member.attributes().leftOver()) {
            // With @ArrowRecord it is also a row, in which the field has a column.
            if (!attribute.describesValue()
                    && Annotations.find(type.element(), Annotations.RECORD).isEmpty()) {
                member.report(attribute, Message.VALUE_HAS_NO_COLUMN, attribute.identifier(), type);
            }
        }
        field.members().forEach(site.home()::mention);
        Property property = new Property(
                field.name(),
                content.java().name(),
                anatomy.reader(field, member),
                site.home().isExportOnly() ? null : anatomy.writer(field, member),
                null);
        Shape shape = new Shape(null, anatomy.subclasses(), List.of(property), anatomy.arguments());
        return new ValueParser(site, content, member.attributes(), shape);
    }

    static Mapping parse(TypeUse type, TypePosition outside) {
        ValueParser value = of(type, outside);
        outside.attributes().fillFrom(value.attributes);
        Mapping mapping = MappingParser.nonNull(value.content, value.site.with(outside.attributes()));
        if (mapping.nullable()) {
            throw outside.refuse(Message.VALUE_NULLABLE, type);
        }
        Column column = new Column("stored", value.content.java(), Label.of("stored"), mapping);
        Struct struct = new Struct(type.java().name(), List.of(column), List.of(), value.shape);
        return new Mapping.Adapted(struct.type(), new Conversion.Wrapper(struct), column);
    }
}
