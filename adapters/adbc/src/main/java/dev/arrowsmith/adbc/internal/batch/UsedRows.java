package dev.arrowsmith.adbc.internal.batch;

import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Family;
import java.util.BitSet;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Tells the rows of a child that its parent shows. The others may hold anything. */
final class UsedRows implements LongPredicate {
    private final ArrayNode parent;
    private final int child;
    private final LongPredicate usedInParent;

    /** Found at the first question, which for clean data never comes. */
    private @Nullable BitSet used;

    UsedRows(ArrayNode parent, int child, LongPredicate usedInParent) {
        this.parent = parent;
        this.child = child;
        this.usedInParent = usedInParent;
    }

    @Override
    public boolean test(long row) {
        if (parent.type().family() == Family.STRUCT) {
            return parent.isValid(row) && usedInParent.test(row);
        }
        if (used == null) {
            used = find();
        }
        return used.get(Math.toIntExact(row));
    }

    private BitSet find() {
        BitSet found = new BitSet();
        for (long row = 0; row < parent.length(); row++) {
            if (!parent.isValid(row) || !usedInParent.test(row)) {
                continue;
            }
            if (parent.isEncoded()) {
                found.set(Math.toIntExact(parent.valueIndex(row)));
            } else if (parent.type().isList()) {
                found.set(Math.toIntExact(parent.start(row)), Math.toIntExact(parent.start(row) + parent.size(row)));
            } else if (parent.caseOf(row) == child) {
                found.set(Math.toIntExact(parent.caseRow(row)));
            }
        }
        return found;
    }
}
