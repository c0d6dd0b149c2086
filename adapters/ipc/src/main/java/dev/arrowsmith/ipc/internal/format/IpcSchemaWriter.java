package dev.arrowsmith.ipc.internal.format;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Metadata;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.DictionaryKind;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Schema;

/** Writes a schema's metadata. Dictionaries are numbered in preorder, as their messages are. */
public final class IpcSchemaWriter {
    private final FlatBufferBuilder builder;
    private long nextDictionary;

    private IpcSchemaWriter(FlatBufferBuilder builder) {
        this.builder = builder;
    }

    /** Returns the offset of the table. */
    public static int write(Field root, FlatBufferBuilder builder) {
        IpcSchemaWriter writer = new IpcSchemaWriter(builder);
        int fields = writer.fields(root.fields(), "");
        return Schema.createSchema(builder, Endianness.Little, fields, writer.metadata(root.rawMetadata()), 0);
    }

    private int fields(List<Field> fields, String parent) {
        int[] tables = new int[fields.size()];
        for (int i = 0; i < tables.length; i++) {
            tables[i] = field(fields.get(i), Failures.join(parent, fields.get(i).name()));
        }
        return builder.createVectorOfTables(tables);
    }

    private int field(Field field, String path) {
        Field dictionary = field.dictionary();
        int encoding = dictionary == null ? 0 : encoding(field, dictionary, path);
        Field values = dictionary == null ? field : dictionary;
        int children = fields(values.fields(), path);
        IpcTypeWriter.Written type = new IpcTypeWriter(builder, values).write();
        int name = string(field.name(), builder);
        int metadata = metadata(field.rawMetadata());
        return org.apache.arrow.flatbuf.Field.createField(
                builder, name, field.nullable(), type.kind(), type.table(), encoding, children, metadata);
    }

    /** IPC has one field for the indices and their values, and so one encoding and one list of pairs. */
    private int encoding(Field indices, Field values, String path) {
        if (values.dictionary() != null || !values.rawMetadata().equals(Metadata.NONE)) {
            String problem = values.dictionary() != null ? "another dictionary" : "an extension type or metadata";
            throw IpcErrors.inColumn(
                    Code.TYPE, path, "Arrow IPC cannot hold a dictionary whose values have " + problem + ". Decode it");
        }
        int indexType = new IpcTypeWriter(builder, indices).write().table();
        return DictionaryEncoding.createDictionaryEncoding(
                builder, nextDictionary++, indexType, indices.isOrdered(), DictionaryKind.DenseArray);
    }

    private int metadata(Metadata metadata) {
        if (metadata.equals(Metadata.NONE)) {
            return 0;
        }
        ByteBuffer blob = ByteBuffer.wrap(metadata.blob()).order(LITTLE_ENDIAN);
        int[] pairs = new int[blob.getInt()];
        for (int i = 0; i < pairs.length; i++) {
            int key = nextText(blob);
            pairs[i] = KeyValue.createKeyValue(builder, key, nextText(blob));
        }
        return builder.createVectorOfTables(pairs);
    }

    private int nextText(ByteBuffer blob) {
        int length = blob.getInt();
        ByteBuffer text = blob.slice(blob.position(), length);
        blob.position(blob.position() + length);
        return builder.createString(text);
    }

    static int string(String text, FlatBufferBuilder builder) {
        return builder.createString(ByteBuffer.wrap(text.getBytes(UTF_8)));
    }
}
