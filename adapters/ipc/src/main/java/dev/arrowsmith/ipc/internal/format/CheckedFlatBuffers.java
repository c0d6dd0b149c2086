package dev.arrowsmith.ipc.internal.format;

import com.google.flatbuffers.Table;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import java.nio.ByteBuffer;
import java.util.function.Supplier;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.jspecify.annotations.Nullable;

/** Makes the FlatBuffers classes, which verify nothing, safe on any bytes. */
public final class CheckedFlatBuffers {
    private CheckedFlatBuffers() {}

    /** Runs a parser that copies out all that it needs. The heap buffer's own checks catch each wild offset. */
    public static <T> T parse(String what, Supplier<T> parser) {
        try {
            return parser.get();
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            ArrowException malformed = IpcErrors.malformed(what + " points outside itself");
            malformed.initCause(e);
            throw malformed;
        }
    }

    /** Returns the length of a table's vector, after checking that the metadata has room for it. */
    public static int count(Table table, int length, int elementBytes) {
        int size = table.getByteBuffer().limit();
        if (length < 0 || length > size / elementBytes) {
            throw IpcErrors.malformed("metadata of " + size + " bytes claims a list of " + length + " entries");
        }
        return length;
    }

    public static <T> T present(@Nullable T table, String what) {
        if (table == null) {
            throw IpcErrors.malformed(what + " is missing");
        }
        return table;
    }

    public static byte[] bytes(@Nullable ByteBuffer text) {
        byte[] bytes = new byte[text == null ? 0 : text.remaining()];
        if (text != null) {
            text.get(bytes);
        }
        return bytes;
    }

    public static void requireKnown(short version) {
        if (version > MetadataVersion.V5) {
            throw unreadable(version);
        }
    }

    public static ArrowException unreadable(short version) {
        return new ArrowException(
                Code.LAYOUT,
                "The Arrow IPC data has metadata version " + (version + 1) + ", but only 4 and 5 are read");
    }
}
