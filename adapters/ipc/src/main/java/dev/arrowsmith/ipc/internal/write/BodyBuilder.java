package dev.arrowsmith.ipc.internal.write;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.ipc.internal.compress.BufferCompression;
import dev.arrowsmith.ipc.internal.format.Framing;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;

/** Collects the arrays and buffers of one message. */
final class BodyBuilder {
    private record Node(long length, long nullCount) {}

    private final BufferCompression compression;
    private final BufferSet memory;
    private final List<MemorySegment> buffers = new ArrayList<>();
    private final List<Node> nodes = new ArrayList<>();
    private final List<Integer> viewBuffers = new ArrayList<>();
    private long length;

    BodyBuilder(BufferCompression compression, BufferSet memory) {
        this.compression = compression;
        this.memory = memory;
    }

    void addNode(long rows, long nulls) {
        nodes.add(new Node(rows, nulls));
    }

    void addViewBuffers(int count) {
        viewBuffers.add(count);
    }

    void addBuffer(MemorySegment buffer) {
        MemorySegment stored = compression.pack(buffer, memory);
        buffers.add(stored);
        length += Framing.padded(stored.byteSize());
    }

    EncodedMessage toBatch(long rows) {
        FlatBufferBuilder builder = newBuilder();
        return message(builder, MessageHeader.RecordBatch, table(builder, rows));
    }

    EncodedMessage toDictionary(long id, long values, boolean isDelta) {
        FlatBufferBuilder builder = newBuilder();
        int header = DictionaryBatch.createDictionaryBatch(builder, id, table(builder, values), isDelta);
        return message(builder, MessageHeader.DictionaryBatch, header);
    }

    private EncodedMessage message(FlatBufferBuilder builder, byte kind, int header) {
        ByteBuffer metadata = Framing.finishMessage(builder, kind, header, length, 0);
        EncodedMessage message = new EncodedMessage(metadata, buffers, length, memory);
        memory.retain();
        return message;
    }

    private FlatBufferBuilder newBuilder() {
        return new FlatBufferBuilder(2 * Long.BYTES * (nodes.size() + buffers.size() + 12));
    }

    /** A flatbuffer is built from its end. */
    private int table(FlatBufferBuilder builder, long rows) {
        RecordBatch.startNodesVector(builder, nodes.size());
        for (Node node : nodes.reversed()) {
            FieldNode.createFieldNode(builder, node.length(), node.nullCount());
        }
        int nodeVector = builder.endVector();
        RecordBatch.startBuffersVector(builder, buffers.size());
        long offset = length;
        for (MemorySegment buffer : buffers.reversed()) {
            offset -= Framing.padded(buffer.byteSize());
            org.apache.arrow.flatbuf.Buffer.createBuffer(builder, offset, buffer.byteSize());
        }
        int bufferVector = builder.endVector();
        int viewVector = viewBuffers.isEmpty()
                ? 0
                : RecordBatch.createVariadicBufferCountsVector(
                        builder,
                        viewBuffers.stream().mapToLong(Integer::longValue).toArray());
        return RecordBatch.createRecordBatch(builder, rows, nodeVector, bufferVector, codec(builder), viewVector);
    }

    private int codec(FlatBufferBuilder builder) {
        if (compression == BufferCompression.NONE) {
            return 0;
        }
        byte codec = compression == BufferCompression.LZ4 ? CompressionType.LZ4_FRAME : CompressionType.ZSTD;
        return BodyCompression.createBodyCompression(builder, codec, BodyCompressionMethod.BUFFER);
    }
}
