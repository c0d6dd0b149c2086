package dev.arrowsmith.internal.convert;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.memory.Allocator;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.Footprint;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.schema.Layout;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Refuses rows that could never fit the heap, before anything is allocated for them. A few bytes of runs, nulls or
 * views can claim more values than any machine holds. Every figure here is a lower bound.
 */
public final class Expansion {
    /** The least that an array or collection takes. */
    public static final int CONTAINER_BYTES = 16;

    final double bytesPerValue;
    final double heapPerStoredByte;

    /** The children that are read and may expand, and the position of each in the array, ascending. */
    final List<Expansion> children;

    final int[] childIndices;

    /** The same with plain text and bytes, whose nulls cost a pass and so are counted only where that may matter. */
    private final @Nullable Expansion thorough;

    private Expansion(HeapUse use, Map<Integer, Expansion> expanding, @Nullable Expansion thorough) {
        this.thorough = thorough;
        this.children = List.copyOf(expanding.values());
        this.childIndices = new int[expanding.size()];
        int next = 0;
        for (int index : expanding.keySet()) {
            childIndices[next++] = index;
        }
        this.bytesPerValue = use.bytesPerValue;
        this.heapPerStoredByte = use.bytesPerStoredByte;
    }

    /** Returns the expansion of a column whose readers are all made. */
    public static Expansion of(HeapUse use) {
        return of(use, /* repeats= */ false, of(use, /* repeats= */ true, null));
    }

    /** Plain text and bytes take no more than the producer holds, unless something above them repeats its rows. */
    private static Expansion of(HeapUse use, boolean repeats, @Nullable Expansion thorough) {
        Map<Integer, Expansion> expanding = new TreeMap<>();
        boolean childrenRepeat = repeats || repeatsValues(use.encoded);
        for (Map.Entry<Integer, HeapUse> child : use.children.entrySet()) {
            Expansion below = of(child.getValue(), childrenRepeat, null);
            boolean copiesRepeat =
                    below.heapPerStoredByte > 0 && (childrenRepeat || repeatsValues(child.getValue().encoded));
            if (use.encoded.decoded("").type().isList() || !below.children.isEmpty() || copiesRepeat) {
                expanding.put(child.getKey(), below);
            }
        }
        return new Expansion(use, expanding, thorough);
    }

    private static boolean repeatsValues(Field field) {
        return switch (field.type().layout()) {
            case RUN_END, VIEW, LIST_VIEW, DENSE_UNION -> true;
            default -> field.dictionary() != null;
        };
    }

    /** Refuses to write out more runs or nulls than an import would, since no buffer bounds their rows. */
    public static void requireConvertible(ArrayNode node, long rows) {
        if (node.type().layout().buffers == 0 && node.length() > Limits.JAVA_LENGTH) {
            String problem = "found " + node.length() + " rows of " + FieldText.brief(node.field()) + ", but at most "
                    + Limits.JAVA_LENGTH + " are written out at once. Read it in slices";
            throw node.error(Code.ALLOC, problem);
        }
        Footprint.requireAffordable(node, (double) rows * Long.BYTES);
    }

    /** Returns the bytes of a text column once its views, dictionary or runs are written out. */
    public static long textBytes(ArrayNode node) {
        HeapUse text = new HeapUse(node.field());
        text.takes(0);
        text.copiesBytes(1);
        double bytes = new HeapEstimate(of(text), node, sum -> true).bytes(0, node.length());
        Footprint.requireAffordable(node, bytes);
        return (long) Math.min(bytes, 2.0 * Allocator.MAX_BYTES);
    }

    /** Refuses an array that would not fit if all of it were read, or only its rows if it is {@code absent}. Returns its length. */
    public int requireRowsFit(ArrayNode node, boolean absent) {
        int rows = Limits.requireFits(node, node.length(), bytesPerValue);
        if (!absent) {
            check(node, 0, rows);
        }
        return rows;
    }

    /** Refuses rows whose contents would not fit. */
    public void check(ArrayNode node, long from, long to) {
        if (thorough != null && !Limits.fitsHeap(thorough.storedBytes(node))) {
            thorough.check(node, from, to);
        } else if (!isFlat()) {
            Limits.requireHeap(node, new HeapEstimate(this, node, Limits::fitsHeap).bytes(from, to));
        }
    }

    /** Returns how many of {@code count} rows take about {@code bytes} of heap at most, and at least one. */
    public int rowsWithin(ArrayNode node, long from, int count, int bytes) {
        Expansion all = thorough == null ? this : thorough;
        int rows = count;
        try {
            while (rows > 1
                    && HeapEstimate.withNulls(all, node, sum -> sum <= bytes).bytes(from, from + rows) > bytes) {
                rows /= 2;
            }
        } catch (ArrowException e) {
            // Reading the rows reports the fault in its turn, unless a null hides it.
            return rows;
        }
        return rows;
    }

    /** Returns what one copy of all the plain text and bytes that are read would take. */
    private double storedBytes(ArrayNode node) {
        if (node.isEncoded()) {
            return 0;
        }
        boolean variable = heapPerStoredByte > 0 && node.type().layout() == Layout.VARIABLE;
        double bytes = heapPerStoredByte
                * (variable
                        ? node.buffers().data().byteSize()
                        : (double) node.length() * node.type().width());
        for (int i = 0; i < childIndices.length; i++) {
            bytes += children.get(i).storedBytes(node.child(childIndices[i]));
        }
        return bytes;
    }

    /** Returns whether every value counts the same. */
    boolean isFlat() {
        return children.isEmpty() && heapPerStoredByte == 0;
    }
}
