package dev.arrowsmith.internal.convert;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Layout;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rows of an array that a block shows, in their order. A null keeps its place, and is never read. One thread reuses a
 * selection from block to block: it chooses rows, and then {@linkplain #resolve resolves} them to where the values are.
 */
public final class Selection {
    /** Rows that are read together: enough to spread the cost of a call, few enough to stay in the cache. */
    public static final int BLOCK = 512;

    private static final long[] NO_LONGS = {};

    private @Nullable ArrayNode node;
    private int count;
    private long first;

    /** Null where the rows follow {@link #first}. */
    private long @Nullable [] rows;

    /** Null where every row is. */
    private boolean @Nullable [] present;

    // The rows as they were chosen, which errors name.
    private @Nullable ArrayNode chosenNode;
    private long chosenFirst;
    private long @Nullable [] chosenRows;

    private long[] listed = NO_LONGS;
    private long[] indices = NO_LONGS;
    private long[] scratch = NO_LONGS;
    private boolean[] flags = {};

    /** Chooses consecutive rows. */
    public void range(ArrayNode array, long from, int length) {
        choose(array, length, from, null, null);
    }

    /** Chooses rows one by one, which the caller writes to the result. */
    public long[] list(ArrayNode array, int length) {
        listed = roomFor(listed, length);
        choose(array, length, 0, listed, null);
        return listed;
    }

    /** Chooses the rows of a parent in one of its children. */
    public void follow(Selection parent, ArrayNode child) {
        choose(child, parent.count, parent.first, parent.rows, parent.present);
    }

    /** Chooses nothing, and lets go of the array. */
    public void clear() {
        choose(null, 0, 0, null, null);
    }

    private void choose(
            @Nullable ArrayNode array, int length, long from, long @Nullable [] each, boolean @Nullable [] valid) {
        node = chosenNode = array;
        first = chosenFirst = from;
        rows = chosenRows = each;
        count = length;
        present = valid;
    }

    /** Makes a row null. */
    public void hide(int i) {
        ownFlags()[i] = false;
    }

    public void hideAll() {
        Arrays.fill(ownFlags(), 0, count, false);
    }

    @SuppressWarnings("ReferenceEquality") // A parent's flags are shared until a row is hidden.
    private boolean[] ownFlags() {
        if (present != flags) {
            flags = flags.length < count ? new boolean[count] : flags;
            if (present == null) {
                Arrays.fill(flags, 0, count, true);
            } else {
                System.arraycopy(present, 0, flags, 0, count);
            }
            present = flags;
        }
        return flags;
    }

    /** Hides the nulls, and follows dictionaries and runs. A union's row is null with its case only if {@code intoUnions}. */
    public void resolve(boolean intoUnions) {
        for (ArrayNode array = node(); ; array = array.values()) {
            node = array;
            hideNulls(array, intoUnions);
            if (!array.isEncoded()) {
                return;
            }
            followIndices(array);
        }
    }

    private void hideNulls(ArrayNode array, boolean intoUnions) {
        MemorySegment validity = array.buffers().validity();
        if (array.type().layout() == Layout.NULL) {
            hideAll();
        } else if (validity != null && rows == null && present == null) {
            if (Bits.count(validity, array.offset() + first, count) < count) {
                Bits.unpack(validity, array.offset() + first, ownFlags(), 0, count);
            }
        } else if (validity != null || (intoUnions && array.type().family() == Family.UNION)) {
            for (int i = 0; i < count; i++) {
                if (!isNull(i) && (validity != null ? !array.isValid(row(i)) : array.isNull(row(i)))) {
                    hide(i);
                }
            }
        }
    }

    private void followIndices(ArrayNode array) {
        indices = roomFor(indices, count);
        if (array.field().dictionary() != null && rows == null) {
            Numbers.raw(array, first, indices, count);
            long size = array.values().length();
            for (int i = 0; i < count; i++) {
                if ((indices[i] < 0 || indices[i] >= size) && !isNull(i)) {
                    throw array.badIndex(first + i);
                }
            }
        } else {
            for (int i = 0; i < count; i++) {
                indices[i] = isNull(i) ? 0 : array.valueIndex(row(i));
            }
        }
        rows = indices;
    }

    public ArrayNode node() {
        return requireNonNull(node);
    }

    public int count() {
        return count;
    }

    /** Returns whether the rows follow one another, the nulls among them too. */
    public boolean isRange() {
        return rows == null;
    }

    public boolean hasNulls() {
        return present != null;
    }

    /** Returns whether a row is null, and throws if the block has no such row. */
    public boolean isNull(int i) {
        Objects.checkIndex(i, count);
        return present != null && !present[i];
    }

    public long row(int i) {
        return rows == null ? first + i : rows[i];
    }

    /** Returns an array with arbitrary contents and room for one more value than there are rows. */
    public long[] scratch() {
        scratch = roomFor(scratch, count + 1);
        return scratch;
    }

    /** Returns the error for a fault in a row. */
    public ArrowException error(Code code, int i, String problem) {
        return requireNonNull(chosenNode).error(code, chosenRows == null ? chosenFirst + i : chosenRows[i], problem);
    }

    private static long[] roomFor(long[] array, int length) {
        return array.length < length ? new long[length] : array;
    }
}
