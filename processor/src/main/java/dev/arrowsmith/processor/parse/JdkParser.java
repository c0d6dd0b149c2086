package dev.arrowsmith.processor.parse;

import dev.arrowsmith.processor.model.Column;
import dev.arrowsmith.processor.model.Column.Label;
import dev.arrowsmith.processor.model.Conversion.Jdk;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.report.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.type.TypeKind;

/** The JDK's types that generated code converts to one which the runtime maps. */
final class JdkParser {
    private JdkParser() {}

    /** Returns nothing for any other type. */
    static Optional<Mapping> parse(TypeUse type, TypePosition site) {
        return Jdk.of(type.className()).map(conversion -> parse(conversion, type, site));
    }

    static boolean isCollection(TypeUse type) {
        return !type.parts().isEmpty() && Jdk.of(type.className()).isPresent();
    }

    private static Mapping parse(Jdk conversion, TypeUse type, TypePosition site) {
        TypeUse stored = stored(conversion, type, site);
        // No adapter is meant for the stored type, which the user did not write.
        Mapping mapping =
                conversion == Jdk.DATE ? TimeParser.instant(site, "MILLIS") : MappingParser.unadapted(stored, site);
        if (conversion.isSorted() && !site.home().isA(type.parts().getFirst().mirror(), Comparable.class)) {
            site.report(Message.NOT_COMPARABLE, type, type.parts().getFirst());
        }
        return new Mapping.Adapted(
                type.java().name(), conversion, new Column("stored", stored.java(), Label.of("stored"), mapping));
    }

    private static TypeUse stored(Jdk conversion, TypeUse type, TypePosition site) {
        TypeReader reader = new TypeReader(site, type.element(), Map.of());
        if (conversion == Jdk.YEAR) {
            return reader.read(site.home().types().getPrimitiveType(TypeKind.INT));
        }
        List<TypeUse> parts = new ArrayList<>(type.parts());
        if (conversion.isSorted() || conversion == Jdk.ENUM_SET) {
            parts.set(0, parts.getFirst().nonNull());
        }
        return reader.declared(site.home().elements().getTypeElement(conversion.storedAs()), parts, null);
    }
}
