package dev.arrowsmith.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the values of a Java type are stored: a tree with a level for each part of the type. */
public sealed interface Mapping
        permits Composite,
                Mapping.Scalar,
                Mapping.Enumeration,
                Mapping.OrNull,
                Mapping.Maybe,
                Mapping.Sequence,
                Mapping.Tensor,
                Mapping.Entries,
                Mapping.Adapted {
    /** Returns the number of levels in its Arrow schema. A dictionary's values are a level. */
    int depth();

    /** Returns whether its field admits nulls. */
    default boolean nullable() {
        return this instanceof OrNull
                || this instanceof Maybe
                || (this instanceof Scalar scalar && scalar.type() == ScalarType.VOID);
    }

    /** Returns this mapping without the {@link OrNull} around it. */
    default Mapping nonNull() {
        return this instanceof OrNull orNull ? orNull.value() : this;
    }

    /** Returns the mapping of what is stored in the end, after any conversions. */
    default Mapping unadapted() {
        return this instanceof Adapted adapted ? adapted.stored().mapping().unadapted() : this;
    }

    /** A type with no parts of the user's. It has a format and a rounding only where it leaves a choice of them. */
    record Scalar(
            ScalarType type,
            @Nullable String format,
            @Nullable RoundingMode rounding) implements Mapping {
        /** Describes a type that never rounds. */
        public Scalar(ScalarType type, @Nullable String format) {
            this(type, format, null);
        }

        @Override
        public int depth() {
            boolean zoned = type == ScalarType.TIME_WITH_OFFSET || type == ScalarType.TIME_WITH_ZONE;
            return zoned || type == ScalarType.DICTIONARY_STRING || "+s".equals(format) ? 2 : 1;
        }

        /** Returns whether its field is of an extension type. */
        public boolean isExtension() {
            return type == ScalarType.TIME_WITH_OFFSET || (type == ScalarType.UUID && !"u".equals(format));
        }
    }

    /** An enum, stored by name. Import gives the constant {@code ifUnknown}, if there is one, for a name that it lacks. */
    record Enumeration(
            ClassName type, boolean dictionary, @Nullable String ifUnknown) implements Mapping {
        @Override
        public int depth() {
            return dictionary ? 2 : 1;
        }
    }

    /** A reference that may be null. */
    record OrNull(Mapping value) implements Mapping {
        @Override
        public int depth() {
            return value.depth();
        }
    }

    /** An {@code Optional}, or the one of its kin that {@code type} names. */
    record Maybe(ClassName type, Mapping value) implements Mapping {
        @Override
        public int depth() {
            return value.depth();
        }
    }

    /** An array, a {@code List} or a {@code Set}. A flat array that holds a tensor has its {@code tensorShape}. */
    record Sequence(TypeName type, String format, Mapping element, List<Integer> tensorShape) implements Mapping {
        /** Describes a plain list. */
        public Sequence(TypeName type, String format, Mapping element) {
            this(type, format, element, List.of());
        }

        @Override
        public int depth() {
            return 1 + element.depth();
        }
    }

    /** The outer {@code rank} levels of nested sequences, flattened into one. */
    record Tensor(int rank, Sequence lists) implements Mapping {
        @Override
        public int depth() {
            return lists.depth() - rank + 1;
        }
    }

    /** A {@code Map}. */
    record Entries(Mapping key, Mapping value) implements Mapping {
        @Override
        public int depth() {
            return 2 + Math.max(key.depth(), value.depth());
        }
    }

    /** A {@code type} that a {@code conversion} turns into what is {@code stored}. */
    record Adapted(TypeName type, Conversion conversion, Column stored) implements Mapping {
        @Override
        public int depth() {
            return stored.mapping().depth();
        }
    }

    /**
     * A sealed type, or one that lists its subtypes, with a column for each case.
     *
     * @param isOpen whether a value may be a proxy, or of a class that is no case
     * @param subclassesFirst the positions of the cases, each before those of its superclasses
     */
    record Sealed(
            TypeName type,
            String format,
            List<Column> columns,
            List<String> metadata,
            boolean isOpen,
            List<Integer> subclassesFirst)
            implements Composite {}
}
