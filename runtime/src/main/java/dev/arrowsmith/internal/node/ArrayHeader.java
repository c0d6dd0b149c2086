package dev.arrowsmith.internal.node;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArrayStruct;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.schema.Layout;

/** Checks the counts in an {@code ArrowArray} against its schema, before any pointer in it is followed. */
final class ArrayHeader {
    /** Leaves room to multiply an index by a width, or to add two, without overflow. */
    private static final long MAX_ROWS = 1L << 56;

    private ArrayHeader() {}

    static void check(ArrayStruct struct, NodePosition place) {
        if (!struct.exists()) {
            throw place.error(Code.NULL, "the pointer to its ArrowArray is NULL or invalid");
        }
        if (!struct.isLive()) {
            throw place.error(Code.STATE, "its ArrowArray is released or moved");
        }
        long length = struct.length();
        long offset = struct.offset();
        if (length < 0 || offset < 0 || length > MAX_ROWS || offset > MAX_ROWS - length) {
            String problem =
                    "found length " + length + " at offset " + offset + ", but expected a range within 0 to 2^56";
            throw place.error(length < 0 ? Code.SHAPE : Code.OFFSET, problem);
        }
        if (struct.nullCount() < -1 || struct.nullCount() > length) {
            throw place.error(Code.LAYOUT, "found a null count of " + struct.nullCount() + " in " + length + " rows");
        }
        checkCounts(struct, place);
    }

    private static void checkCounts(ArrayStruct struct, NodePosition place) {
        Field field = place.field();
        Layout layout = place.type().layout();
        long buffers = struct.bufferCount();
        // Some producers give the null type a validity buffer.
        int optional = layout == Layout.VIEW ? Limits.VIEW_BUFFERS : layout == Layout.NULL ? 1 : 0;
        if (buffers < layout.buffers || buffers > layout.buffers + optional) {
            String expected = layout.buffers + (optional == 0 ? "" : " to " + (layout.buffers + optional));
            throw place.error(
                    Code.LAYOUT, "found " + buffers + " buffers, but " + FieldText.brief(field) + " has " + expected);
        }
        if (struct.childCount() != field.fields().size()) {
            throw place.error(
                    Code.LAYOUT,
                    "found " + struct.childCount() + " children, but its schema has "
                            + field.fields().size());
        }
        if (field.dictionary() == null && struct.dictionary().address() != 0) {
            throw place.error(Code.LAYOUT, "found a dictionary, but its schema has none");
        }
    }
}
