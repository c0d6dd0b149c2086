package dev.arrowsmith.ipc.internal.format;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Layout;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.flatbuf.UnionMode;

/** Gives a format of the C Data Interface its IPC type. */
record IpcTypeWriter(FlatBufferBuilder builder, Field field) {
    /** A constant of {@link Type}, and the offset of its table. */
    record Written(byte kind, int table) {}

    Written write() {
        DataType type = field.type();
        int bits = type.width() * Byte.SIZE;
        return switch (type.family()) {
            case NULL -> plain(Type.Null);
            case BOOLEAN -> plain(Type.Bool);
            case INTEGER -> new Written(Type.Int, Int.createInt(builder, bits, !type.isUnsigned()));
            case FLOAT ->
                new Written(Type.FloatingPoint, FloatingPoint.createFloatingPoint(builder, constant("efg", 0)));
            case DECIMAL ->
                new Written(
                        Type.Decimal,
                        Decimal.createDecimal(
                                builder,
                                type.decimal().precision(),
                                type.decimal().scale(),
                                bits));
            case TEXT -> plain(type.layout() == Layout.VIEW ? Type.Utf8View : isLarge() ? Type.LargeUtf8 : Type.Utf8);
            case BINARY -> binary(type);
            case DATE -> new Written(Type.Date, Date.createDate(builder, constant("Dm", 2)));
            case TIME -> new Written(Type.Time, Time.createTime(builder, unit(), bits));
            case TIMESTAMP -> {
                int zone = type.clock().zone().isEmpty()
                        ? 0
                        : IpcSchemaWriter.string(type.clock().zone(), builder);
                yield new Written(Type.Timestamp, Timestamp.createTimestamp(builder, unit(), zone));
            }
            case DURATION ->
                new Written(Type.Duration, org.apache.arrow.flatbuf.Duration.createDuration(builder, unit()));
            case INTERVAL -> new Written(Type.Interval, Interval.createInterval(builder, constant("MDn", 2)));
            case LIST -> list(type);
            case MAP ->
                new Written(
                        Type.Map,
                        org.apache.arrow.flatbuf.Map.createMap(builder, (field.flags() & Field.KEYS_SORTED) != 0));
            case STRUCT -> plain(Type.Struct_);
            case UNION -> union(type);
            case RUN_END -> plain(Type.RunEndEncoded);
        };
    }

    private Written binary(DataType type) {
        return switch (type.layout()) {
            case FIXED ->
                new Written(Type.FixedSizeBinary, FixedSizeBinary.createFixedSizeBinary(builder, type.width()));
            case VIEW -> plain(Type.BinaryView);
            default -> plain(isLarge() ? Type.LargeBinary : Type.Binary);
        };
    }

    private Written list(DataType type) {
        return switch (type.layout()) {
            case FIXED_LIST ->
                new Written(Type.FixedSizeList, FixedSizeList.createFixedSizeList(builder, type.width()));
            case LIST_VIEW -> plain(isLarge() ? Type.LargeListView : Type.ListView);
            default -> plain(isLarge() ? Type.LargeList : Type.List);
        };
    }

    private Written union(DataType type) {
        int[] typeIds =
                type.union().typeIds().stream().mapToInt(Integer::intValue).toArray();
        short mode = type.layout() == Layout.DENSE_UNION ? UnionMode.Dense : UnionMode.Sparse;
        return new Written(Type.Union, Union.createUnion(builder, mode, Union.createTypeIdsVector(builder, typeIds)));
    }

    private Written plain(byte kind) {
        builder.startTable(0);
        return new Written(kind, builder.endTable());
    }

    private boolean isLarge() {
        return field.type().width() == Long.BYTES;
    }

    private short unit() {
        return constant(IpcTypeReader.UNITS, 2);
    }

    /** Returns the constant of the metadata that one letter of the format stands for. */
    private short constant(String letters, int position) {
        return (short) letters.indexOf(field.format().charAt(position));
    }
}
