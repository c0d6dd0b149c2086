package dev.arrowsmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a record or class whose instances are rows, with a column for each component or field. {@code Trade} gets the
 * generated class {@code TradeArrow}. A type with an {@link ArrowColumn} needs this annotation only for its
 * attributes.
 *
 * <p>A type that is sealed, or has {@link ArrowSubtypes}, gets a nullable column for each case, of which a row sets one.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface ArrowRecord {
    /** The name of this record's column as a case of a sealed interface. The default comes from its simple name. */
    String name() default "";

    /** How component names become column names, also in nested records that lack this annotation. */
    Naming naming() default Naming.AS_DECLARED;

    /** Adapters, as in {@link ArrowColumn#adapter()}, that convert every value of their types within this one. */
    Class<?>[] adapters() default {};

    /** The unit of the times, timestamps and durations within this type, where a component states none. */
    ArrowUnit unit() default ArrowUnit.NANOS;

    /** The schema's metadata, each entry as {@code key=value} and split at its first {@code =}. */
    String[] metadata() default {};

    /**
     * Whether an instance of a subclass is exported as this class, without the fields that it adds. By default such an
     * instance is refused.
     */
    boolean ignoreSubclassFields() default false;

    /**
     * Whether the type is never imported, so that its fields, and those within them, need not be restorable. The generated
     * class then has no import and no view, and its codec's imports throw {@link UnsupportedOperationException}.
     */
    boolean exportOnly() default false;

    /** A rule that turns a component's name into a column's name. */
    enum Naming {
        /** {@code tempMax} stays {@code tempMax}. */
        AS_DECLARED,
        /** {@code tempMax} becomes {@code temp_max}. */
        SNAKE_CASE
    }
}
