package dev.arrowsmith.internal.read;

import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Layout;
import org.jspecify.annotations.Nullable;

/** Where the elements of some lists, or the bytes of some values, lie. */
public final class Ranges {
    private final Cells lists;

    /** The running total of the sizes, from an arbitrary first value on. */
    private final long[] bounds;

    /** Null where the lists are adjacent, and so start at their bounds. */
    private final @Nullable Cells starts;

    /** How far apart the neighbours within a list are. */
    private final long stride;

    private Ranges(Cells lists, long[] bounds, @Nullable Cells starts, long stride) {
        this.lists = lists;
        this.bounds = bounds;
        this.starts = starts;
        this.stride = stride;
    }

    /** Reads and checks the ranges of plain, present cells of any list layout, or of bytes with offsets. */
    public static Ranges of(ArrayNode node, Cells cells) {
        int count = cells.count();
        Layout layout = node.type().layout();
        if (cells.isRange() && (layout == Layout.LIST || layout == Layout.VARIABLE)) {
            long[] offsets = Numbers.raw(node, cells.span(cells.at(0), count + 1));
            long limit = layout == Layout.LIST
                    ? node.child(0).length()
                    : node.buffers().data().byteSize();
            if (ascend(offsets, count) && offsets[0] >= 0 && offsets[0] <= offsets[count] && offsets[count] <= limit) {
                return new Ranges(cells, offsets, null, 1);
            }
        }
        long[] starts = cells.longs(count);
        long[] bounds = cells.longs(count + 1);
        bounds[0] = 0;
        for (int i = 0; i < count; i++) {
            long row = cells.at(i);
            int size = Limits.requireLength(node, row, node.size(row));
            starts[i] = node.start(row);
            bounds[i + 1] = bounds[i] + size;
        }
        return new Ranges(cells, bounds, cells.listed(starts, count), 1);
    }

    /** Returns whether each step is one of 0 to 2^30. */
    private static boolean ascend(long[] offsets, int count) {
        long faults = 0;
        for (int i = 0; i < count; i++) {
            faults |= offsets[i + 1] - offsets[i];
        }
        return faults >>> 30 == 0;
    }

    /** Returns lists of one size. */
    public static Ranges even(Cells starts, int size, long stride) {
        long[] bounds = starts.longs(starts.count() + 1);
        for (int i = 0; i <= starts.count(); i++) {
            bounds[i] = (long) i * size;
        }
        return new Ranges(starts, bounds, starts, stride);
    }

    public int count() {
        return lists.count();
    }

    public long start(int list) {
        return starts == null ? bounds[list] : starts.at(list);
    }

    public int size(int list) {
        return (int) (bounds[list + 1] - bounds[list]);
    }

    /** Returns the number of elements in the lists before one, or in all if {@code list} is their count. */
    public long before(int list) {
        return bounds[list] - bounds[0];
    }

    /** Returns the first element of each list. */
    public Cells starts() {
        return starts != null ? starts : lists.listed(bounds, count());
    }

    /** Returns the elements of one list, with no workspace, so that an array of them may be kept. */
    public Cells cells(int list) {
        return Cells.strided(start(list), stride, size(list));
    }

    /** Returns the elements of all the lists, one after the other. */
    public Cells allCells(ArrayNode child) {
        int total = Limits.requireFits(child, before(count()), 0);
        long first = firstIfAdjacent();
        if (first >= 0) {
            return lists.span(first, total);
        }
        long[] rows = lists.longs(total);
        for (int i = 0, next = 0; i < count(); i++) {
            for (int j = 0; j < size(i); j++) {
                rows[next++] = start(i) + j * stride;
            }
        }
        return lists.listed(rows, total);
    }

    /** Returns where the first element is if all the others follow it with no gap, and -1 if not. */
    long firstIfAdjacent() {
        if (starts == null) {
            return bounds[0];
        }
        long first = 0;
        boolean adjacent = stride == 1;
        for (int i = 0; adjacent && i < count(); i++) {
            first = before(i) == 0 ? start(i) : first;
            adjacent = size(i) == 0 || start(i) == first + before(i);
        }
        return adjacent ? first : -1;
    }
}
