package dev.arrowsmith.internal.schema;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parsed format string.
 *
 * @param width the bytes of a fixed-width value or of an offset, or the size of a fixed-size list
 * @param detail what only some families have
 */
@GenerateTypeTable
public record DataType(
        Family family, Layout layout, int width, @Nullable Detail detail) {
    /** The parameters of a family. */
    public sealed interface Detail permits Kind, Decimal, Clock, Union {}

    /** The digits of a decimal. No format is {@code unsigned}, but an {@link Opaque} integer may be. */
    public record Decimal(int precision, int scale, boolean unsigned) implements Detail {}

    /** The unit of a time, duration or timestamp, and the last one's zone, which may be empty. */
    public record Clock(long ticksPerSecond, String zone) implements Detail {}

    /** The type id of each child of a union, and the child of each type id, or -1. */
    public record Union(List<Integer> typeIds, List<Integer> childOfTypeId) implements Detail {}

    /** Returns the line of the type table, or null if there is none for this type. */
    public @Nullable Kind kind() {
        return detail instanceof Kind kind ? kind : null;
    }

    public boolean isUnsigned() {
        return detail instanceof Kind kind && kind.numbers == Kind.Numbers.UNSIGNED;
    }

    public boolean isList() {
        return family == Family.LIST || family == Family.MAP;
    }

    public Decimal decimal() {
        return (Decimal) requireNonNull(detail);
    }

    public Clock clock() {
        return (Clock) requireNonNull(detail);
    }

    public Union union() {
        return (Union) requireNonNull(detail);
    }
}
