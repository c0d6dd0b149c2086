package dev.arrowsmith.processor.parse;

import dev.arrowsmith.processor.report.Message;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.util.Types;

/** Infers the type arguments of a sealed type's case or of an adapter's method. */
final class TypeVariables {
    private TypeVariables() {}

    /** Finds the values of type variables that make {@code pattern} equal {@code actual}, if there are any. */
    static boolean bind(TypeMirror pattern, TypeUse actual, Map<String, TypeUse> arguments, TypePosition site) {
        if (actual.kind() == TypeKind.WILDCARD) {
            throw site.refuse(Message.WILDCARD, actual);
        }
        if (pattern.getKind() == TypeKind.TYPEVAR) {
            TypeVariable variable = (TypeVariable) pattern;
            TypeUse earlier =
                    arguments.putIfAbsent(variable.asElement().getSimpleName().toString(), actual);
            Types types = site.home().types();
            return !actual.kind().isPrimitive()
                    && (earlier == null || earlier.key().equals(actual.key()))
                    && types.isSubtype(types.erasure(actual.mirror()), types.erasure(variable));
        }
        List<TypeMirror> parts = TypeReader.partsOf(pattern);
        if (pattern.getKind() == TypeKind.WILDCARD) {
            return parts.isEmpty() || bind(parts.getFirst(), actual, arguments, site);
        }
        if (pattern.getKind() != actual.kind() || (actual.kind() == TypeKind.DECLARED && !isOfClass(pattern, actual))) {
            return false;
        }
        if (parts.size() != actual.parts().size()) {
            throw site.refuse(Message.RAW_TYPE, actual.element().getSimpleName());
        }
        return IntStream.range(0, parts.size())
                .allMatch(i -> bind(parts.get(i), actual.parts().get(i), arguments, site));
    }

    static boolean isOfClass(TypeMirror type, TypeUse other) {
        return ((TypeElement) ((DeclaredType) type).asElement())
                .getQualifiedName()
                .contentEquals(other.className());
    }
}
