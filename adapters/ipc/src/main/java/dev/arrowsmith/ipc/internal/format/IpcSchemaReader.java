package dev.arrowsmith.ipc.internal.format;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.google.flatbuffers.Table;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldRules;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.Metadata;
import dev.arrowsmith.internal.schema.Utf8;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Turns a schema's metadata into columns. Tables may refer to each other and share children or text, so a few bytes can
 * describe a schema of any size: each field and text is counted before it is made.
 */
public final class IpcSchemaReader {
    /** A field's own table, and its place in its parent's list. */
    private static final int MIN_FIELD_BYTES = 8;

    private static final int HEAP_PER_FIELD = 600;
    private static final int HEAP_PER_TEXT_BYTE = 6;

    private final int metadataBytes;
    private final Map<Long, IpcField> dictionaries = new HashMap<>();
    private long fields;
    private long textBytes;

    private IpcSchemaReader(int metadataBytes) {
        this.metadataBytes = metadataBytes;
    }

    /** Returns a struct of the columns, which has the schema's metadata. */
    public static IpcField read(Schema schema) {
        if (schema.endianness() != Endianness.Little) {
            throw new ArrowException(
                    Code.ENDIAN, "The Arrow IPC data is big-endian. Write it again with pyarrow, which converts it");
        }
        IpcSchemaReader reader = new IpcSchemaReader(schema.getByteBuffer().limit());
        List<IpcField> columns = reader.columns(schema.fieldsLength(), schema::fields, "", 1);
        Metadata metadata = reader.metadata(schema, schema.customMetadataLength(), schema::customMetadata);
        return column(new Field("", "+s", 0, metadata, fieldsOf(columns), null), "", columns, null);
    }

    private List<IpcField> columns(
            int count, IntFunction<org.apache.arrow.flatbuf.Field> tables, String path, int depth) {
        if (count == 0) {
            return List.of();
        }
        fields += Integer.toUnsignedLong(count);
        FieldRules.requireWithinLimits(depth, fields);
        if (fields > metadataBytes / MIN_FIELD_BYTES) {
            throw IpcErrors.malformed("the schema has more fields than the limit for " + metadataBytes
                    + " bytes of metadata, so they share children or have a cycle");
        }
        requireHeap();
        IpcField[] columns = new IpcField[count];
        Arrays.setAll(columns, i -> column(tables.apply(i), path, depth));
        return List.of(columns);
    }

    private IpcField column(org.apache.arrow.flatbuf.Field table, String parent, int depth) {
        String name = text(table.nameAsByteBuffer(), parent, "a field's name");
        String path = Failures.join(parent, name);
        count(path.length() - name.length());
        List<IpcField> children = columns(table.childrenLength(), table::children, path, depth + 1);
        String format = IpcTypeReader.format(table, path, zone -> text(zone, path, "its time zone"));
        long typeFlags = IpcTypeReader.flags(table);
        long flags = table.nullable() ? Field.NULLABLE : 0;
        Metadata metadata = metadata(table, table.customMetadataLength(), table::customMetadata);
        DictionaryEncoding encoding = table.dictionary();
        if (encoding == null) {
            Field field = new Field(name, format, flags | typeFlags, metadata, fieldsOf(children), null);
            return column(field, path, children, null);
        }
        Field values = new Field("", format, Field.NULLABLE | typeFlags, Metadata.NONE, fieldsOf(children), null);
        flags |= encoding.isOrdered() ? Field.ORDERED : 0;
        Field indices = new Field(name, IpcTypeReader.indexFormat(encoding, path), flags, metadata, List.of(), values);
        return column(indices, path, List.of(), dictionary(encoding.id(), column(values, path, children, null)));
    }

    private IpcField.Dictionary dictionary(long id, IpcField values) {
        IpcField earlier = dictionaries.putIfAbsent(id, values);
        if (earlier != null && !earlier.hasSameType(values)) {
            throw values.error(
                    Code.LAYOUT, "it shares dictionary " + id + " with '" + earlier.path() + "', but not its type");
        }
        return new IpcField.Dictionary(id, values);
    }

    private static IpcField column(
            Field field, String path, List<IpcField> children, IpcField.@Nullable Dictionary dictionary) {
        if (IpcTypeReader.isInt128(field.format()) && children.isEmpty() && dictionary == null) {
            return new IpcField(field, path, Layout.FIXED, 2 * Long.BYTES, children, null);
        }
        DataType type = field.type(path);
        return new IpcField(field, path, type.layout(), type.width(), children, dictionary);
    }

    private static List<Field> fieldsOf(List<IpcField> columns) {
        Field[] fields = new Field[columns.size()];
        Arrays.setAll(fields, i -> columns.get(i).field());
        return List.of(fields);
    }

    /** Returns the pairs as the C Data Interface lays them out, whatever bytes they hold. */
    private Metadata metadata(Table owner, int count, IntFunction<KeyValue> pairs) {
        if (CheckedFlatBuffers.count(owner, count, Integer.BYTES) == 0) {
            return Metadata.NONE;
        }
        long before = textBytes;
        count(Integer.BYTES + 2L * count * Integer.BYTES);
        for (int i = 0; i < count; i++) {
            count(size(pairs.apply(i).keyAsByteBuffer()) + size(pairs.apply(i).valueAsByteBuffer()));
        }
        ByteBuffer blob = ByteBuffer.allocate((int) (textBytes - before)).order(LITTLE_ENDIAN);
        blob.putInt(count);
        for (int i = 0; i < count; i++) {
            byte[] key = CheckedFlatBuffers.bytes(pairs.apply(i).keyAsByteBuffer());
            byte[] value = CheckedFlatBuffers.bytes(pairs.apply(i).valueAsByteBuffer());
            blob.putInt(key.length).put(key).putInt(value.length).put(value);
        }
        return Metadata.ofBlob(blob.array());
    }

    private String text(@Nullable ByteBuffer source, String path, String what) {
        count(size(source));
        byte[] bytes = CheckedFlatBuffers.bytes(source);
        String text = Utf8.decode(bytes, 0, bytes.length);
        if (text == null || text.indexOf('\0') >= 0) {
            throw IpcErrors.inColumn(Code.LAYOUT, path, what + " is not UTF-8, or holds a NUL");
        }
        return text;
    }

    private static long size(@Nullable ByteBuffer text) {
        return text == null ? 0 : text.remaining();
    }

    private void count(long bytes) {
        textBytes += Math.max(0, bytes);
        if (textBytes > Limits.SCHEMA_BYTES) {
            throw IpcErrors.malformed(
                    "the schema's names and metadata pass the limit of " + Limits.SCHEMA_BYTES + " bytes");
        }
        requireHeap();
    }

    private void requireHeap() {
        if (!Limits.fitsHeap((double) HEAP_PER_FIELD * fields + (double) HEAP_PER_TEXT_BYTE * textBytes)) {
            throw new ArrowException(
                    Code.ALLOC,
                    "The heap is too small for a schema of " + fields + " fields and " + textBytes + " bytes of text");
        }
    }
}
