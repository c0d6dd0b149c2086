package dev.arrowsmith.spark;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.internal.convert.Temporals;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Kind;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.types.CalendarInterval;

/** Shows the arrays of one partition as Spark's vectors, and converts what Spark stores in another width or unit. */
record Vectors(int partition) {
    private static final long NANOS_PER_MICRO = 1_000;

    /** Returns a struct's members, which have the types that {@link SparkTypes} gave them. */
    ColumnVector[] members(StructType type, ArrayNode struct) {
        ColumnVector[] members = new ColumnVector[type.size()];
        Arrays.setAll(members, i -> of(type.apply(i).dataType(), struct.child(i)));
        return members;
    }

    private ColumnVector of(DataType type, ArrayNode node) {
        return switch (type) {
            case StructType struct -> new StructVector(type, node, members(struct, node));
            case ArrayType list -> new ListVector(type, node, of(list.elementType(), node.child(0)));
            case MapType map -> {
                StructType entry = new StructType().add("key", map.keyType()).add("value", map.valueType());
                yield new ListVector(type, node, of(entry, node.child(0)));
            }
            case DecimalType _ -> new DecimalVector(type, node);
            default -> node.isEncoded() ? new BytesVector(type, node) : scalars(type, node);
        };
    }

    private ColumnVector scalars(DataType type, ArrayNode node) {
        return switch (node.type().family()) {
            case NULL -> new ArrowVector(type, node);
            case TEXT, BINARY -> new BytesVector(type, node);
            case INTERVAL -> new IntervalVector(type, node, row -> interval(node, row));
            case INTEGER ->
                node.type().isUnsigned()
                        ? new ConvertedVector(type, node, node::integer)
                        : new PrimitiveVector(type, node);
            case FLOAT ->
                node.type().kind() == Kind.FLOAT16
                        ? new ConvertedVector(type, node, row -> floatBits(node, row))
                        : new PrimitiveVector(type, node);
            case DATE ->
                node.type().width() == Long.BYTES
                        ? new ConvertedVector(type, node, row -> days(node, row))
                        : new PrimitiveVector(type, node);
            case TIME -> {
                TimeUnit unit = unit(node);
                yield new ConvertedVector(type, node, row -> unit.toNanos(node.integer(row)));
            }
            case TIMESTAMP, DURATION -> {
                TimeUnit unit = unit(node);
                yield unit == TimeUnit.MICROSECONDS
                        ? new PrimitiveVector(type, node)
                        : new ConvertedVector(type, node, row -> micros(node, row, unit));
            }
            default -> new PrimitiveVector(type, node);
        };
    }

    private static TimeUnit unit(ArrayNode node) {
        return switch ((int) node.type().clock().ticksPerSecond()) {
            case 1 -> TimeUnit.SECONDS;
            case 1_000 -> TimeUnit.MILLISECONDS;
            case 1_000_000 -> TimeUnit.MICROSECONDS;
            default -> TimeUnit.NANOSECONDS;
        };
    }

    private static long floatBits(ArrayNode halves, int row) {
        return Float.floatToRawIntBits(Float.float16ToFloat((short) halves.integer(row)));
    }

    private long days(ArrayNode node, int row) {
        long days = TimeUnit.MILLISECONDS.toDays(node.integer(row));
        if (days != (int) days) {
            throw refusal(node, row, LocalDate.ofEpochDay(days) + " is beyond the range of Spark's DATE");
        }
        return days;
    }

    private long micros(ArrayNode node, int row, TimeUnit unit) {
        long ticks = node.integer(row);
        if (unit == TimeUnit.NANOSECONDS) {
            return wholeMicros(ticks, node, row, "set unit = MICROS to floor it");
        }
        try {
            return Math.multiplyExact(ticks, unit.toMicros(1));
        } catch (ArithmeticException e) {
            String found = ticks + " " + unit.name().toLowerCase(Locale.ROOT);
            throw refusal(node, row, found + " is beyond Spark's 64 bits of microseconds");
        }
    }

    private CalendarInterval interval(ArrayNode node, int row) {
        ArrowInterval value = Temporals.interval(node, row);
        return new CalendarInterval(
                value.months(), value.days(), wholeMicros(value.nanos(), node, row, "round it first"));
    }

    private long wholeMicros(long nanos, ArrayNode node, int row, String fix) {
        if (nanos % NANOS_PER_MICRO != 0) {
            throw refusal(node, row, nanos + " ns is finer than Spark's microseconds; " + fix);
        }
        return nanos / NANOS_PER_MICRO;
    }

    private ArrowException refusal(ArrayNode node, int row, String problem) {
        return node.error(Code.VALUE, row, problem + " (in partition " + partition + ")");
    }
}
