package dev.arrowsmith.internal.convert;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Layout;
import java.lang.foreign.MemorySegment;
import java.util.UUID;

/** Reads bytes and UUIDs. */
final class Binaries {
    private static final int UUID_BYTES = 16;

    private Binaries() {}

    /** Returns the rule of bytes, which must have the declared size if there is one. */
    static ValueRule<byte[]> bytes(Match match) {
        if (match.family() != Family.BINARY && !match.field().format().startsWith("w:")) {
            return match.mismatch("byte[]", "binary, or with kind = INT8 a list");
        }
        DataType declared = match.declaredType();
        return (node, row) -> {
            byte[] value = node.byteArray(row);
            if (declared.layout() == Layout.FIXED && value.length != declared.width()) {
                throw node.error(Code.SHAPE, row, Failures.wrongSize(value.length, "bytes", declared.width()));
            }
            return value;
        };
    }

    /** Returns the rule of 16 big-endian bytes, or of text. */
    static ValueRule<UUID> uuids(Match match) {
        String expected = "text of 8-4-4-4-12 hexadecimal digits, or binary of 16 bytes";
        if (match.family() != Family.BINARY) {
            return Texts.parsed(match, "UUID", expected, Binaries::parseUuid);
        }
        boolean fits = match.type().layout() != Layout.FIXED || match.type().width() == UUID_BYTES;
        return fits ? Binaries::uuid : match.mismatch("UUID", expected);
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
