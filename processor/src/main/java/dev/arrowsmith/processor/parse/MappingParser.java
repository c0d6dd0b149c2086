package dev.arrowsmith.processor.parse;

import com.palantir.javapoet.ClassName;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.report.Message;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Chooses the mapping of a type, going inward through its containers. */
final class MappingParser {
    private MappingParser() {}

    static Mapping parse(TypeUse type, TypePosition site) {
        Mapping mapping = nonNull(type, site);
        return type.nullable() && !mapping.nullable() ? new Mapping.OrNull(mapping) : mapping;
    }

    /** Parses a type as if it were {@code @NonNull}. */
    static Mapping nonNull(TypeUse type, TypePosition site) {
        if (type.kind() == TypeKind.WILDCARD) {
            throw site.refuse(Message.WILDCARD, type);
        }
        return AdapterParser.parse(type, site).orElseGet(() -> unadapted(type, site));
    }

    static boolean isContainer(TypeUse type) {
        return type.isArrayOrList()
                || type.is(Set.class)
                || type.is(Map.class)
                || isOptional(type)
                || JdkParser.isCollection(type);
    }

    static boolean isOptional(TypeUse type) {
        return Stream.of(Optional.class, OptionalInt.class, OptionalLong.class, OptionalDouble.class)
                .anyMatch(type::is);
    }

    static Mapping unadapted(TypeUse type, TypePosition site) {
        if (type.isArrayOrList() || type.is(Set.class)) {
            return SequenceParser.parse(type, site);
        }
        if (type.is(Map.class)) {
            return entries(type.parts().get(0), type.parts().get(1), site);
        }
        if (isOptional(type)) {
            return maybe(type, site);
        }
        return ScalarParser.parse(type, site)
                .or(() -> JdkParser.parse(type, site))
                .orElseGet(() -> declared(type, site));
    }

    private static Mapping declared(TypeUse type, TypePosition site) {
        TypeElement element = type.element();
        if (element.getKind() == ElementKind.ENUM) {
            return enumeration(type, site);
        }
        if (Cases.areDeclaredBy(element, site.home()) && !type.className().equals(SequenceParser.STRING_COLUMN)) {
            return SealedParser.parse(type, site);
        }
        if (!isStruct(element, site)) {
            throw Alternatives.refuse(type, site);
        }
        return Annotations.find(element, Annotations.VALUE).isPresent()
                ? ValueParser.parse(type, site)
                : StructParser.nested(type, site);
    }

    /** Returns whether a type is a record, or a class that the user has asked to map. */
    static boolean isStruct(TypeElement type, TypePosition site) {
        return type.getKind() == ElementKind.RECORD
                || (type.getKind() == ElementKind.CLASS
                        && (Annotations.isAnnotated(type) || site.defaults().lists(type)));
    }

    /** Parses the primitive in an array or an {@code OptionalInt}, which is copied in bulk and so never adapted. */
    static Mapping bulkPrimitive(TypeUse primitive, TypeUse container, Message ifAdapted, TypePosition site) {
        Optional<Adapter> adapter = AdapterParser.ofComponent(primitive, site);
        if (adapter.isPresent()) {
            throw adapter.get().reaches(primitive)
                    ? site.refuse(Attribute.ADAPTER, ifAdapted, adapter.get().name(), container)
                    : site.refuse(
                            Attribute.ADAPTER,
                            Message.ADAPTER_TAKES_NOTHING,
                            adapter.get().name(),
                            primitive);
        }
        return unadapted(primitive, site);
    }

    private static Mapping maybe(TypeUse type, TypePosition site) {
        TypeUse value = type.is(Optional.class) ? type.parts().getFirst() : primitiveIn(type, site);
        if (isOptional(value)) {
            throw site.refuse(Message.NESTED_OPTIONAL, type);
        }
        Mapping mapping = value.kind().isPrimitive()
                ? bulkPrimitive(value, type, Message.ADAPTER_IN_OPTIONAL_NUMBER, site)
                : nonNull(value, site);
        return new Mapping.Maybe(ClassName.get(type.element()), mapping);
    }

    private static TypeUse primitiveIn(TypeUse optional, TypePosition site) {
        TypeKind kind = optional.is(OptionalInt.class)
                ? TypeKind.INT
                : optional.is(OptionalLong.class) ? TypeKind.LONG : TypeKind.DOUBLE;
        return new TypeReader(site, optional.element(), Map.of())
                .read(site.home().types().getPrimitiveType(kind));
    }

    private static Mapping entries(TypeUse keyType, TypeUse valueType, TypePosition site) {
        TypePosition keySite = keySite(keyType, valueType, site);
        Optional<Mapping> key = site.attempt(() -> nonNull(keyType, keySite));
        if (key.isPresent() && key.get().nullable()) {
            site.report(Message.NULLABLE_KEY, keyType);
        }
        Mapping value = parse(valueType, site);
        return new Mapping.Entries(key.orElseThrow(() -> new Refusal(false)), value);
    }

    /** A component's adapter that takes both key and value leaves the key alone, if that has a mapping without it. */
    private static TypePosition keySite(TypeUse key, TypeUse value, TypePosition site) {
        TypePosition plain = site.key(new Attributes(null));
        Optional<Adapter> adapter = AdapterParser.ofComponent(key, site).filter(it -> it.reaches(key));
        if (adapter.isEmpty()) {
            return plain;
        }
        TypePosition adapted = site.key(site.attributes().only(Attribute.ADAPTER));
        if (!adapter.get().reaches(value)) {
            site.attributes().take(Attribute.ADAPTER, TypeMirror.class);
            return adapted;
        }
        return site.trial(() -> nonNull(key, plain)).isPresent() ? plain : adapted;
    }

    private static Mapping enumeration(TypeUse type, TypePosition site) {
        if (Fallbacks.constantsOf(type).isEmpty()) {
            site.report(Message.EMPTY_ENUM, type);
        }
        boolean plain = site.takeKind(type, List.of("UTF8")).isPresent();
        boolean dictionary =
                site.attributes().take(Attribute.DICTIONARY, Boolean.class).orElse(!plain);
        return new Mapping.Enumeration(
                ClassName.get(type.element()),
                dictionary,
                Fallbacks.ifUnknown(type, site).orElse(null));
    }
}
