package dev.arrowsmith.ipc.internal.read;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Segments;
import dev.arrowsmith.internal.node.ByteViews;
import dev.arrowsmith.internal.node.Offsets;
import dev.arrowsmith.internal.node.Validator;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.ipc.internal.format.IpcField;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Describes a body's arrays as the C Data Interface has them. That interface carries no sizes, so each buffer and child
 * is checked here against the length that a consumer will assume. The runtime's validator then checks what they hold.
 */
record BatchDecoder(BodyCursor body, Dictionaries dictionaries, BufferSet memory) {
    /** Decodes the next column, which has as many rows as the batch. */
    ArraySpec column(IpcField column) {
        BodyCursor.Node node = body.node(column);
        if (node.length() != body.rows()) {
            throw column.error(Code.SHAPE, "it has " + node.length() + " rows, but its batch has " + body.rows());
        }
        return array(column, node);
    }

    private ArraySpec array(IpcField column, BodyCursor.Node node) {
        long length = node.length();
        MemorySegment validity = validity(column, node);
        long nulls = column.layout() == Layout.NULL ? length : nulls(column, node, validity);
        long[] buffers = buffers(column, length, nulls == 0 ? Segments.EMPTY : validity);
        ArraySpec[] children = new ArraySpec[column.children().size()];
        Arrays.setAll(children, i -> child(column, length, column.children().get(i)));
        IpcField.Dictionary encoding = column.dictionary();
        ArraySpec dictionary = encoding == null ? null : dictionaries.values(encoding, length > nulls, memory);
        return new ArraySpec(length, nulls, 0, buffers, children, dictionary);
    }

    private ArraySpec child(IpcField parent, long parentLength, IpcField child) {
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

    private MemorySegment validity(IpcField column, BodyCursor.Node node) {
        if (!body.hasValiditySlot(column)) {
            return Segments.EMPTY;
        }
        if (node.nullCount() == 0 || !column.layout().hasValidity) {
            body.skipBuffers(column, 1);
            return Segments.EMPTY;
        }
        return body.buffer(column, "validity", 0, 1);
    }

    private static long nulls(IpcField column, BodyCursor.Node node, MemorySegment validity) {
        if (validity.byteSize() == 0 && node.nullCount() <= 0) {
            return 0;
        }
        if (validity.byteSize() < Bits.bytesFor(node.length())) {
            throw column.error(
                    Code.NULL,
                    "it has nulls among " + node.length() + " rows, but a bitmap of " + validity.byteSize() + " bytes");
        }
        long nulls = node.length() - Bits.count(validity, 0, node.length());
        if (node.nullCount() >= 0) {
            Validator.requireNullCount(column, node.nullCount(), nulls);
        }
        return nulls;
    }

    private long[] buffers(IpcField column, long length, MemorySegment bitmap) {
        long validity = bitmap.address();
        int width = column.width();
        return switch (column.layout()) {
            case NULL, RUN_END -> new long[0];
            case STRUCT, FIXED_LIST -> new long[] {validity};
            case BITS -> new long[] {validity, next(column, "value", Bits.bytesFor(length), 1)};
            case FIXED -> new long[] {validity, next(column, "value", length, width)};
            case LIST -> new long[] {validity, address(offsets(column, length))};
            case VARIABLE -> variable(column, length, validity);
            case VIEW -> views(column, length, bitmap);
            case LIST_VIEW ->
                new long[] {validity, next(column, "offset", length, width), next(column, "size", length, width)};
            case SPARSE_UNION -> new long[] {next(column, "type id", length, 1)};
            case DENSE_UNION -> new long[] {next(column, "type id", length, 1), next(column, "offset", length, width)};
        };
    }

    /** An array with no rows may have no offset, or any. It gets a zero. */
    private MemorySegment offsets(IpcField column, long length) {
        if (length == 0) {
            body.skipBuffers(column, 1);
            return Segments.EMPTY;
        }
        return body.buffer(column, "offset", length + 1, column.width());
    }

    private long[] variable(IpcField column, long length, long validity) {
        MemorySegment offsets = offsets(column, length);
        long end = length == 0 ? 0 : Offsets.get(offsets, length, column.width());
        return new long[] {validity, address(offsets), next(column, "data", end, 1)};
    }

    private long[] views(IpcField column, long length, MemorySegment validity) {
        int count = body.viewBuffers(column);
        long[] buffers = new long[Layout.VIEW.buffers + count];
        MemorySegment views = body.buffer(column, "view", length, column.width());
        buffers[0] = validity.address();
        buffers[1] = address(validity.byteSize() == 0 ? views : zeroUnderNulls(views, validity, length));
        MemorySegment sizes = Segments.allocate((long) count * Long.BYTES, memory);
        for (int i = 0; i < count; i++) {
            MemorySegment data = body.buffer(column, "data", 0, 1);
            buffers[2 + i] = address(data);
            sizes.setAtIndex(JAVA_LONG_UNALIGNED, i, data.byteSize());
        }
        buffers[2 + count] = address(sizes);
        return buffers;
    }

    /** A writer may leave anything under a null, but arrow-rs and Polars follow every view. */
    private MemorySegment zeroUnderNulls(MemorySegment views, MemorySegment validity, long length) {
        MemorySegment copy = null;
        for (long row = Bits.find(validity, 0, length, false);
                row < length;
                row = Bits.find(validity, row + 1, length, false)) {
            if ((views.getAtIndex(JAVA_LONG_UNALIGNED, 2 * row) | views.getAtIndex(JAVA_LONG_UNALIGNED, 2 * row + 1))
                    != 0) {
                copy = copy != null ? copy : Segments.copy(views, memory);
                copy.asSlice(row * ByteViews.WIDTH, ByteViews.WIDTH).fill((byte) 0);
            }
        }
        return copy != null ? copy : views;
    }

    private long next(IpcField column, String role, long count, int width) {
        return address(body.buffer(column, role, count, width));
    }

    private static long address(MemorySegment buffer) {
        return buffer.byteSize() == 0 ? ArraySpec.EMPTY : buffer.address();
    }
}
