package dev.arrowsmith.benchmarks;

import static dev.arrowsmith.benchmarks.Outgoing.buffer;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** A column of {@code List<Integer>}, written by hand on FFM. */
record IntLists(MemorySegment offsets, MemorySegment elements) {
    static IntLists allocate(long rows, long elements) {
        return new IntLists(buffer((rows + 1) * Integer.BYTES), buffer(elements * Integer.BYTES));
    }

    static IntLists of(Incoming column) {
        return new IntLists(column.offsets(), column.child(0, "item", "i").values(Integer.BYTES));
    }

    /** Writes a row whose elements begin at {@code start}, and returns where they end. */
    int put(int row, int start, List<Integer> values) {
        int size = values.size();
        for (int j = 0; j < size; j++) {
            elements.setAtIndex(JAVA_INT, (long) start + j, values.get(j));
        }
        offsets.setAtIndex(JAVA_INT, row + 1L, start + size);
        return start + size;
    }

    MemorySegment export(Outgoing out, int rows) {
        return out.list(rows, offsets, out.plain(offsets.getAtIndex(JAVA_INT, rows), elements));
    }

    List<Integer> get(int row) {
        int start = offsets.getAtIndex(JAVA_INT, row);
        int end = offsets.getAtIndex(JAVA_INT, row + 1L);
        List<Integer> values = new ArrayList<>(end - start);
        for (int j = start; j < end; j++) {
            values.add(elements.getAtIndex(JAVA_INT, j));
        }
        return values;
    }
}
