package dev.arrowsmith.types.random;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.types.random.Type.Choice;
import dev.arrowsmith.types.random.Type.Entries;
import dev.arrowsmith.types.random.Type.Maybe;
import dev.arrowsmith.types.random.Type.OrNull;
import dev.arrowsmith.types.random.Type.Sequence;
import dev.arrowsmith.types.random.Type.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A random nested record, and its source. Only the outermost record is {@code @ArrowRecord}. */
final class RandomRecord {
    private static final int MAX_DEPTH = 4;
    private static final Map<Class<?>, String> OPTIONALS =
            Map.of(int.class, "OptionalInt", long.class, "OptionalLong", double.class, "OptionalDouble");

    private final Random random;
    private final String owner;
    private final List<String> declarations = new ArrayList<>();
    private int names;

    final Struct root;

    RandomRecord(int seed) {
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.owner = "Seed" + seed;
        this.root = new Struct(owner, components(5, 0));
    }

    String source() {
        return """
            import dev.arrowsmith.*;
            import java.math.*;
            import java.time.*;
            import java.util.*;
            import java.util.concurrent.atomic.*;
            import org.jspecify.annotations.Nullable;

            @org.jspecify.annotations.NullMarked
            @ArrowRecord
            public record %s(%s) {
            %s
            %s}
            """.formatted(owner, parameters(root), String.join("\n", declarations), Leaf.ADAPTERS);
    }

    private List<Type> components(int count, int depth) {
        return Stream.generate(() -> type(depth, true)).limit(count).toList();
    }

    private Type type(int depth, boolean outermost) {
        Type present = present(depth, outermost);
        return switch (random.nextInt(4)) {
            case 0 -> new OrNull(reference(present));
            case 1 ->
                new Maybe(
                        present instanceof Leaf leaf && OPTIONALS.containsKey(leaf.javaClass()) && random.nextBoolean()
                                ? leaf
                                : reference(present));
            default -> present;
        };
    }

    private Type present(int depth, boolean outermost) {
        int choice = depth == MAX_DEPTH ? -1 : random.nextInt(9 + 2 * depth);
        String format = outermost ? List.of("+l", "+l", "+L", "+w:2").get(random.nextInt(4)) : "+l";
        return switch (choice) {
            case 0, 1 -> new Sequence(false, format, reference(type(depth + 1, false)));
            case 2, 3 -> {
                Type element = type(depth + 1, false);
                boolean binary = element instanceof Leaf leaf && leaf.javaClass() == byte.class;
                yield new Sequence(true, format, binary ? reference(element) : element);
            }
            case 4, 5 -> struct(depth, "");
            case 6 -> random.nextBoolean() ? new Entries(reference(type(depth + 1, false))) : choice(depth);
            default -> {
                Leaf.Kind kind = List.of(Leaf.Kind.values()).get(random.nextInt(Leaf.Kind.values().length));
                yield new Leaf(kind, kind.javaClass);
            }
        };
    }

    private static Type reference(Type type) {
        return type instanceof Leaf leaf ? leaf.boxed() : type;
    }

    private Struct struct(int depth, String supertype) {
        Struct struct = new Struct(owner + "$R%03d".formatted(names++), components(random.nextInt(1, 4), depth + 1));
        declarations.add("public record %s(%s) %s {}".formatted(simple(struct.name()), parameters(struct), supertype));
        return struct;
    }

    private Choice choice(int depth) {
        String name = "Choice" + names++;
        declarations.add("public sealed interface " + name + " {}");
        return new Choice(
                owner + "$" + name, List.of(struct(depth, "implements " + name), struct(depth, "implements " + name)));
    }

    static String simple(String binaryName) {
        return binaryName.substring(binaryName.indexOf('$') + 1);
    }

    private static String parameters(Struct struct) {
        return IntStream.range(0, struct.components().size())
                .mapToObj(i -> {
                    Type type = struct.components().get(i);
                    return annotation(type) + source(type, "") + " c" + i;
                })
                .collect(joining(", "));
    }

    private static String annotation(Type type) {
        List<String> all = attributes(type).filter(text -> !text.isEmpty()).toList();
        String kinds = all.stream()
                .filter(text -> text.startsWith("kind = "))
                .map(text -> text.substring("kind = ".length()))
                .collect(joining(", ", "kind = {", "}"));
        Stream<String> others = all.stream().filter(text -> !text.startsWith("kind = "));
        return all.isEmpty()
                ? ""
                : Stream.concat(Stream.of(kinds), others).collect(joining(", ", "@ArrowColumn(", ") "));
    }

    private static Stream<String> attributes(Type type) {
        return switch (type) {
            case Leaf leaf -> Stream.of(leaf.kind().attribute);
            case OrNull(Type value) -> attributes(value);
            case Maybe(Type value) -> attributes(value);
            case Entries(Type value) -> attributes(value);
            case Sequence list -> {
                String own =
                        list.isFixed() ? "shape = 2" : list.format().equals("+L") ? "kind = ArrowKind.LARGE_LIST" : "";
                yield Stream.concat(Stream.of(own), attributes(list.element()));
            }
            default -> Stream.empty();
        };
    }

    /** Spells a type within the {@code dimensions} of the arrays around it, which Java writes after it. */
    private static String source(Type type, String dimensions) {
        return switch (type) {
            case OrNull(Sequence array) when array.isArray() -> source(array.element(), dimensions + " @Nullable []");
            case Sequence array when array.isArray() -> source(array.element(), dimensions + "[]");
            case OrNull(Type value) -> "@Nullable " + source(value, dimensions);
            case Maybe(Leaf leaf) when leaf.javaClass().isPrimitive() -> OPTIONALS.get(leaf.javaClass()) + dimensions;
            case Maybe(Type value) -> "Optional<" + source(value, "") + ">" + dimensions;
            case Sequence list -> "List<" + source(list.element(), "") + ">" + dimensions;
            case Entries(Type value) -> "Map<String, " + source(value, "") + ">" + dimensions;
            case Leaf leaf -> leaf.javaClass().getSimpleName() + dimensions;
            case Struct struct -> simple(struct.name()) + dimensions;
            case Choice choice -> simple(choice.name()) + dimensions;
        };
    }
}
