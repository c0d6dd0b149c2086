package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.read.Cells;
import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.Expansion;
import dev.arrowsmith.internal.read.Ranges;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.read.Workspace;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Formats;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.TensorType;
import dev.arrowsmith.internal.write.ListColumn;
import dev.arrowsmith.internal.write.OutputColumn;
import dev.arrowsmith.internal.write.Slot;
import dev.arrowsmith.internal.write.StructColumn;
import dev.arrowsmith.spi.Sink;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An array, list, set or map.
 *
 * @param <C> the container
 * @param <E> its elements
 */
public final class ListConversion<C, E> extends Conversion<C> implements WholeColumn<C> {
    public static final int ANY_SIZE = -1;

    final Container<C, E> container;
    private final String format;
    private final DataType type;

    /** Stores containers as {@code +l}, {@code +L}, {@code +w:N} or {@code +m}. */
    public ListConversion(String format, Container<C, E> container) {
        this.format = format;
        this.type = Formats.parse(format);
        this.container = container;
    }

    public TypeMapping<E> element() {
        return container.element;
    }

    /** Returns the declared size, or {@link #ANY_SIZE}. */
    public int fixedSize() {
        return type.layout() == Layout.FIXED_LIST ? type.width() : ANY_SIZE;
    }

    /** Returns the conversion of the elements if they are lists too. */
    @Nullable
    ListConversion<E, ?> inner() {
        return container.element.conversion() instanceof ListConversion<E, ?> lists
                        && lists.type.family() == Family.LIST
                ? lists
                : null;
    }

    @Override
    Field field() {
        return Field.of(format, container.element.field(type.family() == Family.MAP ? "entries" : "item"));
    }

    @Override
    ListColumn column(Slot slot) {
        TypeMapping<E> element = container.element;
        return new ListColumn(slot, type, element.conversion().column(slot.element(element.admitsNull())));
    }

    @Override
    Sink<C> sink(OutputColumn column) {
        ListColumn lists = (ListColumn) column;
        Container.Spreader<C> spreader = container.spreader(lists.elements());
        DistinctKeys<?> keys = distinctKeys(lists);
        return orNull(column, (row, value) -> {
            int size = container.size(value);
            long first = lists.open(row, size);
            spreader.spread(value, size, first);
            if (keys != null) {
                keys.check(row, value, size, first);
            }
        });
    }

    private @Nullable DistinctKeys<?> distinctKeys(ListColumn lists) {
        if (container.element.conversion() instanceof EntryConversion<?, ?> entries) {
            return new DistinctKeys<>(
                    lists, ((StructColumn) lists.elements()).members().getFirst(), entries.key());
        }
        return container.form == Container.Form.SET
                ? new DistinctKeys<>(lists, lists.elements(), container.element)
                : null;
    }

    @Override
    Decoder<C> decoder(Source source) {
        if (!source.type().isList()) {
            return type.family() == Family.MAP
                    ? source.mismatch("a Map", "maps, and lists of structs of two")
                    : source.mismatch("an array or collection", "lists");
        }
        TensorType tensor = TensorType.of(source.field(), source.path());
        // A flat Java array may read a tensor's storage, but only where that is in the logical order.
        if (tensor != null && tensor.shape().size() > 1 && (inner() != null || tensor.isPermuted())) {
            return ListDecoder.ofTensor(this, tensor, source);
        }
        return new ListDecoder<>(this, container.elementReader(source.child(0)), null, 0);
    }

    @Override
    public Field columnField(String name) {
        return container.element.field(name);
    }

    @Override
    public long rows(C column) {
        return container.size(column);
    }

    @Override
    public ArraySpec export(C values, long rows, Slot batch, String name) {
        OutputColumn column = container.element.conversion().column(batch.member(name, container.element.admitsNull()));
        column.expect(rows);
        container.spreader(column).spread(values, (int) rows, 0);
        return column.finish(rows);
    }

    @Override
    public Function<ArrayNode, C> columnReader(Source source) {
        Decoder<E> reader = container.elementReader(source);
        Expansion expansion = Expansion.of(source);
        return node -> {
            Cells first = Cells.range(0, 1).in(new Workspace(/* reuses= */ false));
            return container
                    .assemble(reader, node, Ranges.even(first, expansion.requireRowsFit(node), 1))
                    .getFirst();
        };
    }
}
