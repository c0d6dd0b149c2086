package dev.arrowsmith.internal.data;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Owner;
import dev.arrowsmith.internal.memory.Validity;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FlatShape;
import dev.arrowsmith.internal.schema.Kind;
import dev.arrowsmith.internal.schema.Metadata;
import dev.arrowsmith.internal.schema.TensorType;
import java.util.List;
import java.util.stream.LongStream;

/** Builds one primitive array of a known length, in any order. Each row must be written once. */
public final class ArrayBuilder implements AutoCloseable {
    private static final String NAME = "values";

    private final BufferSet buffers = new BufferSet();
    private final Buffer values = buffers.newBuffer();
    private final Validity validity = new Validity(buffers);
    private final Kind kind;
    private final long length;

    /** Allocates the values, whose contents are arbitrary. */
    public ArrayBuilder(Kind kind, long length) {
        this.kind = kind;
        this.length = length;
        if (kind == Kind.BOOL) {
            values.reserve(Bits.bytesFor(length));
        } else {
            values.reserve(length, kind.width);
        }
        validity.reserve(length);
    }

    public Buffer values() {
        return values;
    }

    public Validity validity() {
        return validity;
    }

    public long byteSize() {
        return kind == Kind.BOOL ? Bits.bytesFor(length) : length * kind.width;
    }

    public void setBits(long row, long bits) {
        if (kind == Kind.BOOL) {
            values.putBoolean(row, bits != 0);
        } else {
            values.putInteger(row, kind.width, bits);
        }
    }

    public void setNull(long row) {
        validity.setNull(row);
        setBits(row, 0);
    }

    /** Exports a flat, column-major array. */
    public ArrowData exportFlat(long... dimensions) {
        return export(flatField(kind, dimensions), dimensions[0]);
    }

    /** Exports a row-major array as a tensor for each index of its first dimension. */
    public ArrowData exportTensor(long... dimensions) {
        return export(tensorField(kind, dimensions), dimensions[0]);
    }

    public ArrowData export(Field field, long rows) {
        return export(field, rows, finish(), buffers);
    }

    /** Exports values under a {@link #flatField}, or as the {@code rows} of a {@link #tensorField}. */
    public static ArrowData export(Field field, long rows, ArraySpec values, Owner owner) {
        ArraySpec array =
                field.fields().isEmpty() ? values : ArraySpec.of(rows, 0, 0).withChildren(values);
        return NativeData.export(field, array, owner);
    }

    public static Field flatField(Kind kind, long... dimensions) {
        return field(kind, NAME).withMetadata(FlatShape.metadata(dimensions));
    }

    public static Field tensorField(Kind kind, long... dimensions) {
        TensorType type = TensorType.rowMajor(
                LongStream.of(dimensions).skip(1).mapToObj(Math::toIntExact).toList());
        if (type.size() > Integer.MAX_VALUE) {
            throw new ArrowException(
                    Code.SHAPE,
                    "A tensor of shape " + type.shape() + " has more elements than a fixed-size list holds");
        }
        return type.field(field(kind, "item")).named(NAME).withNullable(true);
    }

    /** Returns the array for our own use. */
    public ImportedArray toArray(String name) {
        return ImportedArray.of(field(kind, name), finish(), buffers);
    }

    private static Field field(Kind kind, String name) {
        return new Field(name, kind.format, Field.NULLABLE, Metadata.NONE, List.of(), null);
    }

    private ArraySpec finish() {
        long address = kind == Kind.BOOL ? Bits.seal(values, length) : values.seal(byteSize());
        return ArraySpec.of(length, validity.nullCount(), validity.seal(length), address);
    }

    @Override
    public void close() {
        buffers.close();
    }
}
