package dev.arrowsmith.ipc;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.arrowsmith.internal.memory.BufferSet;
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
final class Body {
    private final Compression compression;
    private final BufferSet memory;
    private final List<MemorySegment> buffers = new ArrayList<>();
    private final List<BodyCursor.Node> nodes = new ArrayList<>();
    private final List<Integer> viewBuffers = new ArrayList<>();
    private long length;

    Body(Compression compression, BufferSet memory) {
        this.compression = compression;
        this.memory = memory;
    }

    void addNode(long rows, long nulls) {
        nodes.add(new BodyCursor.Node(rows, nulls));
    }

    void addViewBuffers(int count) {
        viewBuffers.add(count);
    }

    void addBuffer(MemorySegment buffer) {
        MemorySegment stored =
                compression == Compression.NONE ? buffer : Codec.of(compression).pack(buffer, memory);
        buffers.add(stored);
        length += Framing.padded(stored.byteSize());
    }

    Outgoing toBatch(long rows) {
        FlatBufferBuilder builder = newBuilder();
        return message(
                Outgoing.Kind.BATCH, Outgoing.finish(builder, MessageHeader.RecordBatch, table(builder, rows), length));
    }

    Outgoing toDictionary(long id, long values) {
        FlatBufferBuilder builder = newBuilder();
        int header = DictionaryBatch.createDictionaryBatch(builder, id, table(builder, values), /* isDelta= */ false);
        return message(
                Outgoing.Kind.DICTIONARY, Outgoing.finish(builder, MessageHeader.DictionaryBatch, header, length));
    }

    private Outgoing message(Outgoing.Kind kind, ByteBuffer metadata) {
        Outgoing message = new Outgoing(kind, metadata, buffers, length, memory);
        memory.retain();
        return message;
    }

    private FlatBufferBuilder newBuilder() {
        return new FlatBufferBuilder(2 * Long.BYTES * (nodes.size() + buffers.size() + 12));
    }

    /** A flatbuffer is built from its end. */
    private int table(FlatBufferBuilder builder, long rows) {
        RecordBatch.startNodesVector(builder, nodes.size());
        for (BodyCursor.Node node : nodes.reversed()) {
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
        if (compression == Compression.NONE) {
            return 0;
        }
        byte codec = compression == Compression.LZ4 ? CompressionType.LZ4_FRAME : CompressionType.ZSTD;
        return BodyCompression.createBodyCompression(builder, codec, BodyCompressionMethod.BUFFER);
    }
}
