package dev.arrowsmith.internal.node;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArrayStruct;
import dev.arrowsmith.internal.error.Blame;
import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.TextScan;
import java.lang.foreign.MemorySegment;
import java.util.function.LongConsumer;

/** Checks every offset, index, view and string of an array. */
public final class Validator {
    private Validator() {}

    public static void validate(ArrayNode node) {
        checkNullCount(node);
        for (int i = 0; i < node.field().fields().size(); i++) {
            validate(node.child(i));
        }
        if (node.field().dictionary() != null) {
            validate(node.values());
        }
        validateRows(node);
    }

    /** Checks an array's own buffers, and leaves its children and its dictionary out. */
    public static void validateRows(ArrayNode node) {
        if (node.field().dictionary() != null) {
            forEachRow(node, /* nullsToo= */ false, node::valueIndex);
        }
        switch (node.type().layout()) {
            case VARIABLE, LIST, LIST_VIEW -> {
                if (!hasSoundOffsets(node)) {
                    forEachRow(node, /* nullsToo= */ true, node::size);
                }
            }
            case VIEW -> forEachRow(node, /* nullsToo= */ false, node::bytes);
            case DENSE_UNION -> forEachRow(node, /* nullsToo= */ true, node::caseRow);
            case SPARSE_UNION -> forEachRow(node, /* nullsToo= */ true, node::caseOf);
            case RUN_END -> node.runEnds();
            case NULL, BITS, FIXED, FIXED_LIST, STRUCT -> {}
        }
        boolean offsets = node.type().layout() == Layout.VARIABLE;
        if (node.type().family() == Family.TEXT && !(offsets && isAllText(node))) {
            forEachRow(node, /* nullsToo= */ false, node::text);
        }
    }

    /** Returns whether one quick pass proves all rows' ranges right. If it does not, a row may still be. */
    public static boolean hasSoundOffsets(ArrayNode node) {
        return switch (node.type().layout()) {
            case VARIABLE -> Offsets.ascend(node, Long.MAX_VALUE);
            case LIST -> Offsets.ascend(node, node.child(0).length());
            default -> false;
        };
    }

    /** Returns whether the bytes between offsets that ascend are all text, those under a null too. */
    private static boolean isAllText(ArrayNode node) {
        return TextScan.coversRows(node.buffers().data(), node::start, 0, node.length());
    }

    private static void checkNullCount(ArrayNode node) {
        ArrayStruct struct = node.struct();
        long bytes = Bits.bytesFor(node.offset() + node.length());
        boolean whole = node.length() > 0 && node.length() == struct.length();
        if (!whole
                || struct.nullCount() < 0
                || !node.type().layout().hasValidity
                || !Memory.isPlausible(struct.buffer(0), bytes)) {
            return;
        }
        MemorySegment bitmap = struct.space().asSlice(struct.buffer(0), bytes);
        requireNullCount(node, struct.nullCount(), node.length() - Bits.count(bitmap, node.offset(), node.length()));
    }

    public static void requireNullCount(Blame blame, long claimed, long counted) {
        if (claimed != counted) {
            throw blame.error(
                    Code.LAYOUT, "its null count is " + claimed + ", but its bitmap has " + counted + " nulls");
        }
    }

    private static void forEachRow(ArrayNode node, boolean nullsToo, LongConsumer check) {
        for (long row = 0; row < node.length(); row++) {
            if (nullsToo || node.isValid(row)) {
                check.accept(row);
            }
        }
    }
}
