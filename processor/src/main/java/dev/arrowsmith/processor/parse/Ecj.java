package dev.arrowsmith.processor.parse;

import java.util.Comparator;
import javax.lang.model.element.Element;

/** Where Eclipse's compiler differs from javac. */
final class Ecj {
    /**
     * Orders fields in a stable sort, which leaves any other compiler's order as it is. ECJ lists those of a class file
     * by name, and no API tells their order.
     */
    static final Comparator<Element> AS_DECLARED = Comparator.comparingInt(Ecj::position);

    private Ecj() {}

    static boolean made(Element element) {
        return element.getClass().getName().startsWith("org.eclipse.jdt.");
    }

    private static int position(Element field) {
        if (!made(field)) {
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
