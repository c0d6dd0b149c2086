package dev.arrowsmith.processor.parse;

import com.palantir.javapoet.ClassName;
import dev.arrowsmith.processor.model.Column;
import dev.arrowsmith.processor.model.Column.Label;
import dev.arrowsmith.processor.model.Conversion;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.parse.Adapter.Call;
import dev.arrowsmith.processor.report.Message;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Applies a component's {@code adapter} to the first type, going inward through containers, that its {@code toArrow}
 * takes, and a default adapter to every such type.
 */
final class AdapterParser {
    private final Adapter adapter;
    private final TypePosition site;

    private AdapterParser(Adapter adapter) {
        this.adapter = adapter;
        this.site = adapter.site();
    }

    /** Returns nothing if there is no adapter, or if it may be meant for this container's elements. */
    static Optional<Mapping> parse(TypeUse type, TypePosition site) {
        Optional<Adapter> own = ofComponent(type, site);
        if (own.isEmpty()) {
            return byDefault(type, site).map(adapter -> new AdapterParser(adapter).adapt(type));
        }
        if (!own.get().taking(type).isEmpty()) {
            site.attributes().take(Attribute.ADAPTER, TypeMirror.class);
            return Optional.of(new AdapterParser(own.get()).adapt(type));
        }
        if (MappingParser.isContainer(type) && !type.isBytes()) {
            return Optional.empty();
        }
        throw site.refuse(
                Attribute.ADAPTER, Message.ADAPTER_TAKES_NOTHING, own.get().name(), type);
    }

    /** Returns the adapter that the component names, until it has been applied. */
    static Optional<Adapter> ofComponent(TypeUse type, TypePosition site) {
        List<TypeMirror> written = site.attributes().peek(Attribute.ADAPTER, TypeMirror.class);
        if (written.isEmpty() || written.getFirst().getKind() == TypeKind.VOID) {
            site.attributes().take(Attribute.ADAPTER, TypeMirror.class);
            return Optional.empty();
        }
        if (written.getFirst().getKind() != TypeKind.DECLARED) {
            throw site.refuse(Attribute.ADAPTER, Message.ADAPTER_TAKES_NOTHING, written.getFirst(), type);
        }
        return Optional.of(new Adapter((TypeElement) ((DeclaredType) written.getFirst()).asElement(), false, site));
    }

    /** Reports the entries of an annotation's {@code adapters} that could never apply. */
    static void checkDefaults(TypePosition site) {
        for (TypeMirror type : site.attributes().peek(Attribute.ADAPTERS, TypeMirror.class)) {
            if (!(site.home().types().asElement(type) instanceof TypeElement element)
                    || new Adapter(element, true, site)
                            .methods("toArrow")
                            .findAny()
                            .isEmpty()) {
                site.report(Attribute.ADAPTERS, Message.NOT_AN_ADAPTER, type);
            }
        }
    }

    private static Optional<Adapter> byDefault(TypeUse type, TypePosition site) {
        List<Adapter> adapters = site.defaults()
                .adapters(type)
                .map(group -> group.stream()
                        .map(element -> new Adapter(element, true, site))
                        .filter(adapter -> !adapter.taking(type).isEmpty())
                        .toList())
                .filter(group -> !group.isEmpty())
                .findFirst()
                .orElse(List.of());
        if (adapters.size() > 1) {
            throw site.refuse(
                    Message.TWO_ADAPTERS,
                    adapters.get(0).name(),
                    adapters.get(1).name(),
                    type);
        }
        return adapters.stream().findFirst();
    }

    private Mapping adapt(TypeUse type) {
        site.home().mention(adapter.element());
        Call to = choose(adapter.taking(type), type);
        TypeUse stored = resultOf(to);
        Optional<Call> from = adapter.restoring(type, stored);
        if (from.isEmpty() && !site.home().isExportOnly()) {
            throw refuse(Message.ADAPTER_LACKS_FROM, adapter.name(), type, stored);
        }
        TypePosition inside = site.adapting(type);
        if (to.isGeneric() && !adapter.isDefault()) {
            inside = inside.with(inside.defaults().withComponentAdapter(adapter.element()));
        }
        Mapping mapping = MappingParser.nonNull(stored, inside);
        check(to.method(), stored.isAnnotatedNullable() || mapping.nullable());
        from.ifPresent(call -> check(call.method(), resultOf(call).isAnnotatedNullable()));
        return new Mapping.Adapted(
                type.java().name().box(),
                new Conversion.Adapter(
                        ClassName.get(adapter.element()),
                        to.isGeneric() || from.filter(Call::isGeneric).isPresent()),
                new Column("stored", stored.java(), Label.of("stored"), mapping));
    }

    private Call choose(List<Call> candidates, TypeUse type) {
        if (candidates.size() == 1) {
            return candidates.getFirst();
        }
        // Generated code passes a box, so that is the overload which the compiler will choose.
        return candidates.stream()
                .filter(call -> site.home()
                        .types()
                        .isSameType(call.parameter(), site.home().boxed(type.mirror())))
                .findFirst()
                .orElseThrow(() -> refuse(
                        Message.ADAPTER_AMBIGUOUS,
                        adapter.name(),
                        type.java().name().isPrimitive()
                                ? ((ClassName) type.java().name().box()).simpleName()
                                : type));
    }

    private void check(ExecutableElement method, boolean mayGiveNothing) {
        if (!site.home().canReach(method)) {
            site.report(Message.INACCESSIBLE, site.home(), adapter.name() + "." + method.getSimpleName());
        }
        if (mayGiveNothing) {
            site.report(Attribute.ADAPTER, Message.ADAPTER_NULLABLE, adapter.name(), method.getSimpleName());
        }
        site.requireUnchecked(method);
    }

    private TypeUse resultOf(Call call) {
        return new TypeReader(site, call.method(), call.arguments()).declaredBy(List.of(call.method()));
    }

    private Refusal refuse(Message message, Object... arguments) {
        return site.refuse(Attribute.ADAPTER, message, arguments);
    }
}
