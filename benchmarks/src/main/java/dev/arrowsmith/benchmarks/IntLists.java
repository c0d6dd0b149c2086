package dev.arrowsmith.benchmarks;

import static dev.arrowsmith.benchmarks.Outgoing.BLOCK;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A column of {@code List<Integer>}, written by hand on FFM. It moves through Java arrays, a block at a time. */
final class IntLists {
    private final MemorySegment offsets;
    private final MemorySegment elements;
    private final int[] ends = new int[BLOCK + 1];
    private int[] values = new int[4 * BLOCK];

    IntLists(Outgoing out, long rows, long elementCount) {
        offsets = out.offsets(rows);
        elements = out.buffer(elementCount * Integer.BYTES);
    }

    IntLists(Incoming column) {
        offsets = column.offsets();
        elements = column.child(0, "item", "i").values(Integer.BYTES);
    }

    /** Gathers a row of the block, whose elements begin at {@code start}, and returns where they end. */
    int put(int row, int start, List<Integer> list) {
        int size = list.size();
        int[] target = room(start + size);
        for (int j = 0; j < size; j++) {
            target[start + j] = list.get(j);
        }
        ends[row] = start + size;
        return start + size;
    }

    private int[] room(int size) {
        if (size > values.length) {
            values = Arrays.copyOf(values, 2 * size);
        }
        return values;
    }

    void store(int from, int count) {
        int base = offsets.getAtIndex(JAVA_INT, from);
        MemorySegment.copy(values, 0, elements, JAVA_INT, (long) base * Integer.BYTES, ends[count - 1]);
        for (int i = 0; i < count; i++) {
            ends[i] += base;
        }
        MemorySegment.copy(ends, 0, offsets, JAVA_INT, (from + 1L) * Integer.BYTES, count);
    }

    MemorySegment export(Outgoing out, int rows) {
        return out.list(rows, offsets, out.plain(offsets.getAtIndex(JAVA_INT, rows), elements));
    }

    void load(int from, int count) {
        MemorySegment.copy(offsets, JAVA_INT, (long) from * Integer.BYTES, ends, 0, count + 1);
        int size = ends[count] - ends[0];
        MemorySegment.copy(elements, JAVA_INT, (long) ends[0] * Integer.BYTES, room(size), 0, size);
    }

    /** Returns a row of the block that was loaded. */
    List<Integer> get(int row) {
        int start = ends[row] - ends[0];
        int end = ends[row + 1] - ends[0];
        List<Integer> list = new ArrayList<>(end - start);
        for (int j = start; j < end; j++) {
            list.add(values[j]);
        }
        return list;
    }
}
