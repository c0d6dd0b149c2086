package dev.arrowsmith.internal.record;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;
import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRow;
import dev.arrowsmith.column.RootBuilder;
import dev.arrowsmith.column.RootReader;
import dev.arrowsmith.column.ValueReader;
import dev.arrowsmith.internal.convert.Match;
import dev.arrowsmith.internal.convert.ScalarRules;
import dev.arrowsmith.internal.convert.Temporals;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.row.RowHeader;
import dev.arrowsmith.internal.row.ValueRow;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Primitive;
import dev.arrowsmith.spi.Column;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Converts single values by storing them in a column of one row, so that the rules are those of every other row. */
public final class RowConversion {
    /** An error names no row whose number is negative. */
    private static final long UNNUMBERED = Failures.NO_ROW - 1;

    private RowConversion() {}

    public static ArrowRow row(Field schema, @Nullable Object[] given) {
        if (given.length != schema.fields().size()) {
            throw new ArrowException(
                    Code.SHAPE,
                    "There are " + given.length + " values for "
                            + schema.fields().size() + " columns");
        }
        @Nullable Object[] values = Arrays.copyOf(given, given.length, Object[].class);
        for (int k = 0; k < values.length; k++) {
            Field field = schema.fields().get(k);
            Object value = values[k];
            if (value == null && !field.nullable()) {
                requireAdmitsNull(field);
            } else if (value != null && !isNatural(field.decoded(""), value)) {
                values[k] = convert(field, value, Object.class);
            }
        }
        return new ValueRow(new RowHeader(schema), values);
    }

    private static void requireAdmitsNull(Field field) {
        try (RootBuilder builder = new RootBuilder(Column.inferredFrom(field), null)) {
            builder.countFrom(UNNUMBERED);
            builder.column().setNull(builder.next());
        }
    }

    /** Returns whether a value is immutable, and what an import would give. */
    private static boolean isNatural(Field field, Object value) {
        return value.getClass() == ScalarRules.naturalType(field)
                && !(value instanceof byte[])
                && !(value instanceof BigDecimal decimal
                        && decimal.scale() != field.type().decimal().scale())
                && !isFinerThan(field, value);
    }

    /** Returns whether a time may have digits that its column drops. */
    private static boolean isFinerThan(Field field, Object value) {
        long nanos = switch (value) {
            case Duration span -> span.get(ChronoUnit.NANOS);
            case Temporal time when time.isSupported(NANO_OF_SECOND) -> time.get(NANO_OF_SECOND);
            default -> 0;
        };
        if (nanos == 0) {
            return false;
        }
        Field clock =
                value instanceof OffsetDateTime ? field.fields().getFirst().decoded("") : field;
        return nanos * clock.type().clock().ticksPerSecond() % Temporals.NANOS_PER_SECOND != 0;
    }

    @SuppressWarnings("unchecked") // Class.cast would refuse the box of a primitive type.
    public static <T> @Nullable T get(ValueRow row, String name, Class<T> type) {
        int index = row.header().positionOf(name);
        Field field = row.field().fields().get(index);
        Object value = row.get(index);
        if (value == null && type.isPrimitive()) {
            throw Failures.at(Code.NULL, field.name(), "found null, but a Java primitive cannot be null. Use its box");
        }
        boolean asItIs = value == null
                || type.isInstance(value)
                || (type.isPrimitive() && Primitive.of(type) == Primitive.of(value.getClass()));
        return asItIs ? (T) value : convert(field, requireNonNull(value), type);
    }

    private static <T> T convert(Field field, Object value, Class<T> type) {
        try (RootBuilder builder = new RootBuilder(Column.inferredFrom(field), null)) {
            builder.countFrom(UNNUMBERED);
            builder.column().set(builder.next(), value);
            try (ImportedArray stored = builder.finish((array, buffers) -> ImportedArray.of(field, array, buffers))) {
                RootReader reader = RootReader.ofColumn(Match.of(field, field.name()));
                ValueReader<T> values = reader.column().as(type);
                reader.load(stored.open(Memory.ALL, field, UNNUMBERED), 0, 1);
                return values.get(0);
            }
        }
    }
}
