package dev.arrowsmith.types.random;

import java.util.List;

/**
 * The Java type of a component of a random record.
 *
 * <p>Its values are modelled apart from both Java and Arrow: a leaf's as a {@code Long}, {@code Double},
 * {@code Boolean} or {@code String}, a record's or a sequence's as a list, and an absent one as null. A map is the list
 * of its values, and a choice has one for each case, all null but one.
 */
sealed interface Type permits Leaf, Type.OrNull, Type.Maybe, Type.Sequence, Type.Entries, Type.Struct, Type.Choice {
    /** Stands for a leaf's value that the other side cannot hold. */
    Object UNFIT = new Object();

    record OrNull(Type value) implements Type {}

    /** An {@code Optional}, or its kin for a primitive. */
    record Maybe(Type value) implements Type {}

    record Sequence(boolean isArray, String format, Type element) implements Type {
        static final int FIXED_SIZE = 2;

        boolean isFixed() {
            return format.startsWith("+w");
        }
    }

    /** A map whose keys are {@code k0}, {@code k1} and so on. */
    record Entries(Type value) implements Type {}

    /** A record whose components are {@code c0}, {@code c1} and so on. */
    record Struct(String name, List<Type> components) implements Type {}

    record Choice(String name, List<Struct> cases) implements Type {}
}
