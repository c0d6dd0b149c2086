package dev.arrowsmith.internal.read;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.Opaque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A producer's field while a decoder is bound to it. It looks through encodings, and notes the children in use. */
public final class Source {
    private final Field encoded;
    private final Field field;
    private final String path;
    private final Map<Integer, Source> used = new LinkedHashMap<>();
    private double heapBytes = Integer.BYTES;
    private double heapPerStoredByte;
    private boolean declared;
    private @Nullable String mismatch;

    /** Starts at a field, which errors call by the given path. */
    public Source(Field encoded, String path) {
        this.encoded = encoded;
        this.field = encoded.decoded(path);
        this.path = path;
    }

    /** Returns the field of the values, behind any dictionary or runs. */
    public Field field() {
        return field;
    }

    public DataType type() {
        return field.type();
    }

    public Family family() {
        return type().family();
    }

    public String path() {
        return path;
    }

    public boolean hasExtension(String name) {
        return field.extension().equals(name) || encoded.extension().equals(name);
    }

    /** Returns the column's metadata under a key. */
    @Nullable
    String metadata(String key) {
        return encoded.metadata().getOrDefault(key, field.metadata().get(key));
    }

    /** Notes the field that the Java side declares. One that names the same opaque type knows its values. */
    public void declare(Field expected) {
        String name = Opaque.typeName(expected);
        declared = name != null && name.equals(Opaque.typeName(encoded));
    }

    /** Refuses an opaque type, unless its values are known: declared ones, text, nulls, 128-bit integers and UUIDs. */
    public void requireKnownType() {
        Field typed = encoded.extension().equals(Opaque.EXTENSION) ? encoded : field;
        String name = Opaque.typeName(typed);
        boolean number = family() == Family.DECIMAL && field.format().equals("w:16");
        boolean known = declared || number || family() == Family.TEXT || family() == Family.NULL;
        if (name != null && !known && !name.equals("uuid")) {
            throw error(
                    Code.TYPE,
                    "found " + FieldText.brief(typed) + ", whose values only its producer knows."
                            + " Cast it there, or read binary storage as byte[]");
        }
    }

    public Source child(int index) {
        Field child = field.fields().get(index);
        return used.computeIfAbsent(
                index, i -> new Source(child, Failures.join(path, type().isList() ? "[]" : child.name())));
    }

    /**
     * Returns the decoder of a column that a Java type cannot read. Producers guess the type of a column that has no
     * values, so it fails only once it meets one.
     */
    public <T> Decoder<T> mismatch(String javaType, String expected) {
        String reads = ", but " + javaType + " reads " + expected;
        mismatch = reads;
        return Decoder.perCell((node, row) -> {
            String value = Failures.quote(ValueText.fitted(ValueText.of(node, row)));
            throw node.error(Code.TYPE, row, "found " + FieldText.brief(field) + " with the value " + value + reads);
        });
    }

    /** Returns whether the decoder that was bound to this column refuses its every value. */
    public boolean isMismatched() {
        return mismatch != null;
    }

    /** Refuses any {@link #mismatch} here or below at once, for a producer whose types are no guesses. */
    public void requireMatching() {
        if (mismatch != null) {
            throw error(Code.TYPE, "found " + FieldText.brief(field) + mismatch);
        }
        used.values().forEach(Source::requireMatching);
    }

    /** Throws unless the values are those of a batch. */
    public void requireStruct(String javaType) {
        if (family() != Family.STRUCT) {
            throw error(
                    Code.TYPE,
                    "found " + FieldText.brief(field) + ", but " + javaType + " reads a struct or a record batch");
        }
    }

    public ArrowException error(Code code, String problem) {
        return Failures.at(code, path, problem);
    }

    /** Notes the least that one value takes on the heap, where that is not a reference. */
    public void heapBytes(double bytes) {
        heapBytes = bytes;
    }

    /** Notes that each row gets its own copy of its text or bytes, and the least that a byte takes on the heap. */
    public void copiesBytes(double heapPerByte) {
        heapPerStoredByte = heapPerByte;
    }

    double heapPerStoredByte() {
        return heapPerStoredByte;
    }

    /** Returns whether the values are behind a dictionary or runs. */
    public boolean isEncoded() {
        return encoded.dictionary() != null || encoded.type().layout() == Layout.RUN_END;
    }

    double heapBytes() {
        return heapBytes;
    }

    public Map<Integer, Source> usedChildren() {
        return used;
    }
}
