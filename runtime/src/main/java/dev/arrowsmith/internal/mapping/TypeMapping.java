package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.write.OutputColumn;
import dev.arrowsmith.internal.write.Slot;
import dev.arrowsmith.spi.Mapping;
import org.jspecify.annotations.Nullable;

/**
 * A conversion and its nullability.
 *
 * @param marked whether the Java type itself admits {@code null}
 * @param <T> the Java type
 */
public record TypeMapping<T>(Conversion<T> conversion, boolean marked) implements Mapping<T> {
    @Override
    public TypeMapping<T> nullable() {
        return new TypeMapping<>(conversion, true);
    }

    public boolean admitsNull() {
        return marked || conversion.storesNulls();
    }

    public @Nullable T absent() {
        return conversion.absent();
    }

    public Field field(String name) {
        return conversion.field().named(name).withNullable(admitsNull());
    }

    /** Exports one value as an array. */
    public ArraySpec single(T value, BufferSet buffers) {
        OutputColumn column = conversion.column(Slot.writerRoot(buffers, 0));
        column.reserve(1);
        conversion.sink(column).set(0, value);
        return column.finish(1);
    }

    public Decoder<T> reader(Source source) {
        return conversion.reader(source, marked);
    }

    /** Returns a decoder of plain, present values. */
    public Decoder<T> decoder(Source source) {
        return conversion.decoder(source);
    }

    /** Returns the mapping of what is stored, inside any optional or adapter. */
    public TypeMapping<?> stored() {
        if (conversion instanceof OptionalConversion<?> optional) {
            return optional.value.stored();
        }
        return conversion instanceof AdapterConversion<?> adapter
                ? adapter.columns.getFirst().mapping().stored()
                : this;
    }

    /** Returns the outermost lists of what is stored, which must be lists or a tensor. */
    public ListConversion<?, ?> lists() {
        Conversion<?> stored = stored().conversion;
        return stored instanceof TensorConversion<?> tensor ? tensor.lists : (ListConversion<?, ?>) stored;
    }
}
