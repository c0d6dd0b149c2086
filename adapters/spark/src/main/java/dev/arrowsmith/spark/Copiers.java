package dev.arrowsmith.spark;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.column.BoolBuilder;
import dev.arrowsmith.column.BytesBuilder;
import dev.arrowsmith.column.ColumnBuilder;
import dev.arrowsmith.column.DecimalBuilder;
import dev.arrowsmith.column.DoubleBuilder;
import dev.arrowsmith.column.ListBuilder;
import dev.arrowsmith.column.LongBuilder;
import dev.arrowsmith.column.StructBuilder;
import dev.arrowsmith.column.TextBuilder;
import dev.arrowsmith.column.TimeBuilder;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.unsafe.types.CalendarInterval;

/** Joins Spark's getters to the runtime's builders, for the fields that {@link ArrowFields} gives. */
final class Copiers {
    private Copiers() {}

    /** Copies the value at an index to a row of one column. */
    @FunctionalInterface
    interface Copier {
        void copy(SpecializedGetters from, int index, int row);
    }

    /** Returns a copier for each member of a struct. */
    static Copier[] members(StructBuilder struct) {
        Copier[] members = new Copier[struct.field().children().size()];
        Arrays.setAll(members, k -> of(struct.column(k)));
        return members;
    }

    static void copyMembers(Copier[] members, InternalRow from, int row) {
        for (int k = 0; k < members.length; k++) {
            members[k].copy(from, k, row);
        }
    }

    private static Copier of(ColumnBuilder column) {
        Copier present = present(((Field) column.field()).type(), column);
        return (from, index, row) -> {
            if (from.isNullAt(index)) {
                column.setNull(row);
            } else {
                present.copy(from, index, row);
            }
        };
    }

    private static Copier present(DataType type, ColumnBuilder column) {
        return switch (column) {
            case BoolBuilder to -> (from, i, row) -> to.set(row, from.getBoolean(i));
            case LongBuilder to -> integer(type, to);
            case DoubleBuilder to
            when type.width() == Float.BYTES -> (from, i, row) -> to.setFloat(row, from.getFloat(i));
            case DoubleBuilder to -> (from, i, row) -> to.set(row, from.getDouble(i));
            case DecimalBuilder to ->
                (from, i, row) -> to.set(
                        row,
                        from.getDecimal(
                                        i,
                                        type.decimal().precision(),
                                        type.decimal().scale())
                                .toJavaBigDecimal());
            case TimeBuilder to
            when type.width() == Integer.BYTES -> (from, i, row) -> to.setTicks(row, from.getInt(i));
            case TimeBuilder to -> (from, i, row) -> to.setTicks(row, from.getLong(i));
            case TextBuilder to ->
                (from, i, row) -> to.set(row, from.getUTF8String(i).getBytes());
            case BytesBuilder to -> (from, i, row) -> to.set(row, from.getBinary(i));
            case ListBuilder to -> type.family() == Family.MAP ? map(to) : list(to);
            case StructBuilder to -> struct(to);
            default ->
                type.family() == Family.INTERVAL
                        ? interval(type, column)
                        : (from, i, row) -> {
                            throw new IllegalStateException("Spark gave a value of type VOID that is not null");
                        };
        };
    }

    private static Copier integer(DataType type, LongBuilder to) {
        return switch (type.width()) {
            case Byte.BYTES -> (from, i, row) -> to.set(row, from.getByte(i));
            case Short.BYTES -> (from, i, row) -> to.set(row, from.getShort(i));
            case Integer.BYTES -> (from, i, row) -> to.set(row, from.getInt(i));
            default -> (from, i, row) -> to.set(row, from.getLong(i));
        };
    }

    private static Copier interval(DataType type, ColumnBuilder to) {
        if (type.width() == Integer.BYTES) {
            return (from, i, row) -> to.set(row, new ArrowInterval(from.getInt(i), 0, 0));
        }
        return (from, i, row) -> {
            CalendarInterval interval = from.getInterval(i);
            long nanos = TimeUnit.MICROSECONDS.toNanos(interval.microseconds);
            if (TimeUnit.NANOSECONDS.toMicros(nanos) != interval.microseconds) {
                throw to.error(Code.VALUE, row, interval + " is beyond 64 bits of nanoseconds");
            }
            to.set(row, new ArrowInterval(interval.months, interval.days, nanos));
        };
    }

    private static Copier struct(StructBuilder to) {
        Copier[] members = members(to);
        return (from, index, row) -> {
            to.setPresent(row);
            copyMembers(members, from.getStruct(index, members.length), row);
        };
    }

    private static Copier list(ListBuilder to) {
        Copier items = of(to.elements());
        return (from, index, row) -> {
            ArrayData array = from.getArray(index);
            to.start(row, array.numElements());
            for (int i = 0; i < array.numElements(); i++) {
                items.copy(array, i, to.next());
            }
        };
    }

    private static Copier map(ListBuilder to) {
        Copier[] keyAndValue = members(to.elements().asStruct());
        return (from, index, row) -> {
            MapData map = from.getMap(index);
            to.start(row, map.numElements());
            for (int i = 0; i < map.numElements(); i++) {
                int entry = to.next();
                keyAndValue[0].copy(map.keyArray(), i, entry);
                keyAndValue[1].copy(map.valueArray(), i, entry);
            }
        };
    }
}
