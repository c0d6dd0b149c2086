package dev.arrowsmith.types.random;

import dev.arrowsmith.types.random.Type.Choice;
import dev.arrowsmith.types.random.Type.Entries;
import dev.arrowsmith.types.random.Type.Maybe;
import dev.arrowsmith.types.random.Type.OrNull;
import dev.arrowsmith.types.random.Type.Sequence;
import dev.arrowsmith.types.random.Type.Struct;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Makes modelled values.
 *
 * @param faults the chance of each part to be null where it may not be, unfit, or of the wrong size
 */
record RandomValues(Random random, double faults) {
    List<Object> list(Type type, int count) {
        return Stream.generate(() -> value(type)).limit(count).toList();
    }

    Object value(Type type) {
        boolean faulty = random.nextDouble() < faults;
        if (faulty && random.nextInt(3) == 0) {
            return null;
        }
        return switch (type) {
            case Leaf leaf -> faulty ? Type.UNFIT : leaf.sample(random);
            case OrNull(Type value) -> random.nextInt(3) == 0 ? null : value(value);
            case Maybe(Type value) -> random.nextInt(3) == 0 ? null : value(value);
            case Sequence list ->
                list(list.element(), list.isFixed() && !faulty ? Sequence.FIXED_SIZE : random.nextInt(4));
            case Entries(Type value) -> list(value, random.nextInt(3));
            case Struct struct -> struct.components().stream().map(this::value).toList();
            case Choice choice -> {
                Object[] cases = new Object[choice.cases().size()];
                int chosen = random.nextInt(cases.length);
                cases[chosen] = value(choice.cases().get(chosen));
                yield Arrays.asList(cases);
            }
        };
    }
}
