package dev.arrowsmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Leaves a component or field out of the columns. Import gives it zero or null, or leaves what the constructor set. */
@Documented
@Retention(RetentionPolicy.RUNTIME) // An export asks it of the fields of a subclass that the compiler never saw.
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.METHOD})
public @interface ArrowIgnore {}
