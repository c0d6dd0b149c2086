package dev.arrowsmith.internal.mapping;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.PrimitiveReader;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Kind;
import dev.arrowsmith.internal.schema.Primitive;
import dev.arrowsmith.internal.write.NumberColumn;
import dev.arrowsmith.internal.write.OutputColumn;
import dev.arrowsmith.internal.write.Slot;
import dev.arrowsmith.spi.Sink;

/**
 * A primitive, or its box.
 *
 * @param <T> the box
 */
public final class PrimitiveConversion<T> extends Conversion<T> {
    private final Primitive primitive;
    private final Kind kind;
    private final boolean rounds;

    /** Stores a primitive exactly. */
    public PrimitiveConversion(Primitive primitive, String format) {
        this(primitive, format, false);
    }

    /** Stores a primitive, and rounds a {@code float} to half its width if asked to. */
    public PrimitiveConversion(Primitive primitive, String format, boolean rounds) {
        this.primitive = primitive;
        this.kind = requireNonNull(Kind.ofFormat(format), format);
        this.rounds = rounds;
    }

    public Primitive primitive() {
        return primitive;
    }

    @Override
    Field field() {
        return Field.of(kind.format);
    }

    @Override
    OutputColumn column(Slot slot) {
        return new NumberColumn(slot, kind, primitive, rounds);
    }

    @Override
    Sink<T> sink(OutputColumn column) {
        return orNull(column, ((NumberColumn) column)::setBox);
    }

    public PrimitiveReader primitiveReader(Source source) {
        return new PrimitiveReader(primitive, kind, source);
    }

    @Override
    @SuppressWarnings("unchecked") // T is the box of the primitive.
    Decoder<T> decoder(Source source) {
        return new PrimitiveReader.Wrapping<>(primitiveReader(source), bits -> (T) primitive.box(bits));
    }

    @Override
    boolean isImmutable() {
        return true;
    }

    @Override
    boolean keepsApart() {
        return kind != Kind.FLOAT16;
    }
}
