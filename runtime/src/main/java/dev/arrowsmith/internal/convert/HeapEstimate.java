package dev.arrowsmith.internal.convert;

import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.RunEnds;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Layout;
import java.util.Arrays;
import java.util.function.DoublePredicate;
import org.jspecify.annotations.Nullable;

/** Adds up what an array's rows take on the heap, in time that follows the array's size and not what it claims. */
final class HeapEstimate {
    /** Past any heap, and small enough that sums keep their last bytes. */
    private static final double MAX_UNIT_BYTES = 0x1p44;

    private final Expansion expansion;
    private final ArrayNode node;
    private final boolean runs;
    private final boolean countsNulls;
    private final DoublePredicate worthAdding;
    private final @Nullable HeapEstimate[] children;
    private @Nullable HeapEstimate values;

    private long visits;

    /** The sum of the units before each one. It is built once lists that overlap have cost more than that would. */
    private double @Nullable [] sums;

    /** A sum for which {@code worthAdding} is false may stay short. */
    HeapEstimate(Expansion expansion, ArrayNode node, DoublePredicate worthAdding) {
        this(expansion, node, worthAdding, false);
    }

    /** Returns an estimate that counts what lies under a plain null too, which spares it a pass over the rows. */
    static HeapEstimate withNulls(Expansion expansion, ArrayNode node, DoublePredicate worthAdding) {
        return new HeapEstimate(expansion, node, worthAdding, true);
    }

    private HeapEstimate(Expansion expansion, ArrayNode node, DoublePredicate worthAdding, boolean countsNulls) {
        this.countsNulls = countsNulls;
        this.worthAdding = worthAdding;
        this.expansion = expansion;
        this.node = node;
        this.children = new HeapEstimate[expansion.children.size()];
        this.runs = node.type().layout() == Layout.RUN_END;
    }

    double bytes(long from, long to) {
        if (expansion.isFlat() || from == to) {
            return (to - from) * expansion.bytesPerValue;
        }
        if (runs) {
            return bytesOfRuns(from, to);
        }
        boolean whole = !node.isEncoded() && (countsNulls || node.buffers().validity() == null);
        return switch (node.type().layout()) {
            case STRUCT, LIST, FIXED_LIST, VARIABLE, FIXED -> whole ? bytesOfPlain(from, to) : bytesOfUnits(from, to);
            default -> bytesOfUnits(from, to);
        };
    }

    /** Adds up rows, or whole runs. */
    private double bytesOfUnits(long from, long to) {
        long units = runs ? node.runEnds().runOf(node.length() - 1) + 1 : node.length();
        if (sums == null && visits > 2 * units && units < Limits.JAVA_LENGTH && Limits.fitsHeap(32.0 * units)) {
            double[] all = new double[(int) units + 1];
            for (int unit = 0; unit < units; unit++) {
                all[unit + 1] = all[unit] + Math.min(bytesOfUnit(unit), MAX_UNIT_BYTES);
            }
            sums = all;
        }
        if (sums != null) {
            return sums[(int) to] - sums[(int) from];
        }
        double bytes = 0;
        for (long unit = from; unit < to && worthAdding.test(bytes); unit++, visits++) {
            bytes += bytesOfUnit(unit);
        }
        return bytes;
    }

    private double bytesOfUnit(long unit) {
        if (runs) {
            return bytesOfRun(unit, 0, node.length());
        }
        if (!node.isValid(unit)) {
            return Math.min(expansion.bytesPerValue, Integer.BYTES);
        }
        if (node.isEncoded()) {
            return values().bytes(node.valueIndex(unit), node.valueIndex(unit) + 1);
        }
        if (node.type().family() == Family.UNION) {
            int index = Arrays.binarySearch(expansion.childIndices, node.caseOf(unit));
            long row = node.caseRow(unit);
            return expansion.bytesPerValue + (index >= 0 ? child(index).bytes(row, row + 1) : 0);
        }
        return bytesOfPlain(unit, unit + 1);
    }

    private double bytesOfPlain(long from, long to) {
        double own = (to - from) * expansion.bytesPerValue;
        return switch (node.type().layout()) {
            case STRUCT -> own + bytesOfMembers(from, to);
            case FIXED ->
                own + (to - from) * expansion.heapPerStoredByte * node.type().width();
            case VIEW -> own + expansion.heapPerStoredByte * node.bytes(from).byteSize();
            default -> {
                long end = node.size(to - 1) + node.start(to - 1);
                long start = Math.clamp(node.start(from), 0, end);
                yield own
                        + (node.type().isList()
                                ? child(0).bytes(start, end)
                                : expansion.heapPerStoredByte * (end - start));
            }
        };
    }

    private double bytesOfMembers(long from, long to) {
        double bytes = 0;
        for (int index = 0; index < children.length; index++) {
            bytes += child(index).bytes(from, to);
        }
        return bytes;
    }

    private double bytesOfRuns(long from, long to) {
        long first = node.runEnds().runOf(from);
        long last = node.runEnds().runOf(to - 1);
        return bytesOfRun(first, from, to)
                + (first == last ? 0 : bytesOfUnits(first + 1, last) + bytesOfRun(last, from, to));
    }

    /** Counts the rows of a run that lie in a range. */
    private double bytesOfRun(long run, long from, long to) {
        RunEnds ends = node.runEnds();
        long rows = Math.min(ends.endOf(run), to) - Math.max(run == 0 ? 0 : ends.endOf(run - 1), from);
        return rows <= 0 ? 0 : rows * values().bytes(run, run + 1);
    }

    private HeapEstimate child(int index) {
        HeapEstimate child = children[index];
        if (child == null) {
            child = new HeapEstimate(
                    expansion.children.get(index), node.child(expansion.childIndices[index]), worthAdding, countsNulls);
            children[index] = child;
        }
        return child;
    }

    private HeapEstimate values() {
        if (values == null) {
            values = new HeapEstimate(expansion, node.values(), worthAdding, countsNulls);
        }
        return values;
    }
}
