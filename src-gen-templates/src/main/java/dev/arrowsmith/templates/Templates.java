package dev.arrowsmith.templates;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Expands the templates for the kinds of the type table. */
public final class Templates {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$(\\w+)\\$");
    private static final int MAX_RANK = 3;
    private static final String COLUMN = "dev.arrowsmith.column.";
    private static final Kind CHAR = new Kind("UINT16", "UInt16", "S", Character.BYTES, "char", Kind.Numbers.UNSIGNED);

    private Templates() {}

    /** Returns the source of every class that comes from the table, by qualified name. */
    public static Map<String, String> sources() {
        Map<String, String> sources = new LinkedHashMap<>();
        sources.put("dev.arrowsmith.ArrowKind", withLinePerKind("ArrowKind"));
        sources.put("dev.arrowsmith.internal.schema.Kind", withLinePerKind("Kind"));
        for (Kind kind : Kind.table()) {
            for (int rank = 1; rank <= MAX_RANK; rank++) {
                String name = "dev.arrowsmith.array." + kind.classPrefix() + "Rank" + rank;
                sources.put(name, expand(rankTemplate(rank, kind), kind));
            }
        }
        sources.put(COLUMN + "KindBuilders", withLinePerKind("KindBuilders"));
        for (Kind kind : Kind.table()) {
            builderTemplate(kind)
                    .ifPresent(
                            name -> sources.put(COLUMN + kind.classPrefix() + "Builder", expand(template(name), kind)));
        }
        // A reader is for a Java type, and no kind has char as its own.
        for (Kind kind : Stream.concat(Kind.table().stream(), Stream.of(CHAR)).toList()) {
            sources.putIfAbsent(COLUMN + kind.placeholders().get("Type") + "Reader", expand(template("Reader"), kind));
        }
        return sources;
    }

    /** The runtime has builders of its own for bits, and for numbers that Java has no type for. */
    private static Optional<String> builderTemplate(Kind kind) {
        return switch (kind.numbers()) {
            case SIGNED, UNSIGNED -> Optional.of("IntegerBuilder");
            case FLOATING -> Optional.of("FloatBuilder").filter(name -> kind.width() >= Float.BYTES);
            case NONE -> Optional.empty();
        };
    }

    /** Bits have no address, so only the other kinds get the members that work on a segment in place. */
    private static String rankTemplate(int rank, Kind kind) {
        String inPlace = kind.width() == 0 ? "" : Resources.text("Rank" + rank + "InPlace.java.template");
        return template("Rank" + rank).replace("$inPlace$", inPlace);
    }

    /** Repeats each line that holds a placeholder once for every kind. */
    private static String withLinePerKind(String name) {
        return template(name)
                .lines()
                .flatMap(line -> PLACEHOLDER.matcher(line).find()
                        ? Kind.table().stream().map(kind -> expand(line, kind))
                        : Stream.of(line))
                .collect(Collectors.joining("\n", "", "\n"));
    }

    private static String template(String name) {
        String file = name + ".java.template";
        return "// Generated from " + file + " and kinds.txt. Do not edit.\n" + Resources.text(file);
    }

    private static String expand(String template, Kind kind) {
        Map<String, String> values = kind.placeholders();
        return PLACEHOLDER
                .matcher(template)
                .replaceAll(match -> requireNonNull(values.get(match.group(1)), match.group()));
    }
}
