package dev.arrowsmith.processor.model;

import com.palantir.javapoet.ClassName;
import java.net.URI;
import java.util.Optional;
import java.util.stream.Stream;

/** How generated code turns a value into what is stored for it, and back. */
public sealed interface Conversion {
    /** A user's class with {@code toArrow} and {@code fromArrow}. */
    record Adapter(ClassName type, boolean isGeneric) implements Conversion {}

    /** An {@code @ArrowValue}, which is stored as the one column of its struct. */
    record Wrapper(Struct struct) implements Conversion {}

    /** A type of the JDK that is stored as another. A collection keeps its type arguments. */
    enum Jdk implements Conversion {
        CURRENCY("java.util.Currency", "java.lang.String"),
        URI("java.net.URI", "java.lang.String"),
        ZONE_ID("java.time.ZoneId", "java.lang.String"),
        LOCALE("java.util.Locale", "java.lang.String"),
        YEAR("java.time.Year", "int"),
        YEAR_MONTH("java.time.YearMonth", "java.time.LocalDate"),
        DATE("java.util.Date", "java.time.Instant"),
        SQL_TIMESTAMP("java.sql.Timestamp", "java.time.Instant"),
        SQL_DATE("java.sql.Date", "java.time.LocalDate"),
        COLLECTION("java.util.Collection", "java.util.List"),
        ARRAY_LIST("java.util.ArrayList", "java.util.List"),
        HASH_SET("java.util.HashSet", "java.util.Set"),
        LINKED_HASH_SET("java.util.LinkedHashSet", "java.util.Set"),
        SORTED_SET("java.util.SortedSet", "java.util.Set"),
        TREE_SET("java.util.TreeSet", "java.util.Set"),
        ENUM_SET("java.util.EnumSet", "java.util.Set"),
        HASH_MAP("java.util.HashMap", "java.util.Map"),
        LINKED_HASH_MAP("java.util.LinkedHashMap", "java.util.Map"),
        SORTED_MAP("java.util.SortedMap", "java.util.Map"),
        TREE_MAP("java.util.TreeMap", "java.util.Map"),
        ENUM_MAP("java.util.EnumMap", "java.util.Map");

        private final String className;
        private final String storedAs;

        Jdk(String className, String storedAs) {
            this.className = className;
            this.storedAs = storedAs;
        }

        /** Finds the conversion of a class, by its qualified name. */
        public static Optional<Jdk> of(String className) {
            return Stream.of(values())
                    .filter(type -> type.className.equals(className))
                    .findFirst();
        }

        /** Returns the qualified name of the class that is stored, or the keyword of a primitive. */
        public String storedAs() {
            return storedAs;
        }

        /** Returns whether it is a collection that takes whatever is stored for it, and any order. */
        public boolean isPlainCollection() {
            return this == ARRAY_LIST
                    || this == HASH_SET
                    || this == LINKED_HASH_SET
                    || this == HASH_MAP
                    || this == LINKED_HASH_MAP;
        }

        /** Returns whether export refuses some of its values. */
        public boolean mayRefuse() {
            return isSorted() || this == LOCALE || this == DATE || this == SQL_DATE;
        }

        /** Returns whether values that are not equal convert to values that are not. */
        public boolean isInjective() {
            return this == CURRENCY
                    || this == URI
                    || this == ZONE_ID
                    || this == LOCALE
                    || this == YEAR
                    || this == YEAR_MONTH;
        }

        /** Returns whether it keeps its elements or keys in their natural order. */
        public boolean isSorted() {
            return this == SORTED_SET || this == TREE_SET || this == SORTED_MAP || this == TREE_MAP;
        }
    }
}
