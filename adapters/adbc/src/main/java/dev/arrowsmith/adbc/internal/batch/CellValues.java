package dev.arrowsmith.adbc.internal.batch;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.read.Numbers;
import dev.arrowsmith.internal.read.Temporals;
import dev.arrowsmith.internal.read.Timestamps;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.UUID;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads any cell as the Java value that its Arrow type stands for, by the runtime's rules. */
public final class CellValues {
    private CellValues() {}

    /** Returns a value of a type that can be bound as a parameter. */
    public static @Nullable Object read(ArrayNode node, long row) {
        if (node.isNull(row)) {
            return null;
        }
        if (node.isEncoded()) {
            return read(node.values(), node.valueIndex(row));
        }
        return switch (node.type().family()) {
            case BOOLEAN -> node.integer(row) != 0;
            case INTEGER -> integer(node, row);
            case FLOAT -> floating(node, row);
            case DECIMAL -> Numbers.decimal(node, row);
            case TEXT -> node.text(row);
            case BINARY -> isUuid(node.field()) ? uuid(node.byteArray(row)) : node.byteArray(row);
            case DATE -> Temporals.date(node, row, node.integer(row));
            case TIME -> Temporals.time(node, row, node.integer(row));
            case DURATION -> Temporals.duration(node, node.integer(row));
            case TIMESTAMP -> timestamp(node, row);
            case LIST ->
                LongStream.range(node.start(row), node.start(row) + node.size(row))
                        .<@Nullable Object>mapToObj(element -> read(node.child(0), element))
                        .toList();
            default ->
                throw node.error(
                        Code.TYPE,
                        row,
                        "found " + FieldText.brief(node.field()) + ", but only scalars and lists of them can be sent");
        };
    }

    public static boolean isUuid(Field field) {
        return field.format().equals("w:16") && field.extension().equals("arrow.uuid");
    }

    private static Object integer(ArrayNode node, long row) {
        long value = node.integer(row);
        if (node.field().extension().equals("arrow.bool8")) {
            return value != 0;
        }
        if (value < 0 && node.type().isUnsigned()) {
            return Numbers.decimal(node, row);
        }
        if (node.type().width() < Integer.BYTES || node.field().format().equals("i")) {
            return (int) value;
        }
        return value;
    }

    private static Object floating(ArrayNode node, long row) {
        long bits = node.integer(row);
        return switch (node.type().width()) {
            case Short.BYTES -> Float.valueOf(Float.float16ToFloat((short) bits));
            case Float.BYTES -> Float.valueOf(Float.intBitsToFloat((int) bits));
            default -> Double.valueOf(Double.longBitsToDouble(bits));
        };
    }

    private static Object timestamp(ArrayNode node, long row) {
        Instant instant = Timestamps.instant(node, row, node.integer(row));
        try {
            return node.type().clock().zone().isEmpty() ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC) : instant;
        } catch (DateTimeException e) {
            throw node.error(Code.VALUE, row, "found " + instant + ", which is beyond the years of a LocalDateTime");
        }
    }

    private static UUID uuid(byte[] bytes) {
        ByteBuffer halves = ByteBuffer.wrap(bytes);
        return new UUID(halves.getLong(), halves.getLong());
    }
}
