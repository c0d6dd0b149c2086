package dev.arrowsmith.ipc;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.schema.Layout;
import java.lang.foreign.MemorySegment;

/** Steps through a batch's arrays and buffers in preorder. Each buffer that it returns exists, and is aligned. */
final class BodyCursor {
    private static final long MAX_ROWS = 1L << 56;

    private final Header.OfBatch header;
    private final MemorySegment body;
    private final BufferSet memory;
    private int nextNode;
    private int nextBuffer;
    private int nextView;

    /** Buffers that overlap must not multiply the work, so together they get no more bytes than the body has. */
    private long unclaimed;

    /** An array's counts. A null count of -1 is unknown. */
    record Node(long length, long nullCount) {}

    BodyCursor(Header.OfBatch header, MemorySegment body, BufferSet memory) {
        if (header.length() < 0 || header.length() > MAX_ROWS) {
            throw Faults.malformed("a batch claims " + header.length() + " rows");
        }
        this.header = header;
        this.body = body;
        this.memory = memory;
        this.unclaimed = body.byteSize();
    }

    long rows() {
        return header.length();
    }

    Node node(Column column) {
        if (nextNode == header.nodes().length) {
            throw column.error(Code.LAYOUT, "the batch has no array for it");
        }
        Node node = new Node(header.nodes()[nextNode++], header.nodes()[nextNode++]);
        if (node.length < 0 || node.length > MAX_ROWS || node.nullCount < -1 || node.nullCount > node.length) {
            throw column.error(Code.LAYOUT, "it claims " + node.nullCount + " nulls in " + node.length + " rows");
        }
        return node;
    }

    /** Returns whether a column's buffers start with a place for a validity bitmap. */
    boolean hasValiditySlot(Column column) {
        return column.layout().hasValidity || (isUnion(column) && header.unionsHaveValidity());
    }

    /** Returns the next buffer, decompressed, after checking that it holds {@code count} values of a width. */
    MemorySegment buffer(Column column, String role, long count, int width) {
        MemorySegment stored = stored(column);
        MemorySegment buffer = header.compression() == Compression.NONE
                ? stored
                : Codec.unpack(header.compression(), stored, column, memory);
        if (width > 0 && count > buffer.byteSize() / width) {
            throw column.error(
                    Code.OFFSET,
                    "its " + role + " buffer has " + buffer.byteSize() + " bytes, but needs " + count
                            + (width == 1 ? "" : " x " + width));
        }
        return buffer.address() % Framing.ALIGNMENT == 0 ? buffer : Segments.copy(buffer, memory);
    }

    void skipBuffers(Column column, int count) {
        if (count > (header.buffers().length - nextBuffer) / 2) {
            throw column.error(Code.LAYOUT, "the batch has too few buffers for it");
        }
        nextBuffer += 2 * count;
    }

    /** Returns the number of data buffers of a view array. */
    int viewBuffers(Column column) {
        if (nextView == header.viewBuffers().length) {
            throw column.error(Code.LAYOUT, "the batch has no count of its data buffers");
        }
        long count = header.viewBuffers()[nextView++];
        if (count < 0 || count > Math.min(Limits.VIEW_BUFFERS, header.buffers().length / 2)) {
            throw column.error(
                    Code.LAYOUT, "it claims " + count + " data buffers, more than the batch or the limit has");
        }
        return (int) count;
    }

    /** Passes a column without a look at its bytes. */
    void skip(Column column) {
        node(column);
        Layout layout = column.layout();
        // In place of the C Data Interface's buffer of sizes, IPC has a count.
        int buffers = layout == Layout.VIEW ? layout.buffers - 1 + viewBuffers(column) : layout.buffers;
        skipBuffers(column, isUnion(column) && hasValiditySlot(column) ? buffers + 1 : buffers);
        column.children().forEach(this::skip);
    }

    void requireEnd() {
        if (nextNode < header.nodes().length || nextBuffer < header.buffers().length) {
            throw Faults.malformed("a batch has more arrays or buffers than its schema");
        }
    }

    private MemorySegment stored(Column column) {
        skipBuffers(column, 1);
        long offset = header.buffers()[nextBuffer - 2];
        long length = header.buffers()[nextBuffer - 1];
        if (length == 0) {
            return Segments.EMPTY;
        }
        if (offset < 0 || length < 0 || offset > body.byteSize() - length || length > unclaimed) {
            throw column.error(
                    Code.OFFSET,
                    "its buffer of " + length + " bytes at " + offset + " overlaps others, or lies outside the body of "
                            + body.byteSize());
        }
        unclaimed -= length;
        return body.asSlice(offset, length);
    }

    private static boolean isUnion(Column column) {
        return column.layout() == Layout.DENSE_UNION || column.layout() == Layout.SPARSE_UNION;
    }
}
