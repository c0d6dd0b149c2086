package dev.arrowsmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.math.RoundingMode;

/**
 * Describes how a record's component or a class's field is stored. One is enough for the whole type to get a codec; the
 * others take their defaults.
 *
 * <p>On an array, list, set or {@code Optional}, the attributes that describe a value apply to the innermost element.
 * On a map they apply to the value. An attribute that is written where it does not apply is a compile error.
 *
 * <p>It may also stand on the accessor or getter, but on no other method.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.METHOD})
public @interface ArrowColumn {
    /** The column's name. The default is the component's name under {@link ArrowRecord#naming()}. */
    String name() default "";

    /** Other names that the column may have on import. */
    String[] aliases() default {};

    /** At most one kind for the value and one for the outermost list. */
    ArrowKind[] kind() default {};

    /** The unit of a time, timestamp or duration. Export floors to it. */
    ArrowUnit unit() default ArrowUnit.NANOS;

    /**
     * The zone of a timestamp: a tz-database name or {@code ±HH:MM}. An {@code Instant} has {@code UTC} by default. An
     * {@code OffsetDateTime} or {@code ZonedDateTime} is converted to it; without it, each row keeps its own offset or
     * zone, in a struct.
     */
    String timezone() default "";

    /** The digits of a decimal, from 1 to 76. The default is 38, or the most that {@link #kind()} holds. */
    int precision() default 38;

    /** The digits of a decimal that follow the point. A {@code BigDecimal} must state it. */
    int scale() default 0;

    /**
     * How a decimal with more digits than {@link #scale()} is rounded. A {@code float} takes {@code HALF_EVEN}, which
     * lets an import round a {@code double}, and an export round to {@code FLOAT16}. By default a value that would change
     * is refused.
     */
    RoundingMode rounding() default RoundingMode.UNNECESSARY;

    /**
     * The fixed sizes of the outer dimensions of an array or list, outermost first. One size gives a fixed-size list, or
     * fixed-size binary for {@code byte[]}. Several give an {@code arrow.fixed_shape_tensor}. A flat primitive
     * array may have several too, and holds that tensor in row-major order.
     */
    int[] shape() default {};

    /** Whether each distinct string is stored once. */
    boolean dictionary() default false;

    /** Whether the column may be missing on import, which reads as null. The component must admit that. */
    boolean optional() default false;

    /**
     * The value that each row gets when the column is missing on import. It is for a primitive, a box, a {@code String}
     * or an enum, and is checked at compile time. A null in a column that is present stays a null.
     */
    String ifMissing() default "";

    /** The constant that an enum gets on import for a name that it lacks. Without it, such a name is refused. */
    String ifUnknown() default "";

    /**
     * A class whose static {@code toArrow} and {@code fromArrow} convert to and from a supported type. It applies
     * to the first type, going inward through containers, that {@code toArrow} takes, and never receives null. The other
     * attributes then describe the supported type.
     */
    Class<?> adapter() default void.class;

    /**
     * Whether the columns of a nested type stand among its parent's, after the prefix {@link #name()} if there is one.
     * Export then refuses a null.
     */
    boolean flatten() default false;

    /** The field's metadata, each entry as {@code key=value} and split at its first {@code =}. */
    String[] metadata() default {};
}
