package dev.arrowsmith.internal.view;

import dev.arrowsmith.internal.array.ViewScope;
import dev.arrowsmith.internal.convert.Match;
import dev.arrowsmith.internal.node.ArrayNode;

/** A column at any depth of a view: what it is matched with, and the rows that hold it. */
public record ViewedColumn(ViewScope scope, Match match, ViewRows rows) {
    /** Returns a member of some structs, which are plain and present. */
    public static ViewedColumn member(ViewScope scope, Match member, ViewRows structs) {
        if (member.position() == Match.MISSING) {
            ArrayNode standIn = scope.keep(MissingColumn.of(
                    member.declared(), member.path(), structs.node().length()));
            return new ViewedColumn(
                    scope, Match.of(standIn.field(), member.declared(), member.path()), structs.of(standIn));
        }
        for (long i = 0; !member.rivals().isEmpty() && i < structs.length(); i++) {
            if (structs.row(i) != ViewRows.HIDDEN) {
                member.requireNoRival(structs.node(), structs.row(i));
            }
        }
        return new ViewedColumn(scope, member, structs.of(member.nodeIn(structs.node())));
    }

    /** Returns the rows as an array of their own. */
    public ArrayNode toArray() {
        return rows.toArray(scope);
    }
}
