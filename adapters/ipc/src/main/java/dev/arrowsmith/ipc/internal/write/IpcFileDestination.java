package dev.arrowsmith.ipc.internal.write;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.sink.Destination;
import dev.arrowsmith.internal.stream.FileReplacement;
import dev.arrowsmith.ipc.internal.compress.BufferCompression;
import dev.arrowsmith.ipc.internal.format.Framing;
import dev.arrowsmith.ipc.internal.format.IpcSchemaWriter;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.MetadataVersion;

/**
 * Writes the file format, all or nothing: the messages between two magic words, and a footer that says where each starts.
 *
 * <p>Some readers take the messages for a stream, so the dictionaries must come first. Those of the first batch are
 * written before it, which is all that an enum needs. If later batches add values, the batches are moved to make room.
 */
public final class IpcFileDestination implements Destination {
    private static final byte[] MAGIC = Framing.MAGIC.getBytes(US_ASCII);
    private static final int MOVE_CHUNK = 256 << 10;

    private record Sizes(int head, long body) {}

    private final Path path;
    private final MessageEncoder encoder;
    private final FileReplacement replacement;
    private final FileChannel file;
    private final MessageOutput output;

    // The messages after the schema, which follow each other with no gap.
    private final List<Sizes> dictionaries = new ArrayList<>();
    private final List<Sizes> batches = new ArrayList<>();
    private long schemaEnd;

    private IpcFileDestination(Path path, MessageEncoder encoder, FileReplacement replacement) throws IOException {
        this.path = path;
        this.encoder = encoder;
        this.replacement = replacement;
        this.file = FileChannel.open(replacement.temporary(), StandardOpenOption.READ, StandardOpenOption.WRITE);
        this.output = new MessageOutput(Channels.newOutputStream(file));
    }

    /** Starts a new file beside the path, which takes its place at the finish. */
    public static Destination open(Path path, Field field, BufferCompression compression) throws IOException {
        MessageEncoder encoder = MessageEncoder.forFile(field, compression);
        FileReplacement replacement = null;
        IpcFileDestination destination = null;
        try {
            replacement = FileReplacement.begin(path);
            destination = new IpcFileDestination(path, encoder, replacement);
            destination.writeSchema();
            return destination;
        } catch (Throwable e) {
            Failures.closeAfter(e, encoder);
            Failures.closeAfter(e, destination == null ? replacement : destination::abort);
            throw e;
        }
    }

    private void writeSchema() throws IOException {
        output.write(MemorySegment.ofArray(Arrays.copyOf(MAGIC, Framing.ALIGNMENT)));
        try (EncodedMessage schema = requireNonNull(encoder.poll())) {
            schemaEnd = Framing.ALIGNMENT + length(List.of(write(schema)));
        }
    }

    @Override
    public void write(ImportedArray batch) throws IOException {
        encoder.encode(batch);
        try (EncodedMessage message = requireNonNull(encoder.poll())) {
            if (batches.isEmpty()) {
                writeDictionaries();
            }
            batches.add(write(message));
        }
    }

    private Sizes write(EncodedMessage message) throws IOException {
        output.writeInt(Framing.MARKER);
        output.write(message);
        return new Sizes(message.headLength(), message.bodyLength());
    }

    /** Writes them between the schema and the batches, unless those there are complete. */
    private void writeDictionaries() throws IOException {
        List<EncodedMessage> messages = new ArrayList<>();
        try {
            encoder.encodeMergedDictionaries();
            for (EncodedMessage message = encoder.poll(); message != null; message = encoder.poll()) {
                messages.add(message);
            }
            if (messages.isEmpty()) {
                return;
            }
            output.flush();
            long end = schemaEnd
                    + messages.stream().mapToLong(EncodedMessage::framedLength).sum();
            move(schemaEnd + length(dictionaries), end, length(batches));
            file.position(schemaEnd);
            dictionaries.clear();
            for (EncodedMessage message : messages) {
                dictionaries.add(write(message));
            }
            output.flush();
            file.truncate(end + length(batches)).position(end + length(batches));
        } finally {
            messages.forEach(EncodedMessage::close);
        }
    }

    /** Starts at the end that overwrites nothing which is yet to be moved. */
    private void move(long from, long to, long length) throws IOException {
        ByteBuffer chunk = ByteBuffer.allocate((int) Math.min(MOVE_CHUNK, length));
        for (long done = 0; from != to && done < length; done += chunk.limit()) {
            chunk.clear().limit((int) Math.min(chunk.capacity(), length - done));
            long offset = to < from ? done : length - done - chunk.limit();
            while (chunk.hasRemaining()) {
                if (file.read(chunk, from + offset + chunk.position()) < 0) {
                    throw new EOFException(replacement.temporary() + " was cut short");
                }
            }
            chunk.flip();
            while (chunk.hasRemaining()) {
                file.write(chunk, to + offset + chunk.position());
            }
        }
    }

    private static long length(List<Sizes> messages) {
        return messages.stream().mapToLong(sizes -> sizes.head + sizes.body).sum();
    }

    @Override
    public void flush() throws IOException {
        output.flush();
    }

    @Override
    public void finish() throws IOException {
        writeDictionaries();
        output.writeInt(Framing.MARKER);
        output.writeInt(0);
        ByteBuffer footer = footer();
        output.write(MemorySegment.ofBuffer(footer));
        output.writeInt(footer.remaining());
        output.write(MemorySegment.ofArray(MAGIC));
        output.flush();
        file.close();
        encoder.close();
        replacement.commit();
        replacement.close();
    }

    private ByteBuffer footer() {
        FlatBufferBuilder builder = new FlatBufferBuilder();
        int schema = IpcSchemaWriter.write(encoder.field(), builder);
        Footer.startDictionariesVector(builder, dictionaries.size());
        int dictionaryVector = blocks(builder, dictionaries, schemaEnd);
        Footer.startRecordBatchesVector(builder, batches.size());
        int batchVector = blocks(builder, batches, schemaEnd + length(dictionaries));
        return Framing.finish(
                builder, Footer.createFooter(builder, MetadataVersion.V5, schema, dictionaryVector, batchVector, 0));
    }

    /** A flatbuffer is built from its end. */
    private static int blocks(FlatBufferBuilder builder, List<Sizes> messages, long start) {
        long position = start + length(messages);
        for (Sizes sizes : messages.reversed()) {
            position -= sizes.head + sizes.body;
            Block.createBlock(builder, position, sizes.head, sizes.body);
        }
        return builder.endVector();
    }

    @Override
    public void abort() throws IOException {
        try (replacement;
                file) {
            encoder.close();
        }
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
