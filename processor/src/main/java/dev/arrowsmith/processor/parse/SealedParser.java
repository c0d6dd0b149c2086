package dev.arrowsmith.processor.parse;

import dev.arrowsmith.processor.model.Column;
import dev.arrowsmith.processor.model.Column.Label;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.model.Shape;
import dev.arrowsmith.processor.model.Struct;
import dev.arrowsmith.processor.report.Message;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/** Parses a sealed type, or one with {@code @ArrowSubtypes}: a column for each of its cases. */
final class SealedParser {
    private static final int MAX_UNION_CASES = 127;

    private SealedParser() {}

    static Mapping.Sealed parse(TypeUse type, TypePosition outside) {
        Optional<String> union = outside.takeKind(type, List.of("DENSE_UNION", "SPARSE_UNION"));
        // What a row's annotation says also holds where the type is a component. A generic type is no row.
        boolean isRow = type.parts().isEmpty()
                && Annotations.find(type.element(), Annotations.RECORD).isPresent();
        TypePosition site = isRow ? outside.enter(type, Annotations.RECORD) : outside.inside(type);
        List<String> metadata = isRow ? LabelParser.metadata(site) : List.of();
        Cases cases = new Cases(type, site);
        List<TypeUse> types = cases.sorted();
        if (cases.areComplete() && types.isEmpty()) {
            site.report(Message.NO_CASES, type);
        }
        if (union.isPresent() && types.size() > MAX_UNION_CASES) {
            outside.report(Attribute.KIND, Message.TOO_MANY_CASES, type, types.size(), MAX_UNION_CASES);
        }
        Set<String> names = new HashSet<>();
        Map<TypeUse, Column> columns = new LinkedHashMap<>();
        for (TypeUse each : types) {
            String identifier = each.element().getSimpleName().toString();
            Label label = Label.of(Attributes.of(each.element(), Annotations.RECORD)
                    .take(Attribute.NAME, String.class)
                    .orElse(site.defaults().naming().apply(identifier)));
            if (!names.add(label.name())) {
                site.report(Message.DUPLICATE_CASE, type, Message.quote(label.name()));
            }
            // A class that is its own case does not contain itself.
            TypePosition parent = each.className().equals(type.className()) ? outside : site;
            site.attempt(() -> StructParser.nested(each, parent.member(each.element(), new Attributes(null))))
                    .ifPresent(struct -> columns.put(each, new Column(identifier, each.java(), label, asCase(struct))));
        }
        String format =
                union.map(kind -> kind.equals("DENSE_UNION") ? "+ud" : "+us").orElse("+s");
        Mapping.Sealed sealed = new Mapping.Sealed(
                type.java().name(),
                format,
                List.copyOf(columns.values()),
                metadata,
                cases.areOpen(),
                subclassesFirst(List.copyOf(columns.keySet()), site.home()));
        if (outside.isRoot() && sealed.depth() - 1 > TypePosition.MAX_DEPTH) {
            outside.report(Message.TOO_DEEP, TypePosition.MAX_DEPTH);
        }
        return sealed;
    }

    private static Struct asCase(Struct struct) {
        Shape shape = struct.shape();
        return shape.subclasses() == Shape.Subclasses.REFUSED
                ? new Struct(
                        struct.type(),
                        struct.columns(),
                        struct.metadata(),
                        new Shape(shape.factory(), Shape.Subclasses.UNLISTED, shape.properties(), shape.arguments()))
                : struct;
    }

    /** A class has more of the cases above it than any of its superclasses has. */
    private static List<Integer> subclassesFirst(List<TypeUse> cases, TargetPackage home) {
        Types types = home.types();
        List<TypeMirror> erased =
                cases.stream().map(each -> types.erasure(each.mirror())).toList();
        List<Long> above = erased.stream()
                .map(each -> erased.stream()
                        .filter(other -> types.isSubtype(each, other))
                        .count())
                .toList();
        return IntStream.range(0, cases.size())
                .boxed()
                .sorted(Comparator.comparing(above::get, Comparator.reverseOrder()))
                .toList();
    }
}
