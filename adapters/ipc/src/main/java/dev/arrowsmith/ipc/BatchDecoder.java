package dev.arrowsmith.ipc;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.Offsets;
import dev.arrowsmith.internal.schema.Layout;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Describes a body's arrays as the C Data Interface has them. That interface carries no sizes, so each buffer and child
 * is checked here against the length that a consumer will assume. {@link ValueCheck} then checks what they hold.
 */
record BatchDecoder(BodyCursor body, Dictionaries dictionaries, BufferSet memory) {
    /** Decodes the next column, which has as many rows as the batch. */
    ArraySpec column(Column column) {
        BodyCursor.Node node = body.node(column);
        if (node.length() != body.rows()) {
            throw column.error(Code.SHAPE, "it has " + node.length() + " rows, but its batch has " + body.rows());
        }
        return array(column, node);
    }

    private ArraySpec array(Column column, BodyCursor.Node node) {
        long length = node.length();
        MemorySegment validity = validity(column, node);
        long nulls = column.layout() == Layout.NULL ? length : nulls(column, node, validity);
        long[] buffers = buffers(column, length, nulls == 0 ? 0 : validity.address());
        ArraySpec[] children = new ArraySpec[column.children().size()];
        Arrays.setAll(children, i -> child(column, length, column.children().get(i)));
        Column.Dictionary encoding = column.dictionary();
        ArraySpec dictionary = encoding == null ? null : dictionaries.values(encoding, length > nulls, memory);
        return new ArraySpec(length, nulls, 0, buffers, children, dictionary);
    }

    private ArraySpec child(Column parent, long parentLength, Column child) {
        BodyCursor.Node node = body.node(child);
        int perRow = switch (parent.layout()) {
            case STRUCT, SPARSE_UNION -> 1;
            case FIXED_LIST -> parent.width();
            default -> 0;
        };
        if (perRow > 0 && parentLength > node.length() / perRow) {
            throw child.error(
                    Code.SHAPE,
                    "its length is " + node.length() + ", but its parent needs " + parentLength
                            + (perRow == 1 ? "" : " x " + perRow));
        }
        return array(child, node);
    }

    private MemorySegment validity(Column column, BodyCursor.Node node) {
        if (!body.hasValiditySlot(column)) {
            return Segments.EMPTY;
        }
        if (node.nullCount() == 0 || !column.layout().hasValidity) {
            body.skipBuffers(column, 1);
            return Segments.EMPTY;
        }
        return body.buffer(column, "validity", 0, 1);
    }

    private static long nulls(Column column, BodyCursor.Node node, MemorySegment validity) {
        if (validity.byteSize() == 0 && node.nullCount() <= 0) {
            return 0;
        }
        if (validity.byteSize() < Bits.bytesFor(node.length())) {
            throw column.error(
                    Code.NULL,
                    "it has nulls among " + node.length() + " rows, but a bitmap of " + validity.byteSize() + " bytes");
        }
        long nulls = node.length() - Bits.count(validity, 0, node.length());
        if (node.nullCount() >= 0 && nulls != node.nullCount()) {
            throw column.error(
                    Code.LAYOUT, "its null count is " + node.nullCount() + ", but its bitmap has " + nulls + " nulls");
        }
        return nulls;
    }

    private long[] buffers(Column column, long length, long validity) {
        int width = column.width();
        return switch (column.layout()) {
            case NULL, RUN_END -> new long[0];
            case STRUCT, FIXED_LIST -> new long[] {validity};
            case BITS -> new long[] {validity, next(column, "value", Bits.bytesFor(length), 1)};
            case FIXED -> new long[] {validity, next(column, "value", length, width)};
            case LIST -> new long[] {validity, address(offsets(column, length))};
            case VARIABLE -> variable(column, length, validity);
            case VIEW -> views(column, length, validity);
            case LIST_VIEW ->
                new long[] {validity, next(column, "offset", length, width), next(column, "size", length, width)};
            case SPARSE_UNION -> new long[] {next(column, "type id", length, 1)};
            case DENSE_UNION -> new long[] {next(column, "type id", length, 1), next(column, "offset", length, width)};
        };
    }

    /** An array with no rows may have no offset, or any. It gets a zero. */
    private MemorySegment offsets(Column column, long length) {
        if (length == 0) {
            body.skipBuffers(column, 1);
            return Segments.EMPTY;
        }
        return body.buffer(column, "offset", length + 1, column.width());
    }

    private long[] variable(Column column, long length, long validity) {
        MemorySegment offsets = offsets(column, length);
        long end = length == 0 ? 0 : Offsets.get(offsets, length, column.width());
        return new long[] {validity, address(offsets), next(column, "data", end, 1)};
    }

    private long[] views(Column column, long length, long validity) {
        int count = body.viewBuffers(column);
        long[] buffers = new long[Layout.VIEW.buffers + count];
        buffers[0] = validity;
        buffers[1] = next(column, "view", length, column.width());
        MemorySegment sizes = Segments.allocate((long) count * Long.BYTES, memory);
        for (int i = 0; i < count; i++) {
            MemorySegment data = body.buffer(column, "data", 0, 1);
            buffers[2 + i] = address(data);
            sizes.setAtIndex(JAVA_LONG_UNALIGNED, i, data.byteSize());
        }
        buffers[2 + count] = address(sizes);
        return buffers;
    }

    private long next(Column column, String role, long count, int width) {
        return address(body.buffer(column, role, count, width));
    }

    private static long address(MemorySegment buffer) {
        return buffer.byteSize() == 0 ? ArraySpec.EMPTY : buffer.address();
    }
}
