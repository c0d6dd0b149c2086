package dev.arrowsmith.internal.text;

import dev.arrowsmith.internal.array.ViewScope;
import dev.arrowsmith.internal.convert.Match;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;

/** A text column of a record's view. */
public final class TextView extends TextReader {
    private final ViewScope scope;
    private final Strings strings;

    /** Views a column in place if it has offsets, and converts it once if not. */
    public TextView(ViewScope scope, Match match, ArrayNode node) {
        this.scope = scope;
        this.strings = Strings.of(
                Strings.isPlain(node) ? node : converted(scope, match, node).blaming(node));
    }

    private static ArrayNode converted(ViewScope scope, Match match, ArrayNode node) {
        try (Store store = Edit.build(edit -> Copies.array(edit, match, node))) {
            return scope.keep(ImportedArray.of(NativeStringColumn.FIELD.named(match.path()), store.seal(), store));
        }
    }

    @Override
    Strings strings() {
        scope.requireOpen();
        return strings;
    }
}
