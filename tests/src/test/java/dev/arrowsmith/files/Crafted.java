package dev.arrowsmith.files;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.flatbuffers.FlatBufferBuilder;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.DictionaryKind;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;

/** Builds IPC bytes that no writer at hand would give. */
final class Crafted {
    static final byte[] END = ints(-1, 0);
    static final Part LONGS = b -> field(b, "n", Type.Int, Int.createInt(b, 64, true), 0);
    static final Part TEXTS = b -> field(b, "word", Type.Utf8, emptyTable(b), 0);
    static final Part WORDS = words("word", 0);

    /** Adds a table to a flatbuffer, and returns its offset. */
    interface Part extends ToIntFunction<FlatBufferBuilder> {}

    private Crafted() {}

    /** A dictionary of text that leaves its index type out. */
    static Part words(String name, long id) {
        return b -> field(b, name, Type.Utf8, emptyTable(b), encoding(b, id));
    }

    static int encoding(FlatBufferBuilder b, long id) {
        return DictionaryEncoding.createDictionaryEncoding(b, id, 0, false, DictionaryKind.DenseArray);
    }

    static int field(FlatBufferBuilder b, String name, byte kind, int type, int encoding, int... children) {
        return Field.createField(
                b, b.createString(name), true, kind, type, encoding, b.createVectorOfTables(children), 0);
    }

    static int emptyTable(FlatBufferBuilder b) {
        b.startTable(0);
        return b.endTable();
    }

    static byte[] schema(Part... fields) {
        return message(MetadataVersion.V5, MessageHeader.Schema, b -> schemaTable(b, fields), b -> 0, new byte[0], 0);
    }

    private static int schemaTable(FlatBufferBuilder b, Part... fields) {
        int[] tables = Stream.of(fields).mapToInt(field -> field.applyAsInt(b)).toArray();
        return Schema.createSchema(b, Endianness.Little, b.createVectorOfTables(tables), 0, 0);
    }

    static Batch batch(long rows) {
        return new Batch(rows);
    }

    static Batch longBatch(long... values) {
        return batch(values.length).node(values.length, 0).buffers(new byte[0], longs(values));
    }

    static Batch indexBatch(int... indices) {
        return batch(indices.length).node(indices.length, 0).buffers(new byte[0], ints(indices));
    }

    /** Each letter is a value. */
    static Batch letters(String letters) {
        int count = letters.length();
        byte[] offsets = ints(IntStream.rangeClosed(0, count).toArray());
        return batch(count).node(count, 0).buffers(new byte[0], offsets, letters.getBytes(UTF_8));
    }

    /** Returns the file format. Its footer lists the messages that have the given positions among all. */
    static byte[] file(int magicBytes, Part field, List<byte[]> messages, int[] dictionaries, int[] batches) {
        byte[] magic = "ARROW1".getBytes(UTF_8);
        FlatBufferBuilder b = new FlatBufferBuilder();
        int schema = schemaTable(b, field);
        int dictionaryBlocks = blocks(b, magicBytes, messages, dictionaries);
        int batchBlocks = blocks(b, magicBytes, messages, batches);
        b.finish(Footer.createFooter(b, MetadataVersion.V5, schema, dictionaryBlocks, batchBlocks, 0));
        byte[] footer = b.sizedByteArray();
        byte[] content = join(messages.toArray(byte[][]::new));
        return join(Arrays.copyOf(magic, magicBytes), content, footer, ints(footer.length), magic);
    }

    private static int blocks(FlatBufferBuilder b, int start, List<byte[]> messages, int[] listed) {
        Footer.startRecordBatchesVector(b, listed.length);
        for (int i = listed.length - 1; i >= 0; i--) {
            int before = messages.stream()
                    .limit(listed[i])
                    .mapToInt(message -> message.length)
                    .sum();
            byte[] message = messages.get(listed[i]);
            int head = 8 + ByteBuffer.wrap(message).order(LITTLE_ENDIAN).getInt(4);
            Block.createBlock(b, start + before, head, message.length - head);
        }
        return b.endVector();
    }

    private static byte[] message(short version, byte kind, Part header, Part pairs, byte[] body, long claimedBody) {
        FlatBufferBuilder b = new FlatBufferBuilder();
        b.finish(Message.createMessage(b, version, kind, header.applyAsInt(b), claimedBody, pairs.applyAsInt(b)));
        byte[] metadata = padded(b.sizedByteArray());
        return join(ints(-1, metadata.length), metadata, body);
    }

    private static byte[] padded(byte[] bytes) {
        return Arrays.copyOf(bytes, (bytes.length + 7) & -8);
    }

    static byte[] join(byte[]... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        Stream.of(parts).forEach(all::writeBytes);
        return all.toByteArray();
    }

    static byte[] bytes(int... values) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        IntStream.of(values).forEach(all::write);
        return all.toByteArray();
    }

    static byte[] ints(int... values) {
        return MemorySegment.ofArray(values).toArray(JAVA_BYTE);
    }

    static byte[] longs(long... values) {
        return MemorySegment.ofArray(values).toArray(JAVA_BYTE);
    }

    /** A record batch or a dictionary. */
    static final class Batch {
        private final long rows;
        private final List<long[]> nodes = new ArrayList<>();
        private final List<long[]> buffers = new ArrayList<>();
        private long[] viewBuffers = {};
        private byte[] body = {};
        private long claimedBody = -1;
        private short version = MetadataVersion.V5;
        private Part compression = b -> 0;
        private Part pairs = b -> 0;

        private Batch(long rows) {
            this.rows = rows;
        }

        Batch node(long length, long nulls) {
            nodes.add(new long[] {length, nulls});
            return this;
        }

        Batch buffers(byte[]... contents) {
            for (byte[] content : contents) {
                bufferAt(body.length, content.length);
                body = join(body, padded(content));
            }
            return this;
        }

        Batch bufferAt(long offset, long length) {
            buffers.add(new long[] {offset, length});
            return this;
        }

        Batch viewBuffers(long... counts) {
            viewBuffers = counts;
            return this;
        }

        Batch claimingBody(long length) {
            claimedBody = length;
            return this;
        }

        Batch version(short metadataVersion) {
            version = metadataVersion;
            return this;
        }

        Batch compressed(byte codec) {
            compression = b -> BodyCompression.createBodyCompression(b, codec, BodyCompressionMethod.BUFFER);
            return this;
        }

        Batch pair(String key, String value) {
            pairs = b -> b.createVectorOfTables(
                    new int[] {KeyValue.createKeyValue(b, b.createString(key), b.createString(value))});
            return this;
        }

        byte[] bytes() {
            return as(MessageHeader.RecordBatch, this::table);
        }

        byte[] asDictionary(long id, boolean delta) {
            return as(
                    MessageHeader.DictionaryBatch, b -> DictionaryBatch.createDictionaryBatch(b, id, table(b), delta));
        }

        private byte[] as(byte kind, Part header) {
            return message(version, kind, header, pairs, body, claimedBody < 0 ? body.length : claimedBody);
        }

        private int table(FlatBufferBuilder b) {
            RecordBatch.startNodesVector(b, nodes.size());
            nodes.reversed().forEach(node -> FieldNode.createFieldNode(b, node[0], node[1]));
            int nodeVector = b.endVector();
            RecordBatch.startBuffersVector(b, buffers.size());
            buffers.reversed().forEach(buffer -> Buffer.createBuffer(b, buffer[0], buffer[1]));
            int bufferVector = b.endVector();
            int views = RecordBatch.createVariadicBufferCountsVector(b, viewBuffers);
            return RecordBatch.createRecordBatch(b, rows, nodeVector, bufferVector, compression.applyAsInt(b), views);
        }
    }
}
