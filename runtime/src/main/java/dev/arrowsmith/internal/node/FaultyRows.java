package dev.arrowsmith.internal.node;

import static dev.arrowsmith.internal.error.Failures.NO_ROW;

import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Layout;
import java.util.Arrays;

/**
 * The rows of one array that hold a fault, as ascending ranges. One row is not enough: dictionaries, runs and list views
 * share values, and the first row to refer to one may itself be unused.
 */
final class FaultyRows {
    /** Later ranges are dropped, so that an error takes a few megabytes at most. */
    private static final int MAX_BOUNDS = 1 << 20;

    /** Each range's start and end. Ranges that touch are joined, so no bound stands twice. */
    private long[] bounds = new long[2];

    private int size;

    static FaultyRows of(long row) {
        FaultyRows rows = new FaultyRows();
        if (row != NO_ROW) {
            rows.add(row, row + 1);
        }
        return rows;
    }

    /** Returns the first of these rows in a range, or {@code NO_ROW}. */
    long first(long from, long to) {
        int found = Arrays.binarySearch(bounds, 0, size, from);
        int next = found < 0 ? -found - 1 : found + 1;
        long first = next % 2 == 1 ? from : next < size ? bounds[next] : to;
        return first < to ? first : NO_ROW;
    }

    /** Returns the first of these rows of a child that a row of its parent holds, or {@code NO_ROW}. */
    long firstIn(ArrayNode parent, long row) {
        return switch (parent.type().layout()) {
            case STRUCT, SPARSE_UNION -> only(row);
            case FIXED_LIST, LIST, LIST_VIEW -> first(parent.start(row), parent.uncheckedEnd(row));
            case RUN_END -> only(parent.runEnds().runOf(row));
            case DENSE_UNION -> only(parent.buffers().sizeAt(parent.offset() + row));
            default -> only(parent.integer(row));
        };
    }

    /** Returns the parent's valid rows, from {@code start} on, that hold one of these rows of a child. */
    FaultyRows within(ArrayNode parent, long start, Field child) {
        FaultyRows holders = new FaultyRows();
        for (long row = nextCandidate(parent, start); row < parent.length() && holders.size < MAX_BOUNDS; ) {
            long end = endOfAlike(parent, row);
            if (parent.isValid(row) && firstIn(parent, row) != NO_ROW && chooses(parent, row, child)) {
                holders.add(row, end);
            }
            row = nextCandidate(parent, end);
        }
        // A view can read a member of a null struct, and that still has a row.
        long hidden = holders.size == 0 && valuesPerRow(parent) > 0 ? nextCandidate(parent, start) : Long.MAX_VALUE;
        return hidden < parent.length() ? of(hidden) : holders;
    }

    /** Skips the rows that cannot hold one, where the layout tells. Such an array may have 2^56 rows and no buffer. */
    private long nextCandidate(ArrayNode parent, long from) {
        int width = valuesPerRow(parent);
        if (size == 0 || width == 0) {
            return Long.MAX_VALUE;
        }
        long next = width < 0 ? from : first(from * width, Long.MAX_VALUE);
        return next == NO_ROW ? Long.MAX_VALUE : next / Math.max(width, 1);
    }

    /** Returns the end of the rows that all hold one if the given row does. */
    private long endOfAlike(ArrayNode parent, long row) {
        if (parent.type().layout() == Layout.RUN_END) {
            return parent.runEnds().endOf(parent.runEnds().runOf(row));
        }
        int width = valuesPerRow(parent);
        if (width < 0 || parent.buffers().validity() != null) {
            return row + 1;
        }
        long rangeEnd = bounds[Math.abs(Arrays.binarySearch(bounds, 0, size, firstIn(parent, row)) + 1)];
        return Math.ceilDiv(rangeEnd, width);
    }

    /** Returns -1 if buffers say which values a row has. */
    private static int valuesPerRow(ArrayNode parent) {
        return switch (parent.type().layout()) {
            case STRUCT, SPARSE_UNION -> 1;
            case FIXED_LIST -> parent.type().width();
            default -> -1;
        };
    }

    private static boolean chooses(ArrayNode parent, long row, Field child) {
        return parent.type().layout() != Layout.DENSE_UNION
                || parent.field().fields().get(parent.caseOf(row)).equals(child);
    }

    private long only(long row) {
        return first(row, row + 1);
    }

    private void add(long from, long to) {
        if (size > 0 && bounds[size - 1] == from) {
            bounds[size - 1] = to;
            return;
        }
        if (size == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * size);
        }
        bounds[size++] = from;
        bounds[size++] = to;
    }
}
