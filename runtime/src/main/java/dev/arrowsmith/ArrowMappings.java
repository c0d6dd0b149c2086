package dev.arrowsmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Maps types that cannot be annotated, and sets defaults for a package's types and those within them. An
 * {@link ArrowRecord} or {@link ArrowColumn} wins over these defaults.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PACKAGE)
public @interface ArrowMappings {
    /** Records and classes that may be components. Each gets its generated class in this package. */
    Class<?>[] types() default {};

    /** Adapters, as in {@link ArrowColumn#adapter()}, that convert every value of the types which they take. */
    Class<?>[] adapters() default {};

    /** How the names of components and fields become column names. */
    ArrowRecord.Naming naming() default ArrowRecord.Naming.AS_DECLARED;

    /** The unit of times, timestamps and durations. */
    ArrowUnit unit() default ArrowUnit.NANOS;
}
