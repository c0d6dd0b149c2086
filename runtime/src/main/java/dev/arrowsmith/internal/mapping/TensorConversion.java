package dev.arrowsmith.internal.mapping;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.TensorType;
import dev.arrowsmith.internal.write.OutputColumn;
import dev.arrowsmith.internal.write.Slot;
import dev.arrowsmith.spi.Mapping;
import dev.arrowsmith.spi.Sink;
import java.util.ArrayList;
import java.util.List;

/**
 * Nested arrays or lists of a fixed shape, stored as one flat list for each row.
 *
 * @param <C> the outermost container
 */
public final class TensorConversion<C> extends Conversion<C> {
    final ListConversion<C, ?> lists;
    private final TensorType type;
    private final TypeMapping<?> element;

    /** Flattens the outer {@code rank} levels of a mapping of fixed-size lists. */
    public TensorConversion(int rank, Mapping<C> mapping) {
        this.lists = (ListConversion<C, ?>) ((TypeMapping<C>) mapping).conversion();
        List<Integer> shape = new ArrayList<>(List.of(lists.fixedSize()));
        ListConversion<?, ?> level = lists;
        while (shape.size() < rank) {
            level = requireNonNull(level.inner());
            shape.add(level.fixedSize());
        }
        this.type = TensorType.rowMajor(shape);
        this.element = level.container.element;
    }

    @Override
    Field field() {
        // The extension's storage type has a nullable child, whatever it holds.
        return type.field(element.field("item").withNullable(true));
    }

    @Override
    OutputColumn column(Slot slot) {
        return lists.column(slot).flatten(type.shape().size());
    }

    @Override
    Sink<C> sink(OutputColumn column) {
        return lists.sink(column);
    }

    @Override
    Decoder<C> decoder(Source source) {
        TensorType found = TensorType.of(source.field(), source.path());
        if (found != null) {
            return ListDecoder.ofTensor(lists, found, source);
        }
        // The elements may be lists themselves, so only the depth tells a flat list from nested ones.
        boolean flatList = source.type().isList() && listDepth(source.field(), source.path()) <= listDepth(field(), "");
        return flatList ? ListDecoder.ofTensor(lists, type, source) : lists.decoder(source);
    }

    private static int listDepth(Field encoded, String path) {
        Field field = encoded.decoded(path);
        return field.type().isList() ? 1 + listDepth(field.fields().getFirst(), path) : 0;
    }
}
