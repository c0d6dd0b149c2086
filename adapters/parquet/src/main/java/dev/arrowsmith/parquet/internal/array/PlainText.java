package dev.arrowsmith.parquet.internal.array;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Field;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.UUID;

/** Spells the values that have one plain text, which an import reads back as the same value. */
public final class PlainText {
    private static final long MILLIS_PER_DAY = 86_400_000;

    private PlainText() {}

    public static boolean spells(Field field) {
        return switch (field.decoded(field.name()).type().family()) {
            case TEXT, BOOLEAN, INTEGER, DATE -> true;
            default -> field.format().equals("w:16") && field.extension().equals("arrow.uuid");
        };
    }

    /** Takes a row that is neither null nor encoded. */
    public static String of(ArrayNode node, long row) {
        return switch (node.type().family()) {
            case TEXT -> node.text(row);
            case BOOLEAN -> Boolean.toString(node.integer(row) != 0);
            case INTEGER ->
                node.type().isUnsigned() ? Long.toUnsignedString(node.integer(row)) : Long.toString(node.integer(row));
            case DATE -> date(node, row).toString();
            default -> uuid(node, row);
        };
    }

    public static String uuid(ArrayNode node, long row) {
        ByteBuffer bytes = ByteBuffer.wrap(node.byteArray(row));
        return new UUID(bytes.getLong(), bytes.getLong()).toString();
    }

    private static LocalDate date(ArrayNode node, long row) {
        long perDay = node.type().width() == Long.BYTES ? MILLIS_PER_DAY : 1;
        if (node.integer(row) % perDay != 0) {
            throw node.error(
                    Code.VALUE,
                    row,
                    "found " + Instant.ofEpochMilli(node.integer(row)) + ", but a date is a whole day");
        }
        return LocalDate.ofEpochDay(node.integer(row) / perDay);
    }
}
