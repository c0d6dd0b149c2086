package dev.arrowsmith.ipc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Limits;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** What stands around a message: a marker, the length of its metadata, the metadata, and then its body. */
final class Framing {
    static final int MARKER = -1;
    static final int ALIGNMENT = 8;
    static final String MAGIC = "ARROW1";
    static final int SIGNATURE_BYTES = 6;

    /** Twice the limit on a schema's text, which leaves room for its tables. */
    static final int MAX_METADATA = 2 * Limits.SCHEMA_BYTES;

    private Framing() {}

    static long padded(long bytes) {
        return (bytes + ALIGNMENT - 1) & -ALIGNMENT;
    }

    /** Tells the file format from the stream format by the first bytes, and refuses look-alikes by name. */
    static boolean isFile(ByteBuffer signature) {
        String start = text(signature);
        if (start.startsWith("FEA1")) {
            throw new ArrowException(
                    Code.LAYOUT, "This is Feather V1, not Arrow IPC. Write it again with pyarrow, as version 2");
        }
        if (start.startsWith("PAR1")) {
            throw new ArrowException(
                    Code.LAYOUT, "This is Parquet, not Arrow IPC. Read it with Parquet.read, in arrowsmith-adbc");
        }
        return start.equals(MAGIC);
    }

    static String text(ByteBuffer bytes) {
        return new String(bytes.array(), bytes.arrayOffset(), bytes.limit(), ISO_8859_1);
    }

    /** Reads a message up to its body. Returns null at the end, which may lack its marker. */
    static @Nullable Header next(Input input) {
        ByteBuffer first = input.read(Integer.BYTES);
        if (!first.hasRemaining()) {
            return null;
        }
        int length = integer(first);
        // Writers before version 0.15 start with the length.
        if (length == MARKER) {
            length = integer(input.read(Integer.BYTES));
        }
        return length == 0 ? null : Header.parse(metadata(input, length, "a message's metadata"));
    }

    /** Reads the schema that a stream starts with. */
    static Column schema(Input input) {
        Header first = next(input);
        if (first == null) {
            throw Faults.truncated("it ends before its schema");
        }
        if (first instanceof Header.OfSchema schema) {
            return schema.root();
        }
        throw Faults.malformed("it does not start with a schema");
    }

    static ByteBuffer metadata(Input input, int length, String what) {
        if (length < 0 || length > MAX_METADATA) {
            throw Faults.truncated(what + " claims " + Integer.toUnsignedString(length) + " bytes, past the limit of "
                    + MAX_METADATA + ". The bytes are cut short, or are not Arrow IPC");
        }
        ByteBuffer bytes = input.read(length);
        if (bytes.remaining() < length) {
            throw Faults.truncated(what, length, bytes.remaining());
        }
        return bytes;
    }

    private static int integer(ByteBuffer bytes) {
        if (bytes.remaining() < Integer.BYTES) {
            throw Faults.truncated("a message's prefix", Integer.BYTES, bytes.remaining());
        }
        return bytes.getInt(0);
    }
}
