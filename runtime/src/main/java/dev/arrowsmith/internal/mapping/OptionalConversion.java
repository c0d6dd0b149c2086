package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.read.Cells;
import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.PrimitiveReader;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.write.NumberColumn;
import dev.arrowsmith.internal.write.OutputColumn;
import dev.arrowsmith.internal.write.Slot;
import dev.arrowsmith.spi.Mapping;
import dev.arrowsmith.spi.Sink;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * An {@code Optional} or one of its kin, stored as its nullable value. Those of numbers move with no boxing.
 *
 * @param <T> the optional type
 */
public final class OptionalConversion<T> extends Conversion<T> {
    final TypeMapping<?> value;
    private final T empty;

    /** Wraps the mapping of the value. The class of {@code empty} tells which optional type this is. */
    public OptionalConversion(Mapping<?> value, T empty) {
        this.value = (TypeMapping<?>) value.nullable();
        this.empty = empty;
    }

    @Override
    Field field() {
        return value.conversion().field();
    }

    @Override
    OutputColumn column(Slot slot) {
        return value.conversion().column(slot);
    }

    @Override
    @SuppressWarnings("unchecked") // An Optional holds what its value's mapping takes.
    Sink<T> sink(OutputColumn column) {
        if (empty instanceof Optional) {
            Sink<Object> values = (Sink<Object>) value.conversion().sink(column);
            return orNull(column, (row, optional) -> values.set(row, ((Optional<?>) optional).orElse(null)));
        }
        NumberColumn numbers = (NumberColumn) column;
        return (row, optional) -> {
            switch (optional) {
                case OptionalInt n when n.isPresent() -> numbers.setLong(row, n.getAsInt());
                case OptionalLong n when n.isPresent() -> numbers.setLong(row, n.getAsLong());
                case OptionalDouble n when n.isPresent() -> numbers.setDouble(row, n.getAsDouble());
                case null, default -> numbers.setNull(row);
            }
        };
    }

    @Override
    @SuppressWarnings("unchecked") // T is the class of the empty value.
    Decoder<T> decoder(Source source) {
        if (empty instanceof Optional) {
            return (Decoder<T>) new Optionals<>(value.reader(source));
        }
        return new PrimitiveReader.Wrapping<>(
                ((PrimitiveConversion<?>) value.conversion()).primitiveReader(source), bits -> (T) ofBits(bits));
    }

    private Object ofBits(long bits) {
        if (empty instanceof OptionalDouble) {
            return OptionalDouble.of(Double.longBitsToDouble(bits));
        }
        return empty instanceof OptionalInt ? OptionalInt.of((int) bits) : OptionalLong.of(bits);
    }

    @Override
    Decoder<T> reader(Source source, boolean nullable) {
        return empty instanceof Optional ? decoder(source) : super.reader(source, nullable);
    }

    @Override
    T absent() {
        return empty;
    }

    /** Wraps what a decoder of nullable values reads. */
    record Optionals<V>(Decoder<V> values) implements Decoder<Optional<V>> {
        @Override
        public List<Optional<V>> decode(ArrayNode node, Cells cells) {
            return values.then((array, row, read) -> Optional.ofNullable(read)).decode(node, cells);
        }
    }
}
