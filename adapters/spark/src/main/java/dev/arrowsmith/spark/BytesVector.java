package dev.arrowsmith.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Field;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Text and bytes in every layout. A value is copied as it is read, because a {@code UTF8String} over a bare address
 * would escape the check that its batch is alive.
 */
final class BytesVector extends ArrowVector {
    private final boolean uuids;

    BytesVector(DataType type, ArrayNode node) {
        super(type, node);
        this.uuids = isUuid(node.field());
    }

    static boolean isUuid(Field field) {
        return field.format().equals("w:16") && field.extension().equals("arrow.uuid");
    }

    private byte[] bytes(int row) {
        byte[] stored = node.isEncoded() ? node.values().byteArray(node.valueIndex(row)) : node.byteArray(row);
        if (!uuids) {
            return stored;
        }
        ByteBuffer halves = ByteBuffer.wrap(stored);
        return new UUID(halves.getLong(0), halves.getLong(Long.BYTES))
                .toString()
                .getBytes(UTF_8);
    }

    @Override
    public byte @Nullable [] getBinary(int row) {
        return isNullAt(row) ? null : bytes(row);
    }

    @Override
    public @Nullable UTF8String getUTF8String(int row) {
        return isNullAt(row) ? null : UTF8String.fromBytes(bytes(row));
    }
}
