package dev.arrowsmith.spark;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.write.BytesColumn;
import dev.arrowsmith.internal.write.DecimalColumn;
import dev.arrowsmith.internal.write.ListColumn;
import dev.arrowsmith.internal.write.NumberColumn;
import dev.arrowsmith.internal.write.OutputColumn;
import dev.arrowsmith.internal.write.StructColumn;
import dev.arrowsmith.internal.write.TimeColumn;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.unsafe.types.CalendarInterval;

/** Joins Spark's getters to the runtime's columns, for the fields that {@link ArrowFields} gives. */
final class Copiers {
    /** About what a value takes in its column, besides its text or bytes. */
    private static final int BYTES_PER_VALUE = 8;

    private long copiedBytes;

    /** Copies the value at an index to a row of one column. */
    @FunctionalInterface
    interface Copier {
        void copy(SpecializedGetters from, int index, long row);
    }

    /** Returns roughly how much these copiers have written. */
    long copiedBytes() {
        return copiedBytes;
    }

    /** Returns a copier for each member of a struct. */
    Copier[] members(Field struct, OutputColumn column) {
        Copier[] members = new Copier[struct.fields().size()];
        Arrays.setAll(
                members,
                i -> of(
                        struct.fields().get(i),
                        ((StructColumn) column).members().get(i)));
        return members;
    }

    static void copyMembers(Copier[] members, InternalRow from, long row) {
        for (int i = 0; i < members.length; i++) {
            members[i].copy(from, i, row);
        }
    }

    private Copier of(Field field, OutputColumn column) {
        Copier present = present(field, column);
        return (from, index, row) -> {
            copiedBytes += BYTES_PER_VALUE;
            if (from.isNullAt(index)) {
                column.setNull(row);
            } else {
                present.copy(from, index, row);
            }
        };
    }

    private Copier present(Field field, OutputColumn column) {
        DataType type = field.type();
        return switch (column) {
            case NumberColumn numbers -> number(type, numbers);
            case DecimalColumn decimals -> decimal(type.decimal(), decimals);
            case TimeColumn times -> time(type, times);
            case BytesColumn bytes ->
                (from, i, row) -> {
                    byte[] value =
                            type.family() == Family.TEXT ? from.getUTF8String(i).getBytes() : from.getBinary(i);
                    copiedBytes += value.length;
                    bytes.setBytes(row, value);
                };
            case ListColumn maps
            when type.family() == Family.MAP -> map(field.fields().getFirst(), maps);
            case ListColumn lists -> list(field.fields().getFirst(), lists);
            case StructColumn struct -> {
                Copier[] members = members(field, struct);
                yield (from, i, row) -> copyMembers(members, from.getStruct(i, members.length), row);
            }
            default ->
                (from, i, row) -> {
                    throw new IllegalStateException("Spark gave a value of type VOID that is not null");
                };
        };
    }

    private static Copier number(DataType type, NumberColumn to) {
        return switch (requireNonNull(type.kind())) {
            case BOOL -> (from, i, row) -> to.setBoolean(row, from.getBoolean(i));
            case INT8 -> (from, i, row) -> to.setBits(row, from.getByte(i));
            case INT16 -> (from, i, row) -> to.setBits(row, from.getShort(i));
            case INT32 -> (from, i, row) -> to.setBits(row, from.getInt(i));
            case INT64 -> (from, i, row) -> to.setBits(row, from.getLong(i));
            case FLOAT32 -> (from, i, row) -> to.setFloat(row, from.getFloat(i));
            case FLOAT64 -> (from, i, row) -> to.setDouble(row, from.getDouble(i));
            default -> throw new IllegalArgumentException("Spark has no " + type.kind());
        };
    }

    private static Copier decimal(DataType.Decimal digits, DecimalColumn to) {
        return (from, i, row) -> to.set(
                row, from.getDecimal(i, digits.precision(), digits.scale()).toJavaBigDecimal());
    }

    private static Copier time(DataType type, TimeColumn to) {
        return switch (type.width()) {
            case Integer.BYTES -> (from, i, row) -> to.setTicks(row, from.getInt(i));
            case Long.BYTES -> (from, i, row) -> to.setTicks(row, from.getLong(i));
            default -> (from, i, row) -> setInterval(to, row, from.getInterval(i));
        };
    }

    private static void setInterval(TimeColumn to, long row, CalendarInterval interval) {
        long nanos = TimeUnit.MICROSECONDS.toNanos(interval.microseconds);
        if (TimeUnit.NANOSECONDS.toMicros(nanos) != interval.microseconds) {
            throw to.error(Code.VALUE, row, interval + " is beyond 64 bits of nanoseconds");
        }
        to.setInterval(row, new ArrowInterval(interval.months, interval.days, nanos));
    }

    private Copier list(Field item, ListColumn to) {
        Copier items = of(item, to.elements());
        return (from, index, row) -> {
            ArrayData array = from.getArray(index);
            long first = to.open(row, array.numElements());
            for (int i = 0; i < array.numElements(); i++) {
                items.copy(array, i, first + i);
            }
        };
    }

    private Copier map(Field entry, ListColumn to) {
        Copier[] keyAndValue = members(entry, to.elements());
        return (from, index, row) -> {
            MapData map = from.getMap(index);
            long first = to.open(row, map.numElements());
            for (int i = 0; i < map.numElements(); i++) {
                keyAndValue[0].copy(map.keyArray(), i, first + i);
                keyAndValue[1].copy(map.valueArray(), i, first + i);
            }
        };
    }
}
