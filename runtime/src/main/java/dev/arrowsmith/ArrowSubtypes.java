package dev.arrowsmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lists the subclasses of a class or interface that cannot be sealed, such as an entity. It is then stored as a sealed
 * type is, with a column for each listed class, and one for the annotated class unless that is abstract. With
 * {@link ArrowRecord} it can also be the row.
 *
 * <p>Export refuses an instance of a subclass that is not listed, since import could not give it back.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface ArrowSubtypes {
    /** The subclasses, at any depth. They need no annotation. One that is sealed or has this one adds its own cases. */
    Class<?>[] value();
}
