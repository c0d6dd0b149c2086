package dev.arrowsmith.processor.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.processor.model.Column.Label;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.report.Message;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Parses the names and metadata of one record's columns. */
final class LabelParser {
    /** The component that each name or alias belongs to. */
    private final Map<String, String> owners = new HashMap<>();

    Label parse(String component, TypePosition site) {
        Attributes attributes = site.attributes();
        String name = attributes
                .take(Attribute.NAME, String.class)
                .orElse(site.defaults().naming().apply(component));
        List<String> aliases = attributes.takeAll(Attribute.ALIASES, String.class).stream()
                .filter(alias -> !alias.equals(name))
                .distinct()
                .toList();
        claim(name, component, Attribute.NAME, site);
        aliases.forEach(alias -> claim(alias, component, Attribute.ALIASES, site));
        boolean optional = attributes.take(Attribute.OPTIONAL, Boolean.class).orElse(false);
        return new Label(name, aliases, optional, null, metadata(site));
    }

    /** Returns the label that a column of a flattened component has in the parent. */
    Label flattened(String component, String prefix, Label label, TypePosition site) {
        Label result = label.withPrefix(prefix);
        claim(result.name(), component, Attribute.NAME, site);
        result.aliases().forEach(alias -> claim(alias, component, Attribute.NAME, site));
        return result;
    }

    /** Checks the name that a record gives itself as a case of a sealed interface. */
    static void checkCaseName(TypeUse record, TypePosition site) {
        site.attributes().take(Attribute.NAME, String.class).ifPresent(name -> {
            checkName(name, Attribute.NAME, site);
            if (!isCase(record, site.home())) {
                site.report(Attribute.NAME, Message.NOT_A_CASE, record);
            }
        });
    }

    private static boolean isCase(TypeUse type, TargetPackage home) {
        return Hierarchy.withSupertypes(type.element()).anyMatch(Cases::areListedBy)
                || home.types().directSupertypes(type.mirror()).stream()
                        .map(home.types()::asElement)
                        .anyMatch(supertype -> supertype.getModifiers().contains(Modifier.SEALED));
    }

    private static void checkName(String name, Attribute attribute, TypePosition site) {
        checkEncodable(name, attribute, site);
        if (name.indexOf('\0') >= 0) {
            site.report(attribute, Message.NUL_IN_NAME, Message.quote(name));
        }
    }

    private void claim(String name, String component, Attribute attribute, TypePosition site) {
        checkName(name, attribute, site);
        String owner = owners.putIfAbsent(name, component);
        if (owner != null) {
            site.report(attribute, Message.DUPLICATE_NAME, Message.quote(name), owner);
        }
    }

    static List<String> metadata(TypePosition site) {
        List<String> entries = site.attributes().takeAll(Attribute.METADATA, String.class);
        Set<String> keys = new HashSet<>();
        for (String entry : entries) {
            checkEncodable(entry, Attribute.METADATA, site);
            int equals = entry.indexOf('=');
            if (equals < 0) {
                site.report(Attribute.METADATA, Message.MALFORMED_METADATA, Message.quote(entry));
            } else if (!keys.add(entry.substring(0, equals))) {
                site.report(Attribute.METADATA, Message.DUPLICATE_METADATA, Message.quote(entry.substring(0, equals)));
            }
        }
        return entries;
    }

    /** Reports metadata that would contradict the extension type which a mapping exports as. */
    static void checkExtension(Label label, Mapping mapping, TypePosition site) {
        for (String key : List.of("ARROW:extension:name", "ARROW:extension:metadata")) {
            if (isExtension(mapping) && label.metadata().stream().anyMatch(entry -> entry.startsWith(key + "="))) {
                site.report(Attribute.METADATA, Message.EXTENSION_METADATA, key);
            }
        }
    }

    private static boolean isExtension(Mapping mapping) {
        return switch (mapping.nonNull()) {
            case Mapping.Maybe maybe -> isExtension(maybe.value());
            case Mapping.Adapted adapted -> isExtension(adapted.stored().mapping());
            case Mapping.Scalar scalar -> scalar.isExtension();
            case Mapping.Sequence lists -> !lists.tensorShape().isEmpty();
            case Mapping other -> other instanceof Mapping.Tensor;
        };
    }

    private static void checkEncodable(String text, Attribute attribute, TypePosition site) {
        if (!UTF_8.newEncoder().canEncode(text)) {
            site.report(attribute, Message.LONE_SURROGATE, "'" + attribute.identifier() + "'");
        }
    }
}
