package dev.arrowsmith.spark;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.Field;
import java.util.Arrays;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.CalendarIntervalType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimeType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/** The table from Spark's types to the Arrow fields that hold them as they are. The codec converts from there. */
final class ArrowFields {
    private ArrowFields() {}

    static Field of(DataType sparkType, String path) {
        return switch (sparkType) {
            case NullType _ -> Field.of("n");
            case BooleanType _ -> Field.of("b");
            case ByteType _ -> Field.of("c");
            case ShortType _ -> Field.of("s");
            case IntegerType _ -> Field.of("i");
            case LongType _ -> Field.of("l");
            case FloatType _ -> Field.of("f");
            case DoubleType _ -> Field.of("g");
            case DecimalType decimal -> Field.of("d:" + decimal.precision() + "," + decimal.scale());
            case StringType _ -> Field.of("u");
            case BinaryType _ -> Field.of("z");
            case DateType _ -> Field.of("tdD");
            case TimeType _ -> Field.of("ttn");
            case TimestampType _ -> Field.of("tsu:UTC");
            case TimestampNTZType _ -> Field.of("tsu:");
            case DayTimeIntervalType _ -> Field.of("tDu");
            case YearMonthIntervalType _ -> Field.of("tiM");
            case CalendarIntervalType _ -> Field.of("tin");
            case StructType struct ->
                Field.of(
                        "+s",
                        Arrays.stream(struct.fields())
                                .map(member -> member(member.name(), member.dataType(), path))
                                .toList());
            case ArrayType list ->
                Field.of("+l", of(list.elementType(), path + "[]").named("item").withNullable(true));
            case MapType map -> {
                Field key = member("key", map.keyType(), path + "[]").withNullable(false);
                Field value = member("value", map.valueType(), path + "[]");
                yield Field.of("+m", Field.of("+s", key, value).named("entries"));
            }
            case UserDefinedType<?> defined -> of(defined.sqlType(), path);
            default ->
                throw Failures.at(
                        Code.TYPE,
                        path,
                        Failures.NO_ROW,
                        "Spark's " + sparkType.sql() + " cannot be read; cast it first");
        };
    }

    private static Field member(String name, DataType type, String parentPath) {
        return of(type, Failures.join(parentPath, name)).named(name).withNullable(true);
    }
}
