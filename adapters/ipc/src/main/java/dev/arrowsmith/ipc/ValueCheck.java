package dev.arrowsmith.ipc;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArrayStruct;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.Offsets;
import dev.arrowsmith.internal.node.Validator;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Layout;

/**
 * Checks every offset, index, view and text of a decoded array, in time that is linear in its bytes. The rules and their
 * messages are {@link Validator}'s, which is asked wherever a bulk pass cannot prove an array right.
 *
 * <p>Unlike {@code ArrowData.validate()}, it covers the parts of a child that no row uses, since a native consumer may
 * read them. It leaves dictionaries out, which are checked once, as they are decoded.
 */
final class ValueCheck {
    private ValueCheck() {}

    static void checkChild(ArrayNode parent, int index, Column child) {
        boolean holdsAnyBits = child.dictionary() == null
                && (child.layout() == Layout.FIXED || child.layout() == Layout.BITS || child.layout() == Layout.NULL);
        if (!holdsAnyBits) {
            check(parent.wholeChild(index), child);
        }
    }

    private static void check(ArrayNode node, Column column) {
        switch (column.layout()) {
            case LIST -> {
                // The child stays closed, since the runtime may not know its format.
                if (!Offsets.ascend(node, node.struct().child(0).length())) {
                    Validator.validateRows(node);
                }
            }
            case VIEW -> ViewCheck.check(node);
            case FIXED -> indices(node);
            default -> Validator.validateRows(node);
        }
        if (node.type().family() == Family.MAP) {
            entries(node);
        }
        for (int i = 0; i < column.children().size(); i++) {
            checkChild(node, i, column.children().get(i));
        }
    }

    private static void indices(ArrayNode node) {
        long values = node.struct().dictionary().length();
        for (long row = 0; row < node.length(); row++) {
            long index = node.integer(row);
            // pandas leaves -1 under a null.
            if ((index < 0 || index >= values) && node.isValid(row)) {
                throw node.badIndex(row);
            }
        }
    }

    /** Arrow C++ aborts the process on a null entry or key. */
    private static void entries(ArrayNode map) {
        ArrayStruct entries = map.struct().child(0);
        if (entries.nullCount() > 0 || entries.child(0).nullCount() > 0) {
            throw map.error(Code.NULL, Failures.NO_ROW, "a map has no null entries or keys");
        }
    }
}
