package dev.arrowsmith.parquet.internal.schema;

import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.Metadata;
import dev.arrowsmith.parquet.internal.format.Footer;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.schema.ColumnSchema;
import org.jspecify.annotations.Nullable;

/** The Arrow type of a column of values. What its writer declared counts only where the stored type agrees. */
final class LeafTypes {
    static final int MAX_DIGITS = 76;

    private static final int DECIMAL128_DIGITS = 38;

    private LeafTypes() {}

    /** Returns a field with no name or flags. */
    static Field of(ColumnSchema stored, @Nullable Field declared, Footer footer, SparkFile spark) {
        if (stored.type() == PhysicalType.INT96) {
            return int96(declared, footer, spark);
        }
        Field natural = natural(stored);
        Field values = declared == null || declared.dictionary() == null ? declared : declared.dictionary();
        String format = values == null || values.format().startsWith("_") ? null : restored(natural, values);
        if (declared == null || format == null) {
            return natural;
        }
        Field field = Field.of(format);
        // As in pyarrow, only byte strings are encoded again. The dictionary's order is not kept.
        if (declared.dictionary() != null && natural.type().layout() == Layout.VARIABLE) {
            field = Field.encoded(declared.format(), field);
        }
        return field.withMetadata(declared.rawMetadata());
    }

    private static Field natural(ColumnSchema stored) {
        String physical = switch (stored.type()) {
            case BOOLEAN -> "b";
            case INT32 -> "i";
            case INT64, INT96 -> "l";
            case FLOAT -> "f";
            case DOUBLE -> "g";
            case BYTE_ARRAY -> "z";
            case FIXED_LEN_BYTE_ARRAY -> "w:" + stored.typeLength();
        };
        return switch (stored.logicalType()) {
            case LogicalType.StringType _ -> Field.of("u");
            case LogicalType.EnumType _ -> Field.of("u");
            case LogicalType.JsonType _ -> Field.of("u").withMetadata(Metadata.extension("arrow.json", ""));
            case LogicalType.UuidType _ -> Field.of("w:16").withMetadata(Metadata.extension("arrow.uuid", ""));
            case LogicalType.NullType _ -> Field.of("n");
            case LogicalType.DateType _ -> Field.of("tdD");
            case LogicalType.Float16Type _ -> Field.of("e");
            case LogicalType.IntervalType _ -> Field.of("tin");
            case LogicalType.IntType integer -> Field.of(integer(integer.bitWidth() / Byte.SIZE, integer.isSigned()));
            case LogicalType.TimeType time -> Field.of("tt" + unit(time.unit()));
            case LogicalType.TimestampType time
            when stored.type() == PhysicalType.INT64 ->
                Field.of("ts" + unit(time.unit()) + (time.isAdjustedToUTC() ? ":UTC" : ":"));
            case LogicalType.DecimalType decimal
            when decimal.precision() <= MAX_DIGITS -> Field.of(decimal(decimal.precision(), decimal.scale()));
            case null, default -> Field.of(physical);
        };
    }

    static String integer(int bytes, boolean signed) {
        return String.valueOf((signed ? "csil" : "CSIL").charAt(Integer.numberOfTrailingZeros(bytes)));
    }

    static String decimal(int precision, int scale) {
        return "d:" + precision + "," + scale + (precision > DECIMAL128_DIGITS ? ",256" : "");
    }

    private static char unit(LogicalType.TimeUnit unit) {
        return switch (unit) {
            case MILLIS -> 'm';
            case MICROS -> 'u';
            case NANOS -> 'n';
        };
    }

    /** Returns the format to read in, or null if the declaration is about other values than those stored. */
    private static @Nullable String restored(Field natural, Field declared) {
        DataType stored = natural.type();
        DataType type = declared.type();
        if (natural.format().equals(declared.format())
                || (natural.format().equals("l") && type.family() == Family.DURATION)
                || (natural.format().equals("i") && declared.format().equals("tiM"))) {
            return declared.format();
        }
        if (type.family() != stored.family()) {
            return null;
        }
        return switch (stored.family()) {
            case TEXT, BINARY ->
                stored.layout() == Layout.VARIABLE && type.layout() != Layout.FIXED ? declared.format() : null;
            case DECIMAL -> type.decimal().equals(stored.decimal()) ? declared.format() : null;
            case TIMESTAMP ->
                stored.clock().zone().isEmpty() || type.clock().zone().isEmpty()
                        ? natural.format()
                        : natural.format().substring(0, "tsn:".length())
                                + type.clock().zone();
            case DATE, TIME, INTERVAL -> natural.format();
            default -> null;
        };
    }

    /**
     * INT96 has no zone, so it reads as a local time. All writers but Impala mean UTC by it, and the metadata lets an
     * import take it so. Its range is wider than that of any one unit, so the unit is the writer's where that is known.
     */
    private static Field int96(@Nullable Field declared, Footer footer, SparkFile spark) {
        DataType.Clock clock = declared != null && declared.format().startsWith("ts")
                ? declared.type().clock()
                : null;
        boolean micros = clock == null ? spark.byAnyVersion() : clock.ticksPerSecond() <= 1_000_000;
        boolean utc =
                clock == null ? !footer.isCreatedBy("impala") : !clock.zone().isEmpty();
        return Field.of(micros ? "tsu:" : "tsn:")
                .withMetadata(utc ? Metadata.NONE.with(StoredSchema.ZONE_KEY, "UTC") : Metadata.NONE);
    }
}
