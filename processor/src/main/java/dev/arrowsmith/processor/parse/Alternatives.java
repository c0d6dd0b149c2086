package dev.arrowsmith.processor.parse;

import dev.arrowsmith.processor.report.Message;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Types;

/** Refuses a type that has no mapping, with the shortest way to give it one. */
final class Alternatives {
    /** Supported types that users may have meant, by the supertype that gives them away. */
    private static final List<Map.Entry<String, String>> SUPPORTED = List.of(
            Map.entry("java.util.SortedSet", "SortedSet"),
            Map.entry("java.util.Set", "Set"),
            Map.entry("java.util.Collection", "List"),
            Map.entry("java.util.SortedMap", "SortedMap"),
            Map.entry("java.util.Map", "Map"),
            Map.entry("java.sql.Time", "LocalTime"),
            Map.entry("java.util.Date", "Instant"),
            Map.entry("java.util.Calendar", "ZonedDateTime"),
            Map.entry("java.util.TimeZone", "ZoneId"),
            Map.entry("java.time.ZoneId", "ZoneId"),
            Map.entry("java.net.URL", "URI"),
            Map.entry("java.lang.CharSequence", "String"),
            Map.entry("java.nio.ByteBuffer", "byte[]"));

    private Alternatives() {}

    static Refusal refuse(TypeUse type, TypePosition site) {
        if (type.className().equals(SequenceParser.STRING_COLUMN)) {
            return site.refuse(Message.STRING_COLUMN_IN_ROW);
        }
        Types types = site.home().types();
        for (Map.Entry<String, String> alternative : SUPPORTED) {
            TypeElement supertype = site.home().elements().getTypeElement(alternative.getKey());
            if (supertype != null && types.isSubtype(types.erasure(type.mirror()), types.erasure(supertype.asType()))) {
                return site.refuse(Message.USE_INSTEAD, type, alternative.getValue());
            }
        }
        if (type.element().getModifiers().contains(Modifier.ABSTRACT)
                && !site.home().isOfJdk(type.element())
                && type.element().getKind() == ElementKind.CLASS) {
            return site.refuse(Message.ABSTRACT_CLASS, type);
        }
        int fields = storableFields(type, site);
        if (fields == 0) {
            return site.refuse(Message.UNSUPPORTED_TYPE, type);
        }
        return site.refuse(
                Message.UNANNOTATED_CLASS, type, fields == 1 ? "@ArrowValue or @ArrowRecord" : "@ArrowRecord");
    }

    /** Returns the number of a class's fields if an annotation is all that they lack to be read and restored. */
    private static int storableFields(TypeUse type, TypePosition site) {
        if (type.element().getKind() != ElementKind.CLASS || site.home().isOfJdk(type.element())) {
            return 0;
        }
        return site.trial(() -> {
                    Anatomy anatomy = Anatomy.of(type, site);
                    List<Component> stored = anatomy.components().stream()
                            .filter(component -> !component.isIgnored())
                            .toList();
                    for (Component component : stored) {
                        anatomy.reader(component, site);
                        if (!site.home().isExportOnly()) {
                            anatomy.writer(component, site);
                        }
                    }
                    return stored.size();
                })
                .orElse(0);
    }
}
