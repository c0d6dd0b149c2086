package dev.arrowsmith.ipc.internal.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.error.Limits;
import java.nio.ByteBuffer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MetadataVersion;

/** What stands around a message: a marker, the length of its metadata, the metadata, and then its body. */
public final class Framing {
    public static final int MARKER = -1;
    public static final int ALIGNMENT = 8;
    public static final String MAGIC = "ARROW1";

    /** Twice the limit on a schema's text, which leaves room for its tables. */
    public static final int MAX_METADATA = 2 * Limits.SCHEMA_BYTES;

    private static final String ZIP = "PK\3\4";

    private Framing() {}

    public static long padded(long bytes) {
        return (bytes + ALIGNMENT - 1) & -ALIGNMENT;
    }

    /** Tells the file format from the stream format by the first bytes, and refuses what is neither. */
    public static boolean isFile(ByteBuffer start) {
        if (couldBeMessage(start)) {
            return false;
        }
        String text = text(start);
        if (text.startsWith("FEA1")) {
            throw new ArrowException(
                    Code.LAYOUT, "This is Feather V1, not Arrow IPC. Write it again with pyarrow, as version 2");
        }
        if (text.startsWith("PAR1")) {
            throw new ArrowException(
                    Code.LAYOUT, "This is Parquet, not Arrow IPC. Read it with Parquet.read, in arrowsmith-parquet");
        }
        if (text.startsWith(MAGIC) || (!text.isEmpty() && MAGIC.startsWith(text))) {
            return true;
        }
        throw new ArrowException(Code.LAYOUT, "This is not Arrow IPC data. It starts with " + show(start));
    }

    /** Writers before version 0.15 leave the marker out, so the length and the metadata's first offset must do. */
    public static boolean couldBeMessage(ByteBuffer start) {
        if (startsLikeMarker(start)) {
            return true;
        }
        if (start.limit() < 2 * Integer.BYTES || text(start).startsWith(ZIP)) {
            return false;
        }
        int length = start.getInt(0);
        int root = start.getInt(Integer.BYTES);
        return length <= MAX_METADATA && root > 0 && root < length && root % Integer.BYTES == 0;
    }

    private static boolean startsLikeMarker(ByteBuffer start) {
        for (int i = 0; i < Math.min(start.limit(), Integer.BYTES); i++) {
            if (start.get(i) != MARKER) {
                return false;
            }
        }
        return true;
    }

    /** Quotes bytes for a message. */
    public static String show(ByteBuffer bytes) {
        return Failures.quote(new String(bytes.array(), bytes.arrayOffset(), bytes.limit(), UTF_8));
    }

    public static String text(ByteBuffer bytes) {
        return new String(bytes.array(), bytes.arrayOffset(), bytes.limit(), ISO_8859_1);
    }

    /** Returns the metadata of a message, whose size is a multiple of the alignment. */
    public static ByteBuffer finishMessage(
            FlatBufferBuilder builder, byte kind, int header, long bodyLength, int pairs) {
        return finish(builder, Message.createMessage(builder, MetadataVersion.V5, kind, header, bodyLength, pairs));
    }

    public static ByteBuffer finish(FlatBufferBuilder builder, int root) {
        builder.prep(ALIGNMENT, Integer.BYTES);
        builder.finish(root);
        ByteBuffer metadata = builder.dataBuffer().slice();
        if (metadata.remaining() > MAX_METADATA) {
            throw new ArrowException(
                    Code.ALLOC, "Metadata of " + metadata.remaining() + " bytes passes the limit of " + MAX_METADATA);
        }
        return metadata;
    }
}
