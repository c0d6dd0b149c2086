package dev.arrowsmith.parquet.internal.filter;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.parquet.internal.array.ExactValues;
import dev.arrowsmith.parquet.internal.schema.StoredSchema;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Puts a column's values and a filter's in one exact order. A null key stands for NaN, which has no place in it.
 *
 * @param isStoredOrder whether a column's statistics bound its keys, which they do not for text that is parsed
 * @param <K> a place in the order
 */
record Scale<K extends Comparable<K>>(
        Literal.Sort sort, RowKey<K> ofRow, Function<Literal, @Nullable K> ofLiteral, boolean isStoredOrder) {
    private static final BigDecimal SECONDS_PER_DAY = BigDecimal.valueOf(86_400);
    private static final BigDecimal TINY = new BigDecimal("1e-30");
    private static final BigDecimal HUGE = new BigDecimal("1e30");
    private static final BigDecimal LEAST = BigDecimal.valueOf(Long.MIN_VALUE);
    private static final BigDecimal GREATEST = BigDecimal.valueOf(Long.MAX_VALUE);

    interface RowKey<K> {
        @Nullable
        K of(ArrayNode node, long row);
    }

    /** A 64-bit value, or a place just before or after it. */
    private record Point(long value, int side) implements Comparable<Point> {
        @Override
        public int compareTo(Point other) {
            return value != other.value ? Long.compare(value, other.value) : Integer.compare(side, other.side);
        }
    }

    /** Bytes in unsigned order, which for UTF-8 is that of the code points. */
    @SuppressWarnings("ArrayRecordComponent") // Only ordered.
    private record Unsigned(byte[] bytes) implements Comparable<Unsigned> {
        @Override
        public int compareTo(Unsigned other) {
            return Arrays.compareUnsigned(bytes, other.bytes);
        }
    }

    /** Returns null if a column of this type compares with nothing. */
    static @Nullable Scale<?> of(Field column, Literal.Sort wanted) {
        DataType type = column.type();
        return switch (type.family()) {
            case BOOLEAN ->
                whole(wanted == Literal.Sort.NUMBER ? wanted : Literal.Sort.BOOLEAN, UnaryOperator.identity());
            case INTEGER -> {
                Literal.Sort sort = wanted == Literal.Sort.BOOLEAN ? wanted : Literal.Sort.NUMBER;
                yield type.isUnsigned() && type.width() == Long.BYTES
                        ? new Scale<>(
                                sort,
                                (node, row) -> new Point(node.integer(row) ^ Long.MIN_VALUE, 0),
                                literal -> point(literal, LEAST::add),
                                true)
                        : whole(sort, UnaryOperator.identity());
            }
            case FLOAT ->
                new Scale<>(
                        Literal.Sort.NUMBER,
                        (node, row) -> floating(ExactValues.floating(node, row), 0),
                        literal ->
                                literal.number() == null ? null : floating(literal.floating(), literal.sideOfDouble()),
                        true);
            case DECIMAL -> new Scale<BigDecimal>(Literal.Sort.NUMBER, ExactValues::decimal, Literal::number, true);
            // Thirty digits tell a nanosecond from none on any date.
            case DATE -> whole(Literal.Sort.LOCAL, seconds -> seconds.divide(SECONDS_PER_DAY, 30, RoundingMode.FLOOR));
            case TIME -> ticks(Literal.Sort.TIME_OF_DAY, type);
            case DURATION -> ticks(Literal.Sort.DURATION, type);
            case TIMESTAMP -> {
                boolean either = column.metadata().containsKey(StoredSchema.ZONE_KEY) && wanted == Literal.Sort.INSTANT;
                yield ticks(either || !type.clock().zone().isEmpty() ? Literal.Sort.INSTANT : Literal.Sort.LOCAL, type);
            }
            case BINARY -> {
                boolean uuid = wanted == Literal.Sort.UUID
                        || (wanted == Literal.Sort.TEXT && column.extension().equals("arrow.uuid"));
                yield bytes(uuid ? Literal.Sort.UUID : Literal.Sort.BYTES);
            }
            case TEXT ->
                switch (wanted) {
                    case TEXT, BYTES -> bytes(wanted);
                    case UUID -> parsed(wanted, literal -> new Unsigned(literal.bytes()));
                    default -> Scale.<BigDecimal>parsed(wanted, Literal::number);
                };
            default -> null;
        };
    }

    private static Scale<Point> whole(Literal.Sort sort, UnaryOperator<BigDecimal> toUnits) {
        return new Scale<>(
                sort, (node, row) -> new Point(node.integer(row), 0), literal -> point(literal, toUnits), true);
    }

    private static Scale<Point> ticks(Literal.Sort sort, DataType type) {
        return whole(sort, BigDecimal.valueOf(type.clock().ticksPerSecond())::multiply);
    }

    private static Scale<Unsigned> bytes(Literal.Sort sort) {
        return new Scale<>(
                sort, (node, row) -> new Unsigned(node.byteArray(row)), literal -> new Unsigned(literal.bytes()), true);
    }

    private static <K extends Comparable<K>> Scale<K> parsed(Literal.Sort sort, Function<Literal, @Nullable K> key) {
        RowKey<K> ofRow = (node, row) -> {
            Literal value = Literal.parse(node.text(row), sort);
            if (value == null) {
                throw node.error(
                        Code.VALUE,
                        row,
                        "found " + Failures.quote(node.text(row)) + ", but the filter has " + sort.description);
            }
            return key.apply(value);
        };
        return new Scale<>(sort, ofRow, key, false);
    }

    private static @Nullable Point point(Literal literal, UnaryOperator<BigDecimal> toUnits) {
        BigDecimal number = literal.number();
        if (number == null) {
            return null;
        }
        // Arithmetic on an exponent of any size could take any time, and beyond these all compare alike.
        BigDecimal tame = number.abs().max(TINY).min(HUGE).multiply(BigDecimal.valueOf(number.signum()));
        BigDecimal units = toUnits.apply(tame);
        BigDecimal nearest = units.max(LEAST).min(GREATEST).setScale(0, RoundingMode.FLOOR);
        return new Point(nearest.longValue(), units.compareTo(nearest));
    }

    /** The two zeros are one, as they are to Java's operators. */
    private static @Nullable Point floating(double value, int side) {
        long bits = Double.doubleToRawLongBits(value + 0.0);
        return Double.isNaN(value) ? null : new Point(bits < 0 ? bits ^ Long.MAX_VALUE : bits, side);
    }
}
