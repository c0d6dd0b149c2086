package dev.arrowsmith.ipc.internal.read;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Segments;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.ipc.internal.format.Framing;
import dev.arrowsmith.ipc.internal.format.Header;
import dev.arrowsmith.ipc.internal.format.IpcErrors;
import dev.arrowsmith.ipc.internal.format.IpcField;
import java.lang.foreign.MemorySegment;

/** Steps through a batch's arrays and buffers in preorder. Each buffer that it returns exists, and is aligned. */
final class BodyCursor {
    static final long MAX_ROWS = 1L << 56;

    private final Header.OfBatch header;
    private final MessageBody body;
    private final BufferSet memory;
    private int nextNode;
    private int nextBuffer;
    private int nextView;

    /** Buffers that overlap must not multiply the work, so together they get no more bytes than the body has. */
    private long unclaimed;

    /** An array's counts. A null count of -1 is unknown. */
    record Node(long length, long nullCount) {}

    BodyCursor(Header.OfBatch header, MessageBody body, BufferSet memory) {
        if (header.length() < 0 || header.length() > MAX_ROWS) {
            throw IpcErrors.malformed("a batch claims " + header.length() + " rows");
        }
        this.header = header;
        this.body = body;
        this.memory = memory;
        this.unclaimed = header.bodyLength();
    }

    long rows() {
        return header.length();
    }

    Node node(IpcField column) {
        if (nextNode == header.nodes().length) {
            throw column.error(Code.LAYOUT, "the batch has no array for it");
        }
        Node node = new Node(header.nodes()[nextNode++], header.nodes()[nextNode++]);
        if (node.length < 0 || node.length > MAX_ROWS || node.nullCount < -1 || node.nullCount > node.length) {
            throw column.error(Code.LAYOUT, "it claims " + node.nullCount + " nulls in " + node.length + " rows");
        }
        return node;
    }

    /** Returns whether a column's buffers start with a place for a bitmap, as in version 4 unions and runs do too. */
    boolean hasValiditySlot(IpcField column) {
        return column.layout().hasValidity || (header.isVersion4() && column.layout() != Layout.NULL);
    }

    /** Returns the next buffer, decompressed, after checking that it holds {@code count} values of a width. */
    MemorySegment buffer(IpcField column, String role, long count, int width) {
        MemorySegment buffer = header.compression().unpack(stored(column), column, memory);
        if (width > 0 && count > buffer.byteSize() / width) {
            throw column.error(
                    Code.OFFSET,
                    "its " + role + " buffer has " + buffer.byteSize() + " bytes, but needs " + count
                            + (width == 1 ? "" : " x " + width));
        }
        return buffer.address() % Framing.ALIGNMENT == 0 ? buffer : Segments.copy(buffer, memory);
    }

    void skipBuffers(IpcField column, int count) {
        if (count > (header.buffers().length - nextBuffer) / 2) {
            throw column.error(Code.LAYOUT, "the batch has too few buffers for it");
        }
        nextBuffer += 2 * count;
    }

    /** Returns the number of data buffers of a view array. */
    int viewBuffers(IpcField column) {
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
    void skip(IpcField column) {
        node(column);
        Layout layout = column.layout();
        // In place of the C Data Interface's buffer of sizes, IPC has a count.
        int buffers = layout == Layout.VIEW ? layout.buffers - 1 + viewBuffers(column) : layout.buffers;
        skipBuffers(column, !layout.hasValidity && hasValiditySlot(column) ? buffers + 1 : buffers);
        column.children().forEach(this::skip);
    }

    void requireEnd() {
        if (nextNode < header.nodes().length || nextBuffer < header.buffers().length) {
            throw IpcErrors.malformed("a batch has more arrays or buffers than its schema");
        }
    }

    private MemorySegment stored(IpcField column) {
        skipBuffers(column, 1);
        long offset = header.buffers()[nextBuffer - 2];
        long length = header.buffers()[nextBuffer - 1];
        if (length == 0) {
            return Segments.EMPTY;
        }
        if (offset < 0 || length < 0 || offset > header.bodyLength() - length || length > unclaimed) {
            throw column.error(
                    Code.OFFSET,
                    "its buffer of " + length + " bytes at " + offset + " overlaps others, or lies outside the body of "
                            + header.bodyLength());
        }
        unclaimed -= length;
        return body.slice(offset, length);
    }
}
