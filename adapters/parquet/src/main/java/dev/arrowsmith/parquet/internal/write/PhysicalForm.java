package dev.arrowsmith.parquet.internal.write;

import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Field;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * How Parquet stores an Arrow type that has no children.
 *
 * @param length the bytes of a value, if they are fixed
 */
record PhysicalForm(
        PhysicalType type,
        @Nullable Integer length,
        @Nullable LogicalType annotation) {
    private static final int INT32_DIGITS = 9;
    private static final int INT64_DIGITS = 18;
    private static final int INTERVAL_BYTES = 12;

    static PhysicalForm of(Field field) {
        DataType type = requireNonNullElse(field.dictionary(), field).type();
        if (field.format().startsWith("w:")) {
            boolean uuid = type.width() == 16 && field.extension().equals("arrow.uuid");
            return fixed(type.width(), uuid ? LogicalType.uuid() : null);
        }
        return switch (type.family()) {
            case NULL -> plain(PhysicalType.INT32, LogicalType.nullType());
            case BOOLEAN -> plain(PhysicalType.BOOLEAN, null);
            case INTEGER -> integer(type);
            case FLOAT ->
                type.width() == Short.BYTES
                        ? fixed(Short.BYTES, LogicalType.float16())
                        : plain(type.width() == Float.BYTES ? PhysicalType.FLOAT : PhysicalType.DOUBLE, null);
            case DECIMAL -> decimal(type.decimal());
            case TEXT ->
                plain(
                        PhysicalType.BYTE_ARRAY,
                        field.extension().equals("arrow.json") ? LogicalType.json() : LogicalType.string());
            case BINARY -> plain(PhysicalType.BYTE_ARRAY, null);
            case DATE -> plain(PhysicalType.INT32, LogicalType.date());
            case TIME ->
                plain(
                        type.width() == Integer.BYTES ? PhysicalType.INT32 : PhysicalType.INT64,
                        LogicalType.time(false, unit(type)));
            case TIMESTAMP ->
                plain(
                        PhysicalType.INT64,
                        LogicalType.timestamp(!type.clock().zone().isEmpty(), unit(type)));
            case DURATION -> plain(PhysicalType.INT64, null);
            case INTERVAL -> fixed(INTERVAL_BYTES, LogicalType.interval());
            case LIST, MAP, STRUCT, UNION, RUN_END -> throw new IllegalArgumentException(field + " has children");
        };
    }

    private static PhysicalForm plain(PhysicalType type, @Nullable LogicalType annotation) {
        return new PhysicalForm(type, null, annotation);
    }

    private static PhysicalForm fixed(int length, @Nullable LogicalType annotation) {
        return new PhysicalForm(PhysicalType.FIXED_LEN_BYTE_ARRAY, length, annotation);
    }

    private static PhysicalForm integer(DataType type) {
        boolean implied = !type.isUnsigned() && type.width() >= Integer.BYTES;
        return plain(
                type.width() == Long.BYTES ? PhysicalType.INT64 : PhysicalType.INT32,
                implied ? null : LogicalType.intType(Byte.SIZE * type.width(), !type.isUnsigned()));
    }

    private static PhysicalForm decimal(DataType.Decimal digits) {
        int precision = digits.precision();
        LogicalType annotation = LogicalType.decimal(precision, digits.scale());
        return precision > INT64_DIGITS
                ? fixed(BigInteger.TEN.pow(precision).bitLength() / Byte.SIZE + 1, annotation)
                : plain(precision > INT32_DIGITS ? PhysicalType.INT64 : PhysicalType.INT32, annotation);
    }

    /** Parquet has no seconds. */
    private static LogicalType.TimeUnit unit(DataType type) {
        return switch ((int) type.clock().ticksPerSecond()) {
            case 1_000_000_000 -> LogicalType.TimeUnit.NANOS;
            case 1_000_000 -> LogicalType.TimeUnit.MICROS;
            default -> LogicalType.TimeUnit.MILLIS;
        };
    }
}
