package dev.arrowsmith.column;

import dev.arrowsmith.internal.convert.Members;
import dev.arrowsmith.internal.node.ArrayNode;

/** Reads a struct column. Its members have its rows, and are null wherever it is. */
public final class StructReader extends ParentReader {
    StructReader(ColumnReader column) {
        super(column, Members.mismatchOf(column.match));
    }

    @Override
    void load(int index, ColumnReader member) {
        ArrayNode struct = rows.node();
        member.rows.follow(rows, member.match.nodeIn(struct));
        member.load();
        if (member.match.rivals().isEmpty()) {
            return;
        }
        // A table's one row stands for all of the batch's.
        boolean whole = member.match.dimension() != null;
        for (long i = 0; i < (whole ? struct.length() : rows.count()); i++) {
            if (whole || !rows.isNull((int) i)) {
                member.match.requireNoRival(struct, whole ? i : rows.row((int) i));
            }
        }
    }
}
