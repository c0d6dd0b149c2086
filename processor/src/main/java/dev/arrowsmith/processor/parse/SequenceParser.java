package dev.arrowsmith.processor.parse;

import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.model.Mapping.Scalar;
import dev.arrowsmith.processor.model.Mapping.Sequence;
import dev.arrowsmith.processor.model.ScalarType;
import dev.arrowsmith.processor.report.Message;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Arrays, lists and sets: as lists, as tensors, as binary, or as the whole columns of a table. */
final class SequenceParser {
    static final String STRING_COLUMN = "dev.arrowsmith.StringColumn";

    private SequenceParser() {}

    static Mapping parse(TypeUse type, TypePosition site) {
        List<Integer> shape = shape(type, site);
        if (type.isBytes() && shape.size() < 2 && !asksForNumbers(site)) {
            return binary(type, shape, site);
        }
        boolean large = site.attributes().takeKind(Attributes.LIST_KIND);
        if (shape.isEmpty()) {
            return list(type, large ? "+L" : "+l", site);
        }
        if (large) {
            site.report(Attribute.KIND, Message.KIND_AND_SHAPE, Attributes.LIST_KIND);
        }
        if (isFlat(type)) {
            return flat(type, shape, site);
        }
        Sequence lists = fixed(type, shape, site);
        return shape.size() == 1 ? lists : new Mapping.Tensor(shape.size(), lists);
    }

    /** Parses a component of an {@code @ArrowTable}, whose attributes describe one row of it. */
    static Mapping tableColumn(TypeUse type, TypePosition site) {
        if (type.className().equals(STRING_COLUMN)) {
            site.takeKind(type, List.of("LARGE_UTF8"));
            return new Scalar(ScalarType.STRING_COLUMN, null);
        }
        if (!type.isArrayOrList()) {
            throw site.refuse(Message.NOT_A_TABLE_COLUMN, type);
        }
        // A primitive has no shape of its own, so the array holds its rows one after another.
        List<Integer> shape = isFlat(type) ? shape(type, site) : List.of();
        if (shape.contains(0)) {
            site.report(Attribute.SHAPE, Message.FLAT_ROWS_OF_NOTHING, type);
        }
        return shape.isEmpty() ? list(type, "+l", site) : flat(type, shape, site);
    }

    private static boolean isFlat(TypeUse type) {
        return type.parts().getFirst().kind().isPrimitive();
    }

    /** A primitive array holds all the elements of any shape. */
    private static Sequence flat(TypeUse type, List<Integer> shape, TypePosition site) {
        Sequence list = list(type, "+w:" + shape.stream().reduce(1, (a, b) -> a * b), site);
        return shape.size() == 1 ? list : new Sequence(list.type(), list.format(), list.element(), shape);
    }

    private static Sequence list(TypeUse type, String format, TypePosition site) {
        TypeUse element = type.parts().getFirst();
        Mapping mapping = element.kind().isPrimitive()
                ? MappingParser.bulkPrimitive(element, type, Message.ADAPTER_IN_PRIMITIVE_ARRAY, site)
                : MappingParser.parse(element, site);
        return new Sequence(type.java().name(), format, mapping);
    }

    private static Sequence fixed(TypeUse type, List<Integer> shape, TypePosition site) {
        String format = "+w:" + shape.getFirst();
        if (shape.size() == 1) {
            return list(type, format, site);
        }
        return new Sequence(
                type.java().name(), format, fixed(type.parts().getFirst(), shape.subList(1, shape.size()), site));
    }

    private static boolean asksForNumbers(TypePosition site) {
        return site.attributes().valueKinds().stream().anyMatch(NumberParser.INTEGER_KINDS::contains);
    }

    private static Scalar binary(TypeUse type, List<Integer> shape, TypePosition site) {
        Optional<String> kind = site.takeKind(type, List.of("LARGE_BINARY", "BINARY_VIEW", "INT8"));
        if (shape.isEmpty()) {
            return new Scalar(
                    ScalarType.BINARY,
                    kind.map(name -> name.equals("LARGE_BINARY") ? "Z" : "vz").orElse("z"));
        }
        kind.ifPresent(name -> site.report(Attribute.KIND, Message.KIND_AND_SHAPE, name));
        return new Scalar(ScalarType.BINARY, "w:" + shape.getFirst());
    }

    /** Takes the shape, which belongs to the outermost sequence. A faulty one is reported and reads as none. */
    private static List<Integer> shape(TypeUse type, TypePosition site) {
        List<Integer> shape = site.attributes().takeAll(Attribute.SHAPE, Integer.class);
        int rank = type.is(Set.class) ? 1 : rank(type);
        if (shape.size() > rank && !isFlat(type)) {
            site.report(Attribute.SHAPE, Message.SHAPE_RANK, shape.size(), type, rank);
            return List.of();
        }
        long values = 1;
        for (int size : shape) {
            values *= Math.max(size, 1);
            if (size < 0 || values > Integer.MAX_VALUE) {
                site.report(Attribute.SHAPE, Message.SHAPE_SIZE, shape);
                return List.of();
            }
        }
        return shape;
    }

    private static int rank(TypeUse type) {
        return type.isArrayOrList() ? 1 + rank(type.parts().getFirst()) : 0;
    }
}
