package dev.arrowsmith.internal.node;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArrayStruct;
import dev.arrowsmith.internal.error.FaultLocator;
import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.TextScan;
import java.lang.foreign.MemorySegment;
import java.util.Set;
import java.util.function.LongConsumer;

/** Checks every offset, index, view and string of an array. */
public final class Validator {
    private static final Set<String> VARIABLE_FORMATS = Set.of("u", "U", "vu", "z", "Z", "vz");

    /** How much is checked. */
    public enum Level {
        /** All that the rows stand for, as Java code would read it. */
        ROWS,

        /**
         * All that a native consumer may touch, in time that is linear in the bytes: also the parts of a child that no row
         * uses, and views under a null. Null counts and dictionaries are left to whoever built the array from the bytes.
         */
        UNTRUSTED
    }

    private Validator() {}

    public static void validate(ArrayNode node, Level level) {
        if (level == Level.ROWS) {
            checkNullCount(node);
        }
        for (int i = 0; i < node.field().fields().size(); i++) {
            if (level == Level.ROWS) {
                validate(node.child(i), level);
            } else if (!holdsAnyBits(node.field().fields().get(i))) {
                validate(node.wholeChild(i), level);
            }
        }
        if (level == Level.ROWS && node.field().dictionary() != null) {
            validate(node.values(), level);
        }
        if (level == Level.UNTRUSTED && node.type().layout() == Layout.VIEW) {
            ViewValidator.check(node);
        } else {
            validateRows(node);
        }
        if (level == Level.UNTRUSTED && node.type().family() == Family.MAP) {
            checkEntries(node);
        }
    }

    /** Such an array is not even opened, so its format may be one that only its producer knows. */
    private static boolean holdsAnyBits(Field field) {
        return field.dictionary() == null
                && field.fields().isEmpty()
                && !field.format().startsWith("+")
                && !VARIABLE_FORMATS.contains(field.format());
    }

    /** Checks an array's own buffers, and leaves its children and its dictionary out. */
    public static void validateRows(ArrayNode node) {
        if (node.field().dictionary() != null) {
            checkIndices(node);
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
            case LIST -> Offsets.ascend(node, childLength(node));
            default -> false;
        };
    }

    /** Returns whether the bytes between offsets that ascend are all text, those under a null too. */
    private static boolean isAllText(ArrayNode node) {
        return TextScan.coversRows(node.buffers().data(), node::start, 0, node.length());
    }

    private static long childLength(ArrayNode list) {
        ArrayStruct child = list.struct().child(0);
        return child.exists() && holdsAnyBits(list.field().fields().getFirst())
                ? child.length()
                : list.child(0).length();
    }

    private static void checkIndices(ArrayNode node) {
        ArrayStruct dictionary = node.struct().dictionary();
        long values = dictionary.exists() ? dictionary.length() : 0;
        for (long row = 0; row < node.length(); row++) {
            long index = node.integer(row);
            // pandas leaves -1 under a null.
            if ((index < 0 || index >= values) && node.isValid(row)) {
                throw node.badIndex(row);
            }
        }
    }

    /** Arrow C++ aborts the process on a null entry or key. */
    private static void checkEntries(ArrayNode map) {
        ArrayStruct entries = map.struct().child(0);
        if (entries.nullCount() > 0 || entries.child(0).nullCount() > 0) {
            throw map.error(Code.NULL, "a map has no null entries or keys");
        }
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

    public static void requireNullCount(FaultLocator blame, long claimed, long counted) {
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
