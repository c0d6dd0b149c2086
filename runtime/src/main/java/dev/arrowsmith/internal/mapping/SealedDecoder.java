package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.read.Cells;
import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** Sorts rows by their case, reads each case as a column, and puts the rows back in order. */
final class SealedDecoder<T> implements Decoder<T> {
    private record Case<T>(int child, boolean flag, Decoder<? extends T> reader) {}

    private final List<Case<T>> cases = new ArrayList<>();
    /** The index in {@link #cases} for each of the source's children, or -1. */
    private final int[] caseOfChild;

    private final List<String> names;

    @SuppressWarnings("unchecked") // Each case is a T.
    SealedDecoder(List<ColumnSpec<?>> declared, Source source) {
        this.names = declared.stream().map(ColumnSpec::name).toList();
        this.caseOfChild = new int[source.field().fields().size()];
        Arrays.fill(caseOfChild, -1);
        int[] children = ColumnSpec.find(declared, source);
        for (int i = 0; i < children.length; i++) {
            // Data that lacks a case just has no such rows, so a case may be added later.
            if (children[i] != Names.MISSING) {
                Source child = source.child(children[i]);
                TypeMapping<?> mapping = declared.get(i).mapping();
                boolean flag = ((CaseConversion<?>) mapping.conversion()).isFlag(child);
                caseOfChild[children[i]] = cases.size();
                cases.add(new Case<>(children[i], flag, (Decoder<? extends T>) mapping.reader(child)));
            }
        }
        if (cases.isEmpty() && caseOfChild.length > 0) {
            throw source.error(
                    Code.TYPE,
                    "none of its children " + Names.ofChildren(source.field()) + " is one of the cases " + names);
        }
    }

    @Override
    public List<T> decode(ArrayNode node, Cells cells) {
        boolean union = node.type().family() == Family.UNION;
        int[] chosen = new int[cells.count()];
        int[] counts = new int[cases.size()];
        for (int i = 0; i < chosen.length; i++) {
            chosen[i] = union ? caseOfUnion(node, cells.at(i)) : caseOfStruct(node, cells.at(i));
            counts[chosen[i]]++;
        }
        long[][] rows = new long[counts.length][];
        Arrays.setAll(rows, index -> new long[counts[index]]);
        Arrays.fill(counts, 0);
        for (int i = 0; i < chosen.length; i++) {
            rows[chosen[i]][counts[chosen[i]]++] = union ? node.caseRow(cells.at(i)) : cells.at(i);
        }
        List<Iterator<? extends T>> read = new ArrayList<>(cases.size());
        for (Case<T> each : cases) {
            long[] caseRows = rows[read.size()];
            read.add(each.reader
                    .decode(node.child(each.child), cells.listed(caseRows, caseRows.length))
                    .iterator());
        }
        List<T> values = new ArrayList<>(chosen.length);
        for (int index : chosen) {
            values.add(read.get(index).next());
        }
        return values;
    }

    private int caseOfUnion(ArrayNode node, long row) {
        int child = node.caseOf(row);
        if (caseOfChild[child] < 0) {
            throw node.error(
                    Code.TYPE,
                    row,
                    "found the case '" + node.field().fields().get(child).name() + "', but expected one of " + names);
        }
        Case<T> found = cases.get(caseOfChild[child]);
        if (found.flag && !isTrue(node.child(child), node.caseRow(row))) {
            throw node.error(
                    Code.VALUE,
                    row,
                    "found false for the case '"
                            + node.field().fields().get(child).name() + "', but expected true");
        }
        return caseOfChild[child];
    }

    private int caseOfStruct(ArrayNode node, long row) {
        int found = -1;
        int set = 0;
        for (int index = 0; index < cases.size(); index++) {
            Case<T> each = cases.get(index);
            ArrayNode child = node.child(each.child);
            if (!child.isNull(row) && (!each.flag || isTrue(child, row))) {
                found = index;
                set++;
            }
        }
        if (set != 1) {
            throw node.error(
                    Code.VALUE, row, "found " + set + " of the cases " + names + " set, but expected exactly one");
        }
        return found;
    }

    private static boolean isTrue(ArrayNode flags, long row) {
        return flags.isEncoded() ? isTrue(flags.values(), flags.valueIndex(row)) : flags.integer(row) != 0;
    }
}
