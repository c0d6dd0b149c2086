package dev.arrowsmith.internal.read;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Layout;
import java.lang.foreign.MemorySegment;
import java.util.UUID;

/** Decodes bytes and UUIDs. */
public final class Binaries {
    private static final int UUID_BYTES = 16;

    private Binaries() {}

    /** Returns a decoder of plain, present bytes, which must have the size that a fixed {@code declared} type has. */
    public static Decoder<byte[]> bytes(Source source, DataType declared) {
        if (source.family() != Family.BINARY && !source.field().format().startsWith("w:")) {
            return source.mismatch("byte[]", "binary, or with kind = INT8 a list");
        }
        source.copiesBytes(1);
        return Decoder.perCell((node, row) -> {
            byte[] value = node.byteArray(row);
            if (declared.layout() == Layout.FIXED && value.length != declared.width()) {
                throw node.error(Code.SHAPE, row, Failures.wrongSize(value.length, "bytes", declared.width()));
            }
            return value;
        });
    }

    /** Returns a decoder of 16 big-endian bytes, or of text. */
    public static Decoder<UUID> uuids(Source source) {
        String expected = "text of 8-4-4-4-12 hexadecimal digits, or binary of 16 bytes";
        if (source.family() != Family.BINARY) {
            return Texts.parsed(source, "UUID", expected, Binaries::parseUuid);
        }
        boolean fits = source.type().layout() != Layout.FIXED || source.type().width() == UUID_BYTES;
        return fits ? Decoder.perCell(Binaries::uuid) : source.mismatch("UUID", expected);
    }

    private static UUID uuid(ArrayNode node, long row) {
        MemorySegment bytes = node.bytes(row);
        if (bytes.byteSize() != UUID_BYTES) {
            throw node.error(Code.VALUE, row, "found " + bytes.byteSize() + " bytes, but a UUID has 16");
        }
        return new UUID(
                Long.reverseBytes(bytes.get(JAVA_LONG_UNALIGNED, 0)),
                Long.reverseBytes(bytes.get(JAVA_LONG_UNALIGNED, Long.BYTES)));
    }

    private static UUID parseUuid(String text) {
        UUID uuid = UUID.fromString(text);
        // The JDK also takes groups that are too short, and cuts those that are too long.
        if (!uuid.toString().equalsIgnoreCase(text)) {
            throw new IllegalArgumentException(text);
        }
        return uuid;
    }
}
