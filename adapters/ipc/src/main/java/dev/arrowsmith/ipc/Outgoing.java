package dev.arrowsmith.ipc;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Owner;
import dev.arrowsmith.internal.schema.Field;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;

/**
 * A message to write, from its length on. Its buffers are valid until it is closed.
 *
 * @param metadata the finished flatbuffer, whose size is a multiple of the alignment
 */
record Outgoing(Kind kind, ByteBuffer metadata, List<MemorySegment> buffers, long bodyLength, Owner memory)
        implements AutoCloseable {

    enum Kind {
        SCHEMA,
        DICTIONARY,
        BATCH
    }

    static Outgoing schema(Field root) {
        FlatBufferBuilder builder = new FlatBufferBuilder();
        ByteBuffer metadata = finish(builder, MessageHeader.Schema, SchemaWriter.write(root, builder), 0);
        return new Outgoing(Kind.SCHEMA, metadata, List.of(), 0, new BufferSet());
    }

    static ByteBuffer finish(FlatBufferBuilder builder, byte headerType, int header, long bodyLength) {
        int message = Message.createMessage(builder, MetadataVersion.V5, headerType, header, bodyLength, 0);
        return finish(builder, message);
    }

    static ByteBuffer finish(FlatBufferBuilder builder, int root) {
        builder.prep(Framing.ALIGNMENT, Integer.BYTES);
        builder.finish(root);
        ByteBuffer metadata = builder.dataBuffer().slice();
        if (metadata.remaining() > Framing.MAX_METADATA) {
            throw new ArrowException(
                    Code.ALLOC,
                    "Metadata of " + metadata.remaining() + " bytes passes the limit of " + Framing.MAX_METADATA);
        }
        return metadata;
    }

    /** Returns the bytes before the body: the marker, the length and the metadata. */
    int headLength() {
        return 2 * Integer.BYTES + metadata.remaining();
    }

    @Override
    public void close() {
        memory.close();
    }
}
