package dev.arrowsmith.processor.parse;

import java.util.Comparator;
import javax.lang.model.element.Element;

/** Orders fields as they were declared. ECJ lists those of a class file by name, and no API tells their order. */
final class FieldOrder {
    /** For a stable sort, which leaves any other compiler's order as it is. */
    static final Comparator<Element> AS_DECLARED = Comparator.comparingInt(FieldOrder::positionInEcj);

    private FieldOrder() {}

    private static int positionInEcj(Element field) {
        if (!field.getClass().getName().startsWith("org.eclipse.jdt.")) {
            return 0;
        }
        try {
            Object binding = field.getClass().getField("_binding").get(field);
            return binding.getClass().getField("id").getInt(binding);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This version of ECJ does not tell the order of fields", e);
        }
    }
}
