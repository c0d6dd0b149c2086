package dev.arrowsmith.ipc;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.arrowsmith.internal.schema.Field;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.MetadataVersion;

/** Writes the file format: the messages between two magic words, and a footer that says where each starts. */
final class FileFormat {
    private record Extent(long position, int headLength, long bodyLength) {}

    private FileFormat() {}

    static long write(Encoder encoder, Output output) throws IOException {
        byte[] magic = Framing.MAGIC.getBytes(US_ASCII);
        output.write(MemorySegment.ofArray(Arrays.copyOf(magic, Framing.ALIGNMENT)));
        List<Extent> dictionaries = new ArrayList<>();
        List<Extent> batches = new ArrayList<>();
        while (true) {
            long position = output.position();
            output.writeInt(Framing.MARKER);
            try (Outgoing message = encoder.next()) {
                if (message == null) {
                    break;
                }
                if (message.kind() != Outgoing.Kind.SCHEMA) {
                    (message.kind() == Outgoing.Kind.BATCH ? batches : dictionaries)
                            .add(new Extent(position, message.headLength(), message.bodyLength()));
                }
                output.write(message);
            }
        }
        output.writeInt(0);
        ByteBuffer footer = footer(encoder.field(), dictionaries, batches);
        output.write(MemorySegment.ofBuffer(footer));
        output.writeInt(footer.remaining());
        output.write(MemorySegment.ofArray(magic));
        output.flush();
        return encoder.rows();
    }

    private static ByteBuffer footer(Field root, List<Extent> dictionaries, List<Extent> batches) {
        FlatBufferBuilder builder = new FlatBufferBuilder();
        int schema = SchemaWriter.write(root, builder);
        Footer.startDictionariesVector(builder, dictionaries.size());
        int dictionaryVector = blocks(builder, dictionaries);
        Footer.startRecordBatchesVector(builder, batches.size());
        int batchVector = blocks(builder, batches);
        return Outgoing.finish(
                builder, Footer.createFooter(builder, MetadataVersion.V5, schema, dictionaryVector, batchVector, 0));
    }

    private static int blocks(FlatBufferBuilder builder, List<Extent> messages) {
        for (Extent message : messages.reversed()) {
            org.apache.arrow.flatbuf.Block.createBlock(
                    builder, message.position, message.headLength, message.bodyLength);
        }
        return builder.endVector();
    }
}
