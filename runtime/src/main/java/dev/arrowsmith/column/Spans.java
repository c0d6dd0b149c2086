package dev.arrowsmith.column;

import dev.arrowsmith.internal.convert.Expansion;
import dev.arrowsmith.internal.convert.ListMatch;
import dev.arrowsmith.internal.convert.Numbers;
import dev.arrowsmith.internal.convert.Selection;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.node.ArrayBuffers;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Layout;

/** Where the elements of a block's lists lie. It numbers them one list after the other, and a null has none. */
final class Spans {
    final ListMatch lists;

    /** The running total of the sizes, from an arbitrary first value on. */
    long[] bounds = {0};

    /** Whether the elements are consecutive rows, so that each list starts at its bound. */
    boolean adjacent;

    private long[] starts = {};

    Spans(ColumnReader column, ListMatch lists) {
        this.lists = lists;
        if (lists.isStored() && lists.tensor() != null) {
            column.use.takes(lists.listsPerRow() * Expansion.CONTAINER_BYTES);
        }
    }

    /** Reads the offsets of consecutive rows, and returns whether they ascend by steps below 2^30 and within a limit. */
    static boolean readOffsets(Selection rows, long[] offsets, long limit) {
        int count = rows.count();
        ArrayBuffers buffers = rows.node().buffers();
        Numbers.raw(rows.node(), rows.row(0), offsets, count + 1);
        long faults = 0;
        for (int i = 0; i < count; i++) {
            faults |= offsets[i + 1] - offsets[i];
        }
        return faults >>> 30 == 0
                && offsets[0] >= buffers.firstOffset()
                && offsets[0] <= offsets[count]
                && offsets[count] <= Math.min(limit, buffers.lastOffset());
    }

    /** Reads and checks the lists of resolved rows. */
    void load(Selection rows) {
        int count = rows.count();
        bounds = bounds.length <= count ? new long[count + 1] : bounds;
        adjacent = lists.mismatch() == null && hasPlainOffsets(rows);
        if (adjacent) {
            return;
        }
        starts = starts.length < count ? new long[count] : starts;
        boolean follow = lists.stride() == 1 && lists.elements().dimension() == null;
        long first = 0;
        bounds[0] = 0;
        for (int i = 0; i < count; i++) {
            long size = rows.isNull(i)
                    ? 0
                    : Limits.requireLength(rows.node(), rows.row(i), lists.size(rows.node(), rows.row(i)));
            starts[i] = size == 0 ? 0 : lists.start(rows.node(), rows.row(i));
            first = bounds[i] == 0 ? starts[i] : first;
            follow &= size == 0 || starts[i] == first + bounds[i];
            bounds[i + 1] = bounds[i] + size;
        }
        for (int i = 0; follow && i <= count; i++) {
            bounds[i] += first;
        }
        adjacent = follow;
    }

    private boolean hasPlainOffsets(Selection rows) {
        ArrayNode node = rows.node();
        boolean plain = rows.isRange()
                && lists.takesAnySize()
                && node.type().layout() == Layout.LIST
                && readOffsets(rows, bounds, node.child(0).length());
        for (int i = 0; plain && rows.hasNulls() && i < rows.count(); i++) {
            plain = !rows.isNull(i) || size(i) == 0;
        }
        return plain;
    }

    int size(int i) {
        return (int) (bounds[i + 1] - bounds[i]);
    }

    /** Returns the row of a list's first element. */
    long start(int i) {
        return adjacent ? bounds[i] : starts[i];
    }

    /** Chooses this many elements, from one of a list on. They may run on into the lists after it. */
    void choose(Selection elements, ArrayNode child, int list, int from, int count) {
        if (adjacent) {
            elements.range(child, bounds[list] + from, count);
            return;
        }
        long[] rows = elements.list(child, count);
        long stride = lists.stride();
        for (int i = list, k = from, next = 0; next < count; i++, k = 0) {
            for (; k < size(i) && next < count; k++) {
                rows[next++] = starts[i] + k * stride;
            }
        }
    }
}
