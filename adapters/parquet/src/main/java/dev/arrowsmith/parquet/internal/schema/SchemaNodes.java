package dev.arrowsmith.parquet.internal.schema;

import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.FieldRules;
import dev.arrowsmith.parquet.internal.format.FileBytes;
import dev.hardwood.metadata.ConvertedType;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.metadata.SchemaElement;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Folds a footer's flat list of schema elements into a tree. */
final class SchemaNodes {
    /** An element with its children. */
    record Node(SchemaElement element, List<Node> children) {
        String name() {
            return element.name();
        }

        boolean is(RepetitionType repetition) {
            return requireNonNullElse(element.repetitionType(), RepetitionType.OPTIONAL) == repetition;
        }

        boolean isLeaf() {
            return children.isEmpty();
        }

        boolean isList() {
            return wrapsRepeated()
                    && (element.convertedType() == ConvertedType.LIST
                            || element.logicalType() instanceof LogicalType.ListType);
        }

        /** Old writers marked a map with what belongs on its entries. */
        boolean isMap() {
            return wrapsRepeated()
                    && (element.convertedType() == ConvertedType.MAP
                            || element.logicalType() instanceof LogicalType.MapType
                            || (element.convertedType() == ConvertedType.MAP_KEY_VALUE
                                    && !is(RepetitionType.REPEATED)));
        }

        private boolean wrapsRepeated() {
            return children.size() == 1 && children.getFirst().is(RepetitionType.REPEATED);
        }
    }

    private final FileBytes file;
    private final Iterator<SchemaElement> elements;

    private SchemaNodes(FileBytes file, List<SchemaElement> elements) {
        this.file = file;
        this.elements = elements.iterator();
    }

    static Node root(FileBytes file, List<SchemaElement> elements) {
        SchemaNodes nodes = new SchemaNodes(file, elements);
        Node root = nodes.next(0);
        if (nodes.elements.hasNext()) {
            throw file.damaged("its schema has elements that belong to no group");
        }
        return root;
    }

    private Node next(int depth) {
        // A list takes two levels here, and one in Arrow.
        FieldRules.requireWithinLimits(depth / 2, 0);
        if (!elements.hasNext()) {
            throw file.damaged("its schema ends too soon");
        }
        SchemaElement element = elements.next();
        List<Node> children = new ArrayList<>();
        while (children.size() < requireNonNullElse(element.numChildren(), 0)) {
            children.add(next(depth + 1));
        }
        boolean sized =
                element.type() != PhysicalType.FIXED_LEN_BYTE_ARRAY || requireNonNullElse(element.typeLength(), 0) > 0;
        if (depth > 0
                && ((children.isEmpty() && (element.type() == null || !sized))
                        || element.name().indexOf('\0') >= 0)) {
            throw file.damaged("its field " + Failures.quote(element.name()) + " has no type, or a NUL in its name");
        }
        return new Node(element, children);
    }
}
