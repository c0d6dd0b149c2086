package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.read.Texts;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.write.BinarySink;
import dev.arrowsmith.internal.write.ColumnSink;
import dev.arrowsmith.internal.write.FixedSink;
import dev.arrowsmith.internal.write.Slot;
import dev.arrowsmith.internal.write.ViewSink;

/** A {@code byte[]} as one binary value. */
public final class BinaryConversion extends Conversion<byte[]> {
    private final Field field;

    /** Stores bytes in any binary format. */
    public BinaryConversion(String format) {
        this.field = Field.of(format);
    }

    @Override
    protected Field field() {
        return field;
    }

    @Override
    protected ColumnSink<byte[]> sink(Slot slot) {
        DataType type = field.type();
        if (type.layout() != Layout.FIXED) {
            return type.layout() == Layout.VIEW ? new ViewSink(slot) : new BinarySink(slot, type.width() == Long.BYTES);
        }
        return new FixedSink<byte[]>(slot, type.width()) {
            @Override
            protected void write(long row, byte[] value) {
                if (value.length != width) {
                    throw slot.error(Code.SHAPE, row, wrongSize(value));
                }
                values.putBytes(row * width, value);
            }
        };
    }

    @Override
    protected Decoder<byte[]> decoder(Source source) {
        if (source.family() != Family.BINARY && !source.field().format().startsWith("w:")) {
            return Texts.onlyNulls(source, "byte[]", "binary, or with kind = INT8 a list");
        }
        source.copiesBytes(1);
        return Decoder.perCell((node, row) -> {
            byte[] value = node.byteArray(row);
            if (field.type().layout() == Layout.FIXED
                    && value.length != field.type().width()) {
                throw node.error(Code.SHAPE, row, wrongSize(value));
            }
            return value;
        });
    }

    @Override
    protected boolean isImmutable() {
        return false;
    }

    private String wrongSize(byte[] value) {
        return "found " + value.length + " bytes, but the shape asks for "
                + field.type().width();
    }
}
