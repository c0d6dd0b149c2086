package dev.arrowsmith.internal.array;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.TensorType;
import java.util.ArrayList;
import java.util.List;

/** Finds the shape of nested lists and tensors, whose rows must be equally long and follow one another. */
final class Nesting {
    /** The lists above the values, outermost first. They and the values are cut to the rows in use. */
    final List<ArrayNode> lists = new ArrayList<>();

    final ArrayNode values;
    final List<Long> shape = new ArrayList<>();
    final List<Long> strides = new ArrayList<>(List.of(1L));
    boolean permuted;

    private long from;
    private long count;

    Nesting(ArrayNode root) {
        ArrayNode node = root;
        count = root.length();
        shape.add(count);
        for (; node.type().family() == Family.LIST; node = node.child(0)) {
            lists.add(rowsInUse(node));
            descend(node);
        }
        values = rowsInUse(node);
    }

    private void descend(ArrayNode list) {
        long size = list.type().layout() == Layout.FIXED_LIST ? list.type().width() : sizeOfEachRow(list);
        strides.replaceAll(stride -> stride * size);
        TensorType tensor = TensorType.of(list.field(), list.field().name());
        if (tensor == null) {
            shape.add(size);
            strides.add(1L);
        } else {
            tensor.shape().forEach(dimension -> shape.add((long) dimension));
            strides.addAll(tensor.strides());
            permuted |= tensor.isPermuted();
        }
        from = count == 0 || size == 0 ? 0 : list.start(from);
        count *= size;
    }

    private long sizeOfEachRow(ArrayNode list) {
        long size = 0;
        for (long row = from; row < from + count; row++) {
            if (!list.isValid(row)) {
                throw list.error(Code.NULL, row, "found a null list, which only a fixed-size list gives a shape");
            }
            size = row == from ? list.size(row) : size;
            if (list.size(row) != size) {
                throw list.error(
                        Code.SHAPE, row, "found " + list.size(row) + " elements, but the first list has " + size);
            }
            if (size > 0 && list.start(row) != list.start(from) + (row - from) * size) {
                throw list.error(Code.LAYOUT, row, "found list views out of order. Cast them to plain lists");
            }
        }
        return size;
    }

    private ArrayNode rowsInUse(ArrayNode node) {
        long first = from;
        return count == node.length()
                ? node
                : node.slice(first, count)
                        .blaming((code, row, problem) -> node.error(code, row < 0 ? row : first + row, problem));
    }
}
