package dev.arrowsmith.ipc.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.flatbuffers.Table;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.ipc.internal.compress.BufferCompression;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.jspecify.annotations.Nullable;

/** A message's metadata. Only its own structure is checked yet: its numbers may be anything. */
public sealed interface Header {
    /**
     * The start of a stream.
     *
     * @param promisesEndMarker whether its writer has said that the stream is cut short unless it has one
     */
    record OfSchema(IpcField root, boolean promisesEndMarker) implements Header {}

    /** A dictionary's values, or more of them. */
    record OfDictionary(long id, boolean isDelta, OfBatch values) implements Header {}

    /**
     * A record batch.
     *
     * @param nodes the length and the null count of each array, in preorder
     * @param buffers the offset and the length of each buffer in the body
     * @param viewBuffers the number of data buffers of each view array
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record OfBatch(
            long length,
            long[] nodes,
            long[] buffers,
            long[] viewBuffers,
            BufferCompression compression,
            boolean isVersion4,
            long bodyLength)
            implements Header {}

    /** Returns the number of bytes that follow the metadata. */
    default long bodyLength() {
        return this instanceof OfDictionary dictionary ? dictionary.values().bodyLength() : 0;
    }

    /** Parses metadata without its frame, from a little-endian heap buffer that starts at 0. */
    static Header parse(ByteBuffer metadata) {
        return CheckedFlatBuffers.parse("a message's metadata", () -> {
            Message message = Message.getRootAsMessage(metadata);
            return message.headerType() == MessageHeader.Schema
                    ? RecentSchemas.read(metadata, bytes -> of(Message.getRootAsMessage(bytes)))
                    : of(message);
        });
    }

    private static Header of(Message message) {
        CheckedFlatBuffers.requireKnown(message.version());
        if (message.version() < MetadataVersion.V4) {
            throw CheckedFlatBuffers.unreadable(message.version());
        }
        if (message.bodyLength() < 0 || (message.headerType() == MessageHeader.Schema && message.bodyLength() > 0)) {
            throw IpcErrors.malformed("a message claims a body of " + message.bodyLength() + " bytes");
        }
        return switch (message.headerType()) {
            case MessageHeader.Schema ->
                new OfSchema(
                        IpcSchemaReader.read(content(message, new Schema())),
                        pair(message, SchemaMessage.END_MARKER_KEY) != null);
            case MessageHeader.RecordBatch -> batch(message, content(message, new RecordBatch()));
            case MessageHeader.DictionaryBatch -> {
                DictionaryBatch dictionary = content(message, new DictionaryBatch());
                RecordBatch values = CheckedFlatBuffers.present(dictionary.data(), "a dictionary's batch");
                yield new OfDictionary(dictionary.id(), dictionary.isDelta(), batch(message, values));
            }
            default ->
                throw IpcErrors.malformed(
                        "a message of kind " + message.headerType() + " is no schema, dictionary or batch");
        };
    }

    private static <T extends Table> T content(Message message, T table) {
        CheckedFlatBuffers.present(message.header(table), "a message's header");
        return table;
    }

    private static OfBatch batch(Message message, RecordBatch batch) {
        long[] nodes = new long[2 * CheckedFlatBuffers.count(batch, batch.nodesLength(), 2 * Long.BYTES)];
        FieldNode node = new FieldNode();
        for (int i = 0; i < nodes.length; i += 2) {
            nodes[i] = batch.nodes(node, i / 2).length();
            nodes[i + 1] = node.nullCount();
        }
        long[] buffers = new long[2 * CheckedFlatBuffers.count(batch, batch.buffersLength(), 2 * Long.BYTES)];
        var buffer = new org.apache.arrow.flatbuf.Buffer();
        for (int i = 0; i < buffers.length; i += 2) {
            buffers[i] = batch.buffers(buffer, i / 2).offset();
            buffers[i + 1] = buffer.length();
        }
        long[] viewBuffers = new long[CheckedFlatBuffers.count(batch, batch.variadicBufferCountsLength(), Long.BYTES)];
        Arrays.setAll(viewBuffers, batch::variadicBufferCounts);
        boolean v4 = message.version() == MetadataVersion.V4;
        BodyCompression codec = batch.compression();
        BufferCompression compression =
                codec != null ? compression(codec) : v4 ? earlyCompression(message) : BufferCompression.NONE;
        return new OfBatch(batch.length(), nodes, buffers, viewBuffers, compression, v4, message.bodyLength());
    }

    private static BufferCompression compression(BodyCompression compression) {
        if (compression.method() != BodyCompressionMethod.BUFFER) {
            throw IpcErrors.malformed("the compression method " + compression.method() + " is unknown");
        }
        return switch (compression.codec()) {
            case CompressionType.LZ4_FRAME -> BufferCompression.LZ4;
            case CompressionType.ZSTD -> BufferCompression.ZSTD;
            default -> throw IpcErrors.malformed("the compression codec " + compression.codec() + " is unknown");
        };
    }

    /** Arrow 0.17, which brought Feather V2, names the codec among the message's own pairs. */
    private static BufferCompression earlyCompression(Message message) {
        String codec = pair(message, "ARROW:experimental_compression");
        if (codec == null) {
            return BufferCompression.NONE;
        }
        return switch (codec.toUpperCase(Locale.ROOT)) {
            case "LZ4" -> BufferCompression.LZ4;
            case "ZSTD" -> BufferCompression.ZSTD;
            default -> throw IpcErrors.malformed("the compression codec " + Failures.quote(codec) + " is unknown");
        };
    }

    private static @Nullable String pair(Message message, String name) {
        ByteBuffer key = UTF_8.encode(name);
        for (int i = CheckedFlatBuffers.count(message, message.customMetadataLength(), Integer.BYTES) - 1;
                i >= 0;
                i--) {
            KeyValue pair = message.customMetadata(i);
            if (key.equals(pair.keyAsByteBuffer())) {
                return new String(CheckedFlatBuffers.bytes(pair.valueAsByteBuffer()), UTF_8);
            }
        }
        return null;
    }
}
