package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.ResolvingDecoder;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.write.ColumnSink;
import dev.arrowsmith.internal.write.Slot;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/**
 * How one Java type is exported and imported.
 *
 * @param <T> the Java type
 */
public abstract class Conversion<T> {
    protected Conversion() {}

    /** Returns the exported field, with no name and not nullable. */
    protected abstract Field field();

    /** Returns an empty sink. */
    protected abstract ColumnSink<T> sink(Slot slot);

    /**
     * Returns a decoder of plain, present values.
     *
     * @throws ArrowException {@code TYPE} if the source holds something else
     */
    protected abstract Decoder<T> decoder(Source source);

    /** Returns whether several rows may share one Java value. */
    protected boolean isImmutable() {
        return true;
    }

    /** Returns what a null reads as. */
    protected @Nullable T absent() {
        return null;
    }

    /** Returns whether a Java value that is not null may be stored as a null. */
    protected boolean storesNulls() {
        return absent() != null;
    }

    /** Returns a decoder of any cells, null and encoded ones too. */
    protected Decoder<T> reader(Source source, boolean nullable) {
        if (!(this instanceof BinaryConversion)) {
            source.requireKnownType();
        }
        Decoder<T> plain = source.family() == Family.NULL ? (node, cells) -> new ArrayList<>() : decoder(source);
        return new ResolvingDecoder<>(plain, nullable || storesNulls(), absent(), isImmutable());
    }

    public final TypeMapping<T> mapping() {
        return new TypeMapping<>(this, false);
    }
}
