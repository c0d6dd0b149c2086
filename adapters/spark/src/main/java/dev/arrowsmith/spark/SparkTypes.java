package dev.arrowsmith.spark;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.DataType.Decimal;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.schema.Kind;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimeType;

/**
 * The table from the fields that codecs export to Spark's types.
 *
 * @param hasTimeType whether the session has {@code TIME} switched on
 */
record SparkTypes(boolean hasTimeType) {
    private static final int UNSIGNED_LONG_DIGITS = 20;

    StructType struct(Field field, String path) {
        List<StructField> members = field.fields().stream()
                .map(child -> DataTypes.createStructField(
                        child.name(), of(child, Failures.join(path, child.name())), child.nullable()))
                .toList();
        return DataTypes.createStructType(members);
    }

    private DataType of(Field encoded, String path) {
        Field field = encoded.decoded(path);
        return switch (field.type().family()) {
            case NULL -> DataTypes.NullType;
            case BOOLEAN, INTEGER, FLOAT -> number(requireNonNull(field.type().kind()));
            case DECIMAL -> decimal(field.type().decimal(), path);
            case TEXT -> DataTypes.StringType;
            // As text, which is how Spark's own uuid() gives them.
            case BINARY -> BytesVector.isUuid(field) ? DataTypes.StringType : DataTypes.BinaryType;
            case DATE -> DataTypes.DateType;
            case TIME -> time(field.type().clock().ticksPerSecond(), path);
            case TIMESTAMP ->
                field.type().clock().zone().isEmpty() ? DataTypes.TimestampNTZType : DataTypes.TimestampType;
            case DURATION -> DataTypes.createDayTimeIntervalType();
            case INTERVAL -> DataTypes.CalendarIntervalType;
            case STRUCT -> struct(field, path);
            case LIST -> {
                Field item = field.fields().getFirst();
                yield DataTypes.createArrayType(of(item, path + "[]"), item.nullable());
            }
            case MAP -> {
                StructField[] entry =
                        struct(field.fields().getFirst(), path + "[]").fields();
                yield DataTypes.createMapType(entry[0].dataType(), entry[1].dataType(), entry[1].nullable());
            }
            case UNION ->
                throw refusal(path, "Spark has no unions; remove the union kind, and it gets a struct of the cases");
            default -> throw refusal(path, "Spark has no type for " + FieldText.brief(field));
        };
    }

    /** An unsigned kind takes the next wider type. */
    private static DataType number(Kind kind) {
        return switch (kind) {
            case BOOL -> DataTypes.BooleanType;
            case INT8 -> DataTypes.ByteType;
            case INT16, UINT8 -> DataTypes.ShortType;
            case INT32, UINT16 -> DataTypes.IntegerType;
            case INT64, UINT32 -> DataTypes.LongType;
            case UINT64 -> new DecimalType(UNSIGNED_LONG_DIGITS, 0);
            case FLOAT16, FLOAT32 -> DataTypes.FloatType;
            case FLOAT64 -> DataTypes.DoubleType;
        };
    }

    private static DataType decimal(Decimal decimal, String path) {
        int scale = decimal.scale();
        // Spark wants a scale between 0 and the precision, so implied zeros become digits.
        int digits = scale < 0 ? decimal.precision() - scale : Math.max(decimal.precision(), scale);
        if (digits > DecimalType.MAX_PRECISION()) {
            throw refusal(path, "the decimal needs " + digits + " digits and Spark holds 38; lower its precision");
        }
        return new DecimalType(digits, Math.max(scale, 0));
    }

    private DataType time(long ticksPerSecond, String path) {
        if (!hasTimeType) {
            throw refusal(
                    path,
                    "Spark's TIME type is off; set " + SparkInternals.TIME_TYPE_SETTING
                            + " to true, or give the component an adapter");
        }
        return new TimeType((int) Math.log10((double) ticksPerSecond));
    }

    private static ArrowException refusal(String path, String problem) {
        return Failures.at(Code.TYPE, path, Failures.NO_ROW, problem);
    }
}
