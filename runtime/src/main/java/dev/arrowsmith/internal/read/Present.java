package dev.arrowsmith.internal.read;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Those of some cells that are not null, traced through dictionaries and runs to where their values are stored.
 *
 * @param node the array that stores the values
 * @param cells the rows of that array
 * @param positions the position that each has among the cells asked for, or null if none of those is null
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Present(ArrayNode node, Cells cells, int @Nullable [] positions) {
    public static Present of(ArrayNode node, Cells cells) {
        if (node.isEncoded()) {
            return decoded(node, cells);
        }
        boolean indirect = !node.type().layout().hasValidity;
        if (!indirect && allValid(node, cells)) {
            return new Present(node, cells, null);
        }
        long[] rows = cells.longs(cells.count());
        int[] positions = cells.ints(cells.count());
        int count = 0;
        MemorySegment validity = node.buffers().validity();
        // Each row is noted, and kept by moving on: a branch on random nulls would mispredict.
        for (int i = 0; i < cells.count(); i++) {
            long row = cells.at(i);
            rows[count] = row;
            positions[count] = i;
            count += validity != null ? Bits.bit(validity, node.offset() + row) : node.isNull(row) ? 0 : 1;
        }
        return new Present(node, cells.listed(rows, count), count == cells.count() ? null : positions);
    }

    static boolean allValid(ArrayNode node, Cells cells) {
        MemorySegment validity = node.buffers().validity();
        return validity == null
                || (cells.isRange()
                        && Bits.count(validity, node.offset() + cells.at(0), cells.count()) == cells.count());
    }

    private static Present decoded(ArrayNode node, Cells cells) {
        if (node.field().dictionary() != null && allValid(node, cells)) {
            return of(node.values(), indices(node, cells));
        }
        long[] indices = cells.longs(cells.count());
        int[] outer = cells.ints(cells.count());
        int count = 0;
        for (int i = 0; i < cells.count(); i++) {
            if (node.isValid(cells.at(i))) {
                outer[count] = i;
                indices[count++] = node.valueIndex(cells.at(i));
            }
        }
        Present inner = of(node.values(), cells.listed(indices, count));
        for (int i = 0; inner.positions != null && i < inner.cells.count(); i++) {
            outer[i] = outer[inner.positions[i]];
        }
        return new Present(inner.node, inner.cells, inner.cells.count() == cells.count() ? null : outer);
    }

    /** Reads the dictionary indices of valid cells in bulk. */
    private static Cells indices(ArrayNode node, Cells cells) {
        long[] indices = Numbers.raw(node, cells);
        long size = node.values().length();
        for (int i = 0; i < cells.count(); i++) {
            if (indices[i] < 0 || indices[i] >= size) {
                throw node.badIndex(cells.at(i));
            }
        }
        return cells.listed(indices, cells.count());
    }

    /** Does what {@link #of} does, and refuses a null. */
    public static Present required(ArrayNode node, Cells cells, String fix) {
        Present present = of(node, cells);
        if (present.positions != null) {
            int position = 0;
            while (position < present.cells.count() && present.positions[position] == position) {
                position++;
            }
            throw node.error(Code.NULL, cells.at(position), "found null, but " + fix);
        }
        return present;
    }

    /** Returns the position among the cells asked for of the {@code index}th value that is present. */
    public int position(int index) {
        return positions == null ? index : positions[index];
    }

    /** Returns the index among these of each cell asked for, or -1 for a null. It is null if there is no null. */
    public int @Nullable [] positionsOf(Cells asked) {
        if (positions == null) {
            return null;
        }
        int[] indices = asked.ints(asked.count());
        Arrays.fill(indices, 0, asked.count(), -1);
        for (int i = 0; i < cells.count(); i++) {
            indices[positions[i]] = i;
        }
        return indices;
    }

    /** Does what {@link #positionsOf} does for a range of a plain array whose nulls keep their places. */
    public static int @Nullable [] positionsInPlace(ArrayNode node, Cells range) {
        MemorySegment validity = node.buffers().validity();
        if (validity == null) {
            return null;
        }
        boolean[] valid = (boolean[]) range.workspace.array(Primitive.BOOLEAN, range.count());
        Bits.unpack(validity, node.offset() + range.at(0), valid, 0, range.count());
        int[] indices = range.ints(range.count());
        for (int i = 0; i < range.count(); i++) {
            indices[i] = i | ((valid[i] ? 1 : 0) - 1);
        }
        return indices;
    }

    /** Returns {@code count} values: the present ones in their positions, and {@code absent} elsewhere. */
    public <T> List<T> spread(List<T> values, int count, @Nullable T absent) {
        if (positions == null) {
            return values;
        }
        Values<T> all = new Values<>(count);
        for (int position = 0; absent != null && position < count; position++) {
            all.put(position, absent);
        }
        for (int i = 0; i < values.size(); i++) {
            all.put(positions[i], values.get(i));
        }
        return all;
    }
}
