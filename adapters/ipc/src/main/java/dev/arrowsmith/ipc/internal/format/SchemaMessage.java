package dev.arrowsmith.ipc.internal.format;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.arrowsmith.internal.schema.Field;
import java.nio.ByteBuffer;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.MessageHeader;

/** A schema as a message: the start of a stream, and on its own what Parquet's footer and Flight's descriptions hold. */
public final class SchemaMessage {
    /** Among the message's own pairs, which no reader takes for the schema's. Stored streams have it, so it stays. */
    static final String END_MARKER_KEY = "arrowsmith:end_marker";

    private static final int FRAME = 2 * Integer.BYTES;

    private SchemaMessage() {}

    /** Returns the metadata for a struct of columns, without a frame. */
    public static ByteBuffer metadata(Field root, boolean promisesEndMarker) {
        return promisesEndMarker
                ? RecentSchemas.written(root, () -> write(root, /* promisesEndMarker= */ true))
                : write(root, /* promisesEndMarker= */ false);
    }

    private static ByteBuffer write(Field root, boolean promisesEndMarker) {
        FlatBufferBuilder builder = new FlatBufferBuilder();
        int schema = IpcSchemaWriter.write(root, builder);
        int pairs = 0;
        if (promisesEndMarker) {
            int pair = KeyValue.createKeyValue(
                    builder, builder.createString(END_MARKER_KEY), builder.createString("required"));
            pairs = builder.createVectorOfTables(new int[] {pair});
        }
        return Framing.finishMessage(builder, MessageHeader.Schema, schema, 0, pairs);
    }

    /** Returns the framed message for a struct of columns. */
    public static byte[] encode(Field root) {
        ByteBuffer metadata = metadata(root, /* promisesEndMarker= */ false);
        return ByteBuffer.allocate(FRAME + metadata.remaining())
                .order(LITTLE_ENDIAN)
                .putInt(Framing.MARKER)
                .putInt(metadata.remaining())
                .put(metadata)
                .array();
    }

    /** Returns the struct of columns in a framed message, which may come from anyone. */
    public static Field decode(byte[] message) {
        ByteBuffer bytes = ByteBuffer.wrap(message).order(LITTLE_ENDIAN);
        if (message.length < FRAME) {
            throw IpcErrors.truncated("a schema", FRAME, message.length);
        }
        int start = bytes.getInt(0) == Framing.MARKER ? FRAME : Integer.BYTES;
        if (Header.parse(bytes.slice(start, message.length - start).order(LITTLE_ENDIAN))
                instanceof Header.OfSchema schema) {
            return schema.root().field();
        }
        throw IpcErrors.malformed("the message is no schema");
    }
}
