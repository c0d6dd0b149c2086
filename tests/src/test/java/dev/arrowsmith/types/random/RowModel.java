package dev.arrowsmith.types.random;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.testing.RawValues;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What must come of a modelled row, worked out from the manual and with no code of the product. */
final class RowModel {
    /** Every fault that the row has. An error may name any of them. */
    final Set<Code> faults = EnumSet.noneOf(Code.class);

    /** The value that arrives if there is none. */
    final Object value;

    private final Type type;
    private final boolean exports;

    private RowModel(Type type, Object given, boolean exports) {
        this.type = type;
        this.exports = exports;
        this.value = required(type, given);
    }

    static RowModel ofExport(Type type, Object value) {
        return new RowModel(type, value, true);
    }

    static RowModel ofImport(Type type, Object value) {
        return new RowModel(type, value, false);
    }

    private Object required(Type part, Object given) {
        Object arrived = arrive(part, given);
        if (arrived == null && !(part instanceof Type.OrNull || part instanceof Type.Maybe)) {
            faults.add(Code.NULL);
        }
        return arrived;
    }

    private Object arrive(Type part, Object given) {
        if (given == null) {
            // Java has no null for a primitive, so it is given an unfit value instead.
            return exports && part instanceof Leaf leaf && leaf.javaClass().isPrimitive() ? unfit(leaf) : null;
        }
        return switch (part) {
            case Leaf leaf -> Type.UNFIT.equals(given) ? unfit(leaf) : given;
            case Type.OrNull(Type present) -> arrive(present, given);
            case Type.Maybe(Type present) -> arrive(present, given);
            case Type.Sequence list -> {
                if (list.isFixed() && ((List<?>) given).size() != Type.Sequence.FIXED_SIZE) {
                    faults.add(Code.SHAPE);
                }
                yield each(given, i -> list.element());
            }
            case Type.Entries(Type mapped) -> each(given, i -> mapped);
            case Type.Struct struct -> each(given, struct.components()::get);
            case Type.Choice choice -> {
                if (((List<?>) given).stream().anyMatch(Objects::nonNull)) {
                    yield each(given, i -> new Type.OrNull(choice.cases().get(i)));
                }
                // With no case, it is null in Java, and a struct with no child set in Arrow.
                if (!exports) {
                    faults.add(Code.VALUE);
                }
                yield null;
            }
        };
    }

    private List<Object> each(Object values, IntFunction<Type> types) {
        List<?> list = (List<?>) values;
        return IntStream.range(0, list.size())
                .mapToObj(i -> required(types.apply(i), list.get(i)))
                .toList();
    }

    private Object unfit(Leaf leaf) {
        if (exports ? leaf.exportRefusesSome() : leaf.importRefusesSome()) {
            faults.add(Code.VALUE);
        }
        return leaf.sample(new Random(0));
    }

    /** Returns what {@link RawValues} must read from the exported row. */
    String stored() {
        return stored(type, value);
    }

    private static String stored(Type part, Object value) {
        if (value == null) {
            return "null";
        }
        return switch (part) {
            case Leaf leaf ->
                leaf.kind() == Leaf.Kind.INSTANT ? Long.toString((long) value * 1_000_000_000) : value.toString();
            case Type.OrNull(Type present) -> stored(present, value);
            case Type.Maybe(Type present) -> stored(present, value);
            case Type.Sequence list -> join(value, "[", "]", (i, element) -> stored(list.element(), element));
            case Type.Entries(Type mapped) ->
                join(value, "[", "]", (i, entry) -> "{k" + i + ", " + stored(mapped, entry) + "}");
            case Type.Struct struct ->
                join(value, "{", "}", (i, member) -> stored(struct.components().get(i), member));
            case Type.Choice choice ->
                join(value, "{", "}", (i, each) -> stored(choice.cases().get(i), each));
        };
    }

    private static String join(Object values, String open, String close, BiFunction<Integer, Object, String> text) {
        List<?> list = (List<?>) values;
        return IntStream.range(0, list.size())
                .mapToObj(i -> text.apply(i, list.get(i)))
                .collect(Collectors.joining(", ", open, close));
    }
}
