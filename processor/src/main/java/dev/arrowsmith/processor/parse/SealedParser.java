package dev.arrowsmith.processor.parse;

import dev.arrowsmith.processor.model.Column;
import dev.arrowsmith.processor.model.Column.Label;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.report.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Parses a sealed type: a column for each record or final class under it, directly or through another one. */
final class SealedParser {
    private static final int MAX_UNION_CASES = 127;

    /** Compilers disagree on the order of permitted subclasses, and a schema must not. */
    private static final Comparator<TypeUse> BY_NAME =
            Comparator.comparing(record -> record.element().getSimpleName().toString());

    private SealedParser() {}

    /** Returns whether every instance of a type is one of a permitted subtype. */
    static boolean isSealed(TypeElement type, Site site) {
        return type.getModifiers().contains(Modifier.SEALED)
                && (type.getKind() == ElementKind.INTERFACE
                        || (type.getKind() == ElementKind.CLASS
                                && type.getModifiers().contains(Modifier.ABSTRACT)
                                && !site.home().isOfJdk(type)));
    }

    static Mapping parse(TypeUse type, Site outside) {
        Optional<String> union = outside.takeKind(type, List.of("DENSE_UNION", "SPARSE_UNION"));
        Site site = outside.inside(type);
        Map<String, TypeUse> records = new LinkedHashMap<>();
        boolean complete = collect(type, records, site);
        if (complete && records.isEmpty()) {
            site.report(Message.NO_CASES, type);
        }
        if (union.isPresent() && records.size() > MAX_UNION_CASES) {
            site.report(Attribute.KIND, Message.TOO_MANY_CASES, type, records.size(), MAX_UNION_CASES);
        }
        Set<String> names = new HashSet<>();
        List<Column> cases = new ArrayList<>();
        for (TypeUse record : records.values().stream().sorted(BY_NAME).toList()) {
            String identifier = record.element().getSimpleName().toString();
            Label label = Label.of(Attributes.of(record.element(), Annotations.RECORD)
                    .take(Attribute.NAME, String.class)
                    .orElse(site.defaults().naming().apply(identifier)));
            if (!names.add(label.name())) {
                site.report(Message.DUPLICATE_CASE, type, Message.quote(label.name()));
            }
            site.attempt(() -> StructParser.nested(record, site.member(record.element(), new Attributes(null))))
                    .ifPresent(struct -> cases.add(new Column(identifier, record.java(), label, struct)));
        }
        String format =
                union.map(kind -> kind.equals("DENSE_UNION") ? "+ud" : "+us").orElse("+s");
        return new Mapping.Sealed(type.java().name(), format, List.copyOf(cases));
    }

    /** Adds the records under a sealed interface, and returns whether none was refused. */
    private static boolean collect(TypeUse parent, Map<String, TypeUse> records, Site site) {
        boolean complete = true;
        for (TypeMirror permitted : parent.element().getPermittedSubclasses()) {
            complete &= site.attempt(() -> collect(permitted, parent, records, site))
                    .orElse(false);
        }
        return complete;
    }

    private static boolean collect(TypeMirror permitted, TypeUse parent, Map<String, TypeUse> records, Site site) {
        TypeElement element = (TypeElement) ((DeclaredType) permitted).asElement();
        if (permitted.getKind() == TypeKind.ERROR) {
            throw site.unresolved(element.getSimpleName());
        }
        if (!isSealed(element, site) && !(MappingParser.isStruct(element, site) && isFinal(element))) {
            throw site.refuse(Message.CASE_NOT_A_RECORD, parent, element.getSimpleName());
        }
        Map<String, TypeUse> arguments = new HashMap<>();
        for (TypeMirror supertype : Stream.concat(Stream.of(element.getSuperclass()), element.getInterfaces().stream())
                .toList()) {
            if (supertype.getKind() == TypeKind.DECLARED
                    && TypeVariables.isOfClass(supertype, parent)
                    && !TypeVariables.bind(supertype, parent, arguments, site)) {
                return true; // It implements the interface with other type arguments, so no value is of this case.
            }
        }
        if (arguments.size() < element.getTypeParameters().size()) {
            throw site.refuse(Message.CASE_NOT_CONCRETE, parent, element.getSimpleName());
        }
        TypeUse type = new TypeReader(site, element, arguments).read(element.asType());
        if (isSealed(element, site)) {
            return collect(type, records, site);
        }
        records.putIfAbsent(type.className(), type);
        return true;
    }

    private static boolean isFinal(TypeElement type) {
        return type.getKind() == ElementKind.RECORD || type.getModifiers().contains(Modifier.FINAL);
    }
}
