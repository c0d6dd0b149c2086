package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.ResolvingDecoder;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.write.OutputColumn;
import dev.arrowsmith.internal.write.Slot;
import dev.arrowsmith.spi.Sink;
import org.jspecify.annotations.Nullable;

/**
 * How one Java type is exported and imported.
 *
 * @param <T> the Java type
 */
public abstract class Conversion<T> {
    Conversion() {}

    /** Returns the exported field, with no name and not nullable. */
    abstract Field field();

    /** Returns an empty column for the field. */
    OutputColumn column(Slot slot) {
        return OutputColumn.of(field(), slot);
    }

    /** Returns what writes values to a column that {@link #column} made. */
    abstract Sink<T> sink(OutputColumn column);

    /**
     * Returns a decoder of plain, present values.
     *
     * @throws ArrowException {@code TYPE} if the source holds something else
     */
    abstract Decoder<T> decoder(Source source);

    /** Returns whether several rows may share one Java value. */
    boolean isImmutable() {
        return false;
    }

    /** Returns whether values that are not equal are sure to be stored differently. */
    boolean keepsApart() {
        return false;
    }

    /** Returns whether it reads stored bytes as they are, whatever they mean. */
    boolean readsBytes() {
        return false;
    }

    /** Returns what a null reads as. */
    @Nullable
    T absent() {
        return null;
    }

    /** Returns whether a Java value that is not null may be stored as a null. */
    boolean storesNulls() {
        return absent() != null;
    }

    /** Returns a decoder of any cells, null and encoded ones too. */
    Decoder<T> reader(Source source, boolean nullable) {
        if (!readsBytes()) {
            source.requireKnownType();
        }
        Decoder<T> plain = source.family() == Family.NULL ? Decoder.none() : decoder(source);
        return new ResolvingDecoder<>(plain, nullable || storesNulls(), absent(), isImmutable());
    }

    public final TypeMapping<T> mapping() {
        return new TypeMapping<>(this, false);
    }

    /** Writes a value that is not null. */
    @FunctionalInterface
    interface Writer<T> {
        void write(long row, T value);
    }

    /** Returns a sink that deals with nulls. All such sinks share one call site, so the commonest types avoid it. */
    static <T> Sink<T> orNull(OutputColumn column, Writer<T> present) {
        return (row, value) -> {
            if (value == null) {
                column.setNull(row);
            } else {
                present.write(row, value);
            }
        };
    }
}
