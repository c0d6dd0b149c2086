package dev.arrowsmith.parquet.internal.write;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.Utf8;
import dev.arrowsmith.parquet.internal.array.ByteBudget;
import dev.arrowsmith.parquet.internal.array.ExactValues;
import dev.arrowsmith.parquet.internal.array.PickedRows;
import dev.arrowsmith.parquet.internal.array.PlainText;
import dev.hardwood.internal.writer.BinaryArrayColumnSource;
import dev.hardwood.internal.writer.BooleanArrayColumnSource;
import dev.hardwood.internal.writer.ColumnSource;
import dev.hardwood.internal.writer.DoubleArrayColumnSource;
import dev.hardwood.internal.writer.FloatArrayColumnSource;
import dev.hardwood.internal.writer.IntArrayColumnSource;
import dev.hardwood.internal.writer.LongArrayColumnSource;
import dev.hardwood.metadata.LogicalType;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Copies a leaf's rows into the heap arrays that Hardwood encodes, and refuses a value that they would change. */
final class LeafSources {
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final String USE_MICROS = "Give it unit = MICROS, which floors";

    private LeafSources() {}

    static ColumnSource of(PickedRows rows, Field stored, PhysicalForm form, ByteBudget budget) {
        int count = rows.count();
        return switch (form.type()) {
            case BOOLEAN -> {
                long[] bits = ExactValues.longs(rows);
                boolean[] values = new boolean[count];
                for (int i = 0; i < count; i++) {
                    values[i] = bits[i] != 0;
                }
                yield new BooleanArrayColumnSource(values);
            }
            case INT32 -> new IntArrayColumnSource(ints(rows, stored));
            case INT64 -> new LongArrayColumnSource(longs(rows, stored));
            case FLOAT -> new FloatArrayColumnSource(floats(rows));
            case DOUBLE -> new DoubleArrayColumnSource(doubles(rows));
            default -> new BinaryArrayColumnSource(strings(rows, form, budget));
        };
    }

    private static int[] ints(PickedRows rows, Field stored) {
        int[] values = new int[rows.count()];
        if (rows.type().family() != Family.INTEGER || !copied(rows, values, JAVA_INT_UNALIGNED)) {
            long[] longs = longs(rows, stored);
            for (int i = 0; i < values.length; i++) {
                values[i] = (int) longs[i];
            }
        }
        return values;
    }

    private static long[] longs(PickedRows rows, Field stored) {
        return switch (rows.type().family()) {
            case DECIMAL -> unscaled(rows);
            case DATE -> rows.type().width() == Long.BYTES ? days(rows) : ExactValues.longs(rows);
            case TIME -> timesOfDay(rows, Math.max(1000, rows.type().clock().ticksPerSecond()));
            case TIMESTAMP ->
                ExactValues.ticks(rows, Math.max(1000, stored.type().clock().ticksPerSecond()), USE_MICROS);
            case DURATION -> ExactValues.ticks(rows, stored.type().clock().ticksPerSecond(), USE_MICROS);
            default -> ExactValues.longs(rows);
        };
    }

    private static float[] floats(PickedRows rows) {
        float[] values = new float[rows.count()];
        if (!copied(rows, values, JAVA_FLOAT_UNALIGNED)) {
            long[] bits = ExactValues.longs(rows);
            boolean half = rows.type().width() == Short.BYTES;
            for (int i = 0; i < values.length; i++) {
                values[i] = half ? Float.float16ToFloat((short) bits[i]) : Float.intBitsToFloat((int) bits[i]);
            }
        }
        return values;
    }

    private static double[] doubles(PickedRows rows) {
        double[] values = new double[rows.count()];
        if (!copied(rows, values, JAVA_DOUBLE_UNALIGNED)) {
            long[] bits = ExactValues.longs(rows);
            Arrays.setAll(values, i -> Double.longBitsToDouble(bits[i]));
        }
        return values;
    }

    private static boolean copied(PickedRows rows, Object array, ValueLayout layout) {
        boolean inBulk = rows.isRange() && rows.count() > 0 && rows.type().width() == layout.byteSize();
        if (inBulk) {
            long start = (rows.node().offset() + rows.row(0)) * layout.byteSize();
            MemorySegment.copy(rows.node().buffers().values(), layout, start, array, 0, rows.count());
        }
        return inBulk;
    }

    /** Reads decimals of at most 18 digits. */
    private static long[] unscaled(PickedRows rows) {
        long limit = BigInteger.TEN.pow(rows.type().decimal().precision()).longValueExact();
        int words = rows.type().width() / Long.BYTES;
        long[] values = words > 1 ? new long[rows.count()] : ExactValues.longs(rows);
        MemorySegment stored = rows.node().buffers().values();
        for (int i = 0; i < values.length; i++) {
            long excess = 0;
            if (words > 1 && !rows.isNull(i)) {
                long first = (rows.node().offset() + rows.row(i)) * words;
                values[i] = stored.getAtIndex(JAVA_LONG_UNALIGNED, first);
                for (int word = 1; word < words; word++) {
                    excess |= stored.getAtIndex(JAVA_LONG_UNALIGNED, first + word) ^ (values[i] >> 63);
                }
            }
            if (excess != 0 || values[i] >= limit || values[i] <= -limit) {
                throw tooManyDigits(rows, i);
            }
        }
        return values;
    }

    private static long[] days(PickedRows rows) {
        long[] days = ExactValues.longs(rows);
        for (int i = 0; i < days.length; i++) {
            long millis = days[i];
            days[i] = (int) (millis / MILLIS_PER_DAY);
            if (days[i] * MILLIS_PER_DAY != millis) {
                throw rows.error(
                        Code.VALUE,
                        i,
                        "found " + Instant.ofEpochMilli(millis) + ", but a date in Parquet is 32 bits of whole days");
            }
        }
        return days;
    }

    private static long[] timesOfDay(PickedRows rows, long perSecond) {
        long[] ticks = ExactValues.ticks(rows, perSecond, "A time lies within one day");
        for (int i = 0; i < ticks.length; i++) {
            // DuckDB and PostgreSQL have 24:00 too.
            if (ticks[i] < 0 || ticks[i] > MILLIS_PER_DAY / 1000 * perSecond) {
                throw rows.error(Code.VALUE, i, "found a time that does not lie within one day");
            }
        }
        return ticks;
    }

    private static byte[][] strings(PickedRows rows, PhysicalForm form, ByteBudget budget) {
        if (rows.type().layout() != Layout.FIXED) {
            return variable(rows, budget);
        }
        budget.spend(rows.node(), (double) rows.count() * rows.type().width());
        IntFunction<byte[]> value = switch (form.annotation()) {
            case LogicalType.DecimalType _ -> bigEndian(rows, requireNonNull(form.length()));
            case LogicalType.IntervalType _ -> i -> interval(rows, i);
            case LogicalType.StringType _ -> spelled(rows);
            case null, default -> i -> rows.node().byteArray(rows.row(i));
        };
        byte[][] values = new byte[rows.count()][];
        Arrays.setAll(values, i -> rows.isNull(i) ? null : value.apply(i));
        return values;
    }

    private static byte[][] variable(PickedRows rows, ByteBudget budget) {
        ArrayNode node = rows.node();
        int count = rows.count();
        int[] offsets = rows.offsets(0, 2, budget);
        byte[] all = new byte[offsets[count]];
        if (rows.isRange() && rows.type().layout() == Layout.VARIABLE && all.length > 0) {
            MemorySegment.copy(node.buffers().data(), JAVA_BYTE, node.start(rows.row(0)), all, 0, all.length);
        } else {
            for (int i = 0; i < count; i++) {
                if (offsets[i + 1] > offsets[i]) {
                    MemorySegment.copy(
                            node.bytes(rows.row(i)), JAVA_BYTE, 0, all, offsets[i], offsets[i + 1] - offsets[i]);
                }
            }
        }
        String block = rows.type().family() == Family.TEXT ? Utf8.decode(all, 0, all.length) : null;
        boolean checksEach = rows.type().family() == Family.TEXT && (block == null || block.length() < all.length);
        byte[][] values = new byte[count][];
        for (int i = 0; i < count; i++) {
            values[i] = Arrays.copyOfRange(all, offsets[i], offsets[i + 1]);
            if (checksEach) {
                Utf8.decode(values[i], node, rows.row(i));
            }
        }
        return values;
    }

    private static IntFunction<byte[]> bigEndian(PickedRows rows, int length) {
        BigInteger limit = BigInteger.TEN.pow(rows.type().decimal().precision());
        return i -> {
            byte[] digits = ExactValues.reversed(rows.node().byteArray(rows.row(i)));
            if (new BigInteger(digits).abs().compareTo(limit) >= 0) {
                throw tooManyDigits(rows, i);
            }
            return Arrays.copyOfRange(digits, digits.length - length, digits.length);
        };
    }

    private static byte[] interval(PickedRows rows, int position) {
        ByteBuffer from = rows.node().bytes(rows.row(position)).asByteBuffer().order(LITTLE_ENDIAN);
        int width = from.remaining();
        int months = width == Long.BYTES ? 0 : from.getInt();
        int days = width == Integer.BYTES ? 0 : from.getInt();
        long nanos =
                width == Integer.BYTES ? 0 : width == Long.BYTES ? from.getInt() * NANOS_PER_MILLI : from.getLong();
        long millis = nanos / NANOS_PER_MILLI;
        if (months < 0 || days < 0 || millis >>> Integer.SIZE != 0 || millis * NANOS_PER_MILLI != nanos) {
            String problem =
                    ", but Parquet's interval has no negative part, and 32 bits of milliseconds. Use a record of its"
                            + " parts";
            throw rows.error(Code.VALUE, position, "found " + new ArrowInterval(months, days, nanos) + problem);
        }
        return ByteBuffer.allocate(3 * Integer.BYTES)
                .order(LITTLE_ENDIAN)
                .putInt(months)
                .putInt(days)
                .putInt((int) millis)
                .array();
    }

    /** Spells a UUID or a time of day. */
    private static IntFunction<byte[]> spelled(PickedRows rows) {
        if (rows.type().family() != Family.TIME) {
            return i -> PlainText.uuid(rows.node(), rows.row(i)).getBytes(UTF_8);
        }
        long[] nanos = timesOfDay(rows, 1000 * NANOS_PER_MILLI);
        return i -> (nanos[i] > LocalTime.MAX.toNanoOfDay()
                        ? "24:00:00"
                        : DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(nanos[i])))
                .getBytes(UTF_8);
    }

    private static ArrowException tooManyDigits(PickedRows rows, int position) {
        BigDecimal value = ExactValues.decimal(rows.node(), rows.row(position));
        return rows.error(
                Code.VALUE,
                position,
                "found " + value + ", but its precision is "
                        + rows.type().decimal().precision());
    }
}
