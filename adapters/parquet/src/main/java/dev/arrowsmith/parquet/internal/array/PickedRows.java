package dev.arrowsmith.parquet.internal.array;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Layout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of an array, with its dictionary, runs and nulls resolved. A row under a null parent is null too, so
 * whatever the buffers hold for it is never read.
 */
public final class PickedRows {
    public static final long NULL = -1;

    private final ArrayNode node;
    private final long from;
    private final int count;

    /** Each position's row, or {@link #NULL}. Without it, the rows follow one another and none is null. */
    private final long @Nullable [] rows;

    private PickedRows(ArrayNode node, long from, int count, long @Nullable [] rows) {
        this.node = node;
        this.from = from;
        this.count = count;
        this.rows = rows;
    }

    public static PickedRows range(ArrayNode node, long from, int count) {
        boolean plain = !node.isEncoded()
                && node.type().layout().hasValidity
                && node.buffers().validity() == null;
        if (plain) {
            return new PickedRows(node, from, count, null);
        }
        long[] rows = new long[count];
        Arrays.setAll(rows, i -> from + i);
        return resolved(node, rows);
    }

    public static PickedRows of(ArrayNode node, long[] rows) {
        return resolved(node, rows.clone());
    }

    private static PickedRows resolved(ArrayNode node, long[] rows) {
        boolean encoded = node.isEncoded();
        boolean byBitmap = node.type().layout().hasValidity || encoded;
        for (int i = 0; i < rows.length; i++) {
            long row = rows[i];
            if (row == NULL || (byBitmap ? !node.isValid(row) : node.isNull(row))) {
                rows[i] = NULL;
            } else if (encoded) {
                rows[i] = node.valueIndex(row);
            }
        }
        return encoded ? resolved(node.values(), rows) : new PickedRows(node, 0, rows.length, rows);
    }

    public ArrayNode node() {
        return node;
    }

    public DataType type() {
        return node.type();
    }

    public int count() {
        return count;
    }

    /** Returns whether the rows follow one another, and none is null. */
    public boolean isRange() {
        return rows == null;
    }

    /** Returns the row at a position, or {@link #NULL}. */
    public long row(int position) {
        return rows == null ? from + position : rows[position];
    }

    public boolean isNull(int position) {
        return rows != null && rows[position] == NULL;
    }

    public ArrowException error(Code code, int position, String problem) {
        return node.error(code, row(position), problem);
    }

    public PickedRows slice(int start, int length) {
        if (length == count) {
            return this;
        }
        return new PickedRows(
                node, from + start, length, rows == null ? null : Arrays.copyOfRange(rows, start, start + length));
    }

    /** Returns a bit for each position, which is set unless it is null, or null if none is. */
    public long @Nullable [] validity() {
        if (rows == null) {
            return null;
        }
        long[] words = new long[Math.ceilDiv(count, Long.SIZE)];
        long signs = 0;
        for (int i = 0; i < count; i++) {
            words[i >> 6] |= (~rows[i] >>> 63) << i;
            signs |= rows[i];
        }
        return signs < 0 ? words : null;
    }

    /** Returns the same rows of a struct's member. A union's case is null where another is set. */
    public PickedRows member(int index) {
        if (type().family() != Family.UNION) {
            return rows == null ? range(node.child(index), from, count) : of(node.child(index), rows);
        }
        long[] cases = new long[count];
        Arrays.setAll(cases, i -> isNull(i) || node.caseOf(row(i)) != index ? NULL : node.caseRow(row(i)));
        return resolved(node.child(index), cases);
    }

    /** Returns where each list or byte string starts when they are laid end to end, and where the last one ends. */
    public int[] offsets(int nullSize, int bytesPerUnit, ByteBudget budget) {
        boolean lists = type().isList();
        boolean hasOffsets = lists || type().layout() == Layout.VARIABLE;
        int[] offsets = new int[count + 1];
        double total = 0;
        for (int i = 0; i < count; i++) {
            total += isNull(i)
                    ? nullSize
                    : hasOffsets ? node.size(row(i)) : node.bytes(row(i)).byteSize();
            offsets[i + 1] = (int) total;
        }
        budget.spend(node, total * bytesPerUnit);
        return offsets;
    }

    /** Returns the elements of lists, at the given offsets. Any that a null list is given are null. */
    public PickedRows elements(int[] offsets) {
        if (rows == null && count > 0 && type().layout() != Layout.LIST_VIEW) {
            return range(node.child(0), node.start(from), offsets[count]);
        }
        long[] elements = new long[offsets[count]];
        for (int i = 0; i < count; i++) {
            long start = isNull(i) ? NULL : node.start(row(i));
            for (int j = offsets[i]; j < offsets[i + 1]; j++) {
                elements[j] = start == NULL ? NULL : start++;
            }
        }
        return resolved(node.child(0), elements);
    }
}
