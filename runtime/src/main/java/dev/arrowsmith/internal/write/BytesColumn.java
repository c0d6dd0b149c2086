package dev.arrowsmith.internal.write;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Layout;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Builds an array of bytes or encoded text: of a fixed size, with offsets, or as views. */
public class BytesColumn extends OutputColumn {
    /** Bounds the guess at the final size, in case the first values are unusually long. */
    private static final int MAX_GUESSED_BYTES_PER_ROW = 64;

    final DataType type;

    /** They stay empty in the other layouts. */
    final OffsetBuffer offsets;

    /** The bytes that the offsets point into. */
    long size;

    private final Buffer data;
    private final @Nullable ViewBuffers views;
    private long reservedRows;

    BytesColumn(Slot slot, DataType type) {
        super(slot);
        this.type = type;
        this.offsets = new OffsetBuffer(slot.buffers(), type.width() == Long.BYTES);
        this.data = slot.buffers().newBuffer();
        this.views = type.layout() == Layout.VIEW ? new ViewBuffers(slot.buffers(), data) : null;
    }

    /** Writes one row. Text must be valid UTF-8. */
    public void setBytes(long row, byte[] bytes) {
        if (views != null) {
            views.put(row, bytes);
        } else if (type.layout() == Layout.FIXED) {
            if (bytes.length != type.width()) {
                throw error(Code.SHAPE, row, Failures.wrongSize(bytes.length, "bytes", type.width()));
            }
            data.putBytes(row * bytes.length, bytes);
        } else {
            if (bytes.length > offsets.limit() - size) {
                throw overflow(row);
            }
            append(bytes, bytes.length, row + 1);
            offsets.setEnd(row, size);
        }
    }

    /** Writes 16 bytes in network order. */
    public void setUuid(long row, UUID value) {
        data.putLong(2 * row, Long.reverseBytes(value.getMostSignificantBits()));
        data.putLong(2 * row + 1, Long.reverseBytes(value.getLeastSignificantBits()));
    }

    /** Appends the bytes that complete the first {@code rows}, and makes room for the rest at the same rate. */
    final void append(byte[] bytes, int length, long rows) {
        long end = size + length;
        if (end > data.capacity()) {
            long perRow = Math.min(end / rows + 1, MAX_GUESSED_BYTES_PER_ROW);
            data.grow(end + perRow * Math.max(0, reservedRows - rows));
        }
        data.putArray(size, bytes, 0, length, JAVA_BYTE);
        size = end;
    }

    private ArrowException overflow(long row) {
        return slot.overflow(
                row,
                "the column passes 2 GiB, the most that 32-bit offsets hold. Set kind = "
                        + (type.family() == Family.TEXT ? "LARGE_UTF8" : "LARGE_BINARY") + ", or export a stream");
    }

    final boolean hasOffsets() {
        return type.layout() == Layout.VARIABLE;
    }

    @Override
    void blank(long row) {
        if (hasOffsets()) {
            offsets.setEnd(row, size);
        } else {
            data.fill(row * type.width(), type.width(), 0);
        }
    }

    @Override
    final void reserveValues(long rows) {
        if (hasOffsets()) {
            offsets.reserve(rows);
        } else {
            data.reserve(rows, type.width());
        }
        reservedRows = rows;
    }

    @Override
    void truncateValues(long rows) {
        if (views != null) {
            views.truncate(rows);
        } else if (hasOffsets()) {
            size = Math.min(size, offsets.start(rows));
        }
    }

    @Override
    ArraySpec finishValues(long length, long nullCount, long bitmap) {
        if (views != null) {
            return ArraySpec.of(length, nullCount, views.seal(length, bitmap));
        }
        return hasOffsets()
                ? ArraySpec.of(length, nullCount, bitmap, offsets.seal(length), data.seal(size))
                : ArraySpec.of(length, nullCount, bitmap, data.seal(length * type.width()));
    }

    @Override
    public long fingerprint(long row) {
        if (hasOffsets()) {
            return data.hash(offsets.start(row), offsets.start(row + 1) - offsets.start(row));
        }
        // Equal views start alike, with a size and a prefix, but may point to different places.
        return data.hash(row * type.width(), views != null ? Long.BYTES : type.width());
    }
}
