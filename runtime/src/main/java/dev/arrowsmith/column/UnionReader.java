package dev.arrowsmith.column;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.convert.Match;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.Names;
import dev.arrowsmith.spi.Column;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Reads a column in which each row is one of several cases. A case's column has the same rows, and is null in the others'. */
public final class UnionReader extends ParentReader {
    private static final int NONE = -1;

    /** The case for each of the producer's children, or {@link #NONE}. */
    private final int[] caseOfChild;

    /** The cases with no members that the producer holds as booleans, where false means another case. */
    private final boolean[] flags;

    private int[] chosen = {};

    UnionReader(ColumnReader column) {
        super(
                column,
                holdsCases(column.match)
                        ? null
                        : column.match.mismatch(
                                "a sealed interface", "a union, or a struct with a child for each case"));
        this.caseOfChild =
                new int[holdsCases(column.match) ? column.match.field().fields().size() : 0];
        this.flags = new boolean[matches.size()];
        Arrays.fill(caseOfChild, NONE);
        for (int k = 0; k < matches.size(); k++) {
            Match each = matches.get(k);
            // Data that lacks a case just has no such rows, so a case may be added later.
            if (each.position() != Match.MISSING) {
                caseOfChild[each.position()] = k;
                flags[k] = each.declared().role() == Column.Role.CASE
                        && each.declared().children().isEmpty()
                        && each.family() == Family.BOOLEAN;
            }
        }
        if (caseOfChild.length > 0 && IntStream.of(caseOfChild).allMatch(k -> k == NONE)) {
            throw column.match.error(
                    Code.TYPE,
                    "none of its children " + Names.ofChildren(column.match.field()) + " is one of the cases "
                            + names());
        }
    }

    private static boolean holdsCases(Match match) {
        return match.family() == Family.UNION || match.family() == Family.STRUCT;
    }

    /**
     * Returns the position of a row's case.
     *
     * @throws ArrowException {@code NULL} if the row is null
     */
    public int caseOf(int i) {
        requirePresent(i);
        return chosen[i];
    }

    @Override
    void stage() {
        ArrayNode node = rows.node();
        chosen = chosen.length < rows.count() ? new int[rows.count()] : chosen;
        for (int i = 0; i < rows.count(); i++) {
            chosen[i] = rows.isNull(i)
                    ? NONE
                    : node.type().family() == Family.UNION
                            ? caseOfUnion(node, rows.row(i))
                            : caseOfStruct(node, rows.row(i));
        }
        super.stage();
    }

    @Override
    void load(int index, ColumnReader each) {
        ArrayNode node = rows.node();
        if (node.type().layout() == Layout.DENSE_UNION) {
            long[] caseRows = each.rows.list(each.match.nodeIn(node), rows.count());
            for (int i = 0; i < rows.count(); i++) {
                caseRows[i] = chosen[i] == index ? node.caseRow(rows.row(i)) : 0;
            }
        } else {
            each.rows.follow(rows, each.match.nodeIn(node));
        }
        for (int i = 0; i < rows.count(); i++) {
            if (chosen[i] != index) {
                each.rows.hide(i);
            }
        }
        each.load();
    }

    private int caseOfUnion(ArrayNode node, long row) {
        int child = node.caseOf(row);
        int found = caseOfChild[child];
        String name = node.field().fields().get(child).name();
        if (found == NONE) {
            throw node.error(Code.TYPE, row, "found the case '" + name + "', but expected one of " + names());
        }
        if (flags[found] && !isTrue(node.child(child), node.caseRow(row))) {
            throw node.error(Code.VALUE, row, "found false for the case '" + name + "', but expected true");
        }
        return found;
    }

    private int caseOfStruct(ArrayNode node, long row) {
        int found = NONE;
        int set = 0;
        for (int child = 0; child < caseOfChild.length; child++) {
            int k = caseOfChild[child];
            if (k != NONE && !node.child(child).isNull(row) && (!flags[k] || isTrue(node.child(child), row))) {
                found = k;
                set++;
            }
        }
        if (set != 1) {
            throw node.error(
                    Code.VALUE, row, "found " + set + " of the cases " + names() + " set, but expected exactly one");
        }
        return found;
    }

    private static boolean isTrue(ArrayNode flags, long row) {
        return flags.isEncoded() ? isTrue(flags.values(), flags.valueIndex(row)) : flags.integer(row) != 0;
    }

    private List<String> names() {
        return matches.stream().map(match -> match.declared().name()).toList();
    }
}
