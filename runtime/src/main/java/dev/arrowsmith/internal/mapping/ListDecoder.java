package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.read.Cells;
import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.Expansion;
import dev.arrowsmith.internal.read.Ranges;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.schema.TensorType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads containers from lists, or from one dimension of a tensor. Below the first dimension, the array is the
 * tensor's storage, and a cell is the place of a container's first value in it.
 *
 * @param elements the decoder of the elements, or of the next dimension
 */
public record ListDecoder<C, E>(
        ListConversion<C, E> lists,
        Decoder<E> elements,
        @Nullable TensorType tensor,
        int dimension) implements Decoder<C> {

    /** Returns a decoder of flat lists into nested containers, by a tensor's shape and strides. */
    static <C> Decoder<C> ofTensor(ListConversion<C, ?> lists, TensorType tensor, Source source) {
        Decoder<C> decoder = level(lists, tensor, 0, source);
        // A dimension of 0 leaves no values to bound the containers before it.
        double containers = 1;
        for (int i = 0; i < tensor.shape().size() - 1 && tensor.shape().get(i) > 0; i++) {
            containers *= tensor.shape().get(i);
        }
        source.heapBytes(containers * Expansion.CONTAINER_BYTES);
        return decoder;
    }

    private static <C, E> Decoder<C> level(
            ListConversion<C, E> lists, TensorType tensor, int dimension, Source source) {
        ListConversion<E, ?> inner = lists.inner();
        boolean last = dimension == tensor.shape().size() - 1;
        boolean sizeDiffers = tensor.shape().isEmpty()
                || (lists.fixedSize() != ListConversion.ANY_SIZE
                        && lists.fixedSize() != tensor.shape().get(dimension));
        if (sizeDiffers
                || (!last && inner == null)
                || (last && inner != null && !source.child(0).type().isList())) {
            throw source.error(
                    Code.SHAPE, "found a tensor of shape " + tensor.shape() + ", which is not that of the Java type");
        }
        Decoder<E> elements = inner == null || last
                ? lists.container.elementReader(source.child(0))
                : level(inner, tensor, dimension + 1, source);
        return new ListDecoder<>(lists, elements, tensor, dimension);
    }

    /** Returns the decoder of the elements if they are a further dimension of the same tensor. */
    public @Nullable ListDecoder<?, ?> nextDimension() {
        return elements instanceof ListDecoder<?, ?> next && next.dimension > 0 ? next : null;
    }

    /** Returns the array that {@link #ranges} refers to. */
    public ArrayNode child(ArrayNode node) {
        return dimension == 0 ? node.child(0) : node;
    }

    /** Returns the checked ranges of plain, present cells. */
    Ranges ranges(ArrayNode node, Cells cells) {
        if (tensor == null) {
            return sized(node, cells, lists.fixedSize());
        }
        Cells starts = dimension == 0 ? sized(node, cells, tensor.size()).starts() : cells;
        int size = tensor.shape().get(dimension);
        if (dimension < tensor.shape().size() - 1) {
            // A later dimension of 0 leaves no values to bound the number of containers.
            Limits.requireFits(child(node), (long) cells.count() * size, 4 * Long.BYTES);
        }
        return Ranges.even(starts, size, tensor.strides().get(dimension));
    }

    private static Ranges sized(ArrayNode node, Cells cells, long size) {
        Ranges ranges = Ranges.of(node, cells);
        for (int i = 0; size != ListConversion.ANY_SIZE && i < ranges.count(); i++) {
            if (ranges.size(i) != size) {
                throw node.error(Code.SHAPE, cells.at(i), Failures.wrongSize(ranges.size(i), "elements", size));
            }
        }
        return ranges;
    }

    @Override
    public List<C> decode(ArrayNode node, Cells cells) {
        Ranges ranges = ranges(node, cells);
        Container<C, E> container = lists.container;
        List<C> containers = container.assemble(elements, child(node), ranges);
        boolean keyed = container.form == Container.Form.SET || container.form == Container.Form.MAP;
        for (int i = 0; keyed && i < ranges.count(); i++) {
            if (container.size(containers.get(i)) != ranges.size(i)) {
                throw node.error(
                        Code.VALUE,
                        cells.at(i),
                        "found a duplicate, which a Set or the keys of a Map cannot hold. Use a List");
            }
        }
        return containers;
    }
}
