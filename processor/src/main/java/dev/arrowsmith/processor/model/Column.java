package dev.arrowsmith.processor.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A component of a record, a case of a sealed interface, or what an adapter stores.
 *
 * @param identifier what Java calls it
 * @param type its Java type
 * @param label what Arrow calls it
 * @param mapping how its values are stored
 */
public record Column(String identifier, JavaType type, Label label, Mapping mapping) {
    /**
     * All that describes a column but not its values.
     *
     * @param name its name on export
     * @param aliases its other names on import
     * @param optional whether it may be missing on import
     * @param ifMissing its value then, if that is not null: a box, a string, or the name of an enum's constant
     * @param metadata each entry as {@code key=value}
     */
    public record Label(
            String name,
            List<String> aliases,
            boolean optional,
            @Nullable Object ifMissing,
            List<String> metadata) {
        /** Returns a label that is only a name. */
        public static Label of(String name) {
            return new Label(name, List.of(), false, null, List.of());
        }

        /** Returns this label with a prefix before its name and aliases. */
        public Label withPrefix(String prefix) {
            return new Label(
                    prefix + name, aliases.stream().map(prefix::concat).toList(), optional, ifMissing, metadata);
        }

        /** Returns this label with the value of a missing column. */
        public Label withIfMissing(Object value) {
            return new Label(name, aliases, optional, value, metadata);
        }
    }

    static int depth(List<Column> columns) {
        return columns.stream().mapToInt(column -> column.mapping.depth()).max().orElse(0);
    }
}
