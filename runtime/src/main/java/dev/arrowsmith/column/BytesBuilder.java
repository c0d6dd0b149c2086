package dev.arrowsmith.column;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.spi.Column;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Sets the values of a binary column: of a fixed size, with offsets, or as views. */
public sealed class BytesBuilder extends ColumnBuilder permits TextBuilder {
    /** Bounds the guess at the final size, in case the first values are unusually long. */
    private static final int MAX_GUESSED_BYTES_PER_ROW = 64;

    private static final int UUID_BYTES = 2 * Long.BYTES;

    final DataType type;
    final boolean hasOffsets;

    /** They stay empty in the other layouts. */
    final IntegerBlock offsets;

    /** The bytes that the offsets point into. */
    long byteCount;

    private @Nullable Buffer data;
    private @Nullable ViewBuffers views;

    BytesBuilder(Column column, OpenRows rows, @Nullable ColumnBuilder parent) {
        super(column, rows, parent);
        this.type = column.field().type();
        this.hasOffsets = type.layout() == Layout.VARIABLE;
        this.offsets = IntegerBlock.offsets(rows, type.width());
    }

    /**
     * Sets a row to a copy of some bytes, or to null.
     *
     * @throws ArrowException {@code SHAPE} if the column has another fixed size, or {@code VALUE} if it is text and they are
     *     not UTF-8
     */
    @SuppressWarnings("exports")
    public void set(int i, byte @Nullable [] value) {
        if (value == null) {
            setNull(i);
        } else {
            open(i);
            put(i, value);
        }
    }

    /** Completes an open row. */
    final void put(int i, byte[] bytes) {
        long row = rows.spilled + i;
        if (hasOffsets) {
            if (bytes.length > offsets.limit() - byteCount) {
                throw overflow(
                        i,
                        "the column passes 2 GiB, the most that 32-bit offsets hold. Set kind = "
                                + (type.family() == Family.TEXT ? "LARGE_UTF8" : "LARGE_BINARY")
                                + ", or export a stream");
            }
            append(bytes, bytes.length, row + 1);
            offsets.block[i] = byteCount;
        } else if (type.layout() == Layout.VIEW) {
            slots(row + 1);
            views().put(row, bytes);
        } else if (bytes.length == type.width()) {
            slots(row + 1).putBytes(row * bytes.length, bytes);
        } else {
            throw error(Code.SHAPE, i, Failures.wrongSize(bytes.length, "bytes", type.width()));
        }
        size = i + 1;
    }

    /** Appends the bytes that complete the first {@code length} rows, and makes room for the rest at the same rate. */
    final void append(byte[] bytes, int count, long length) {
        Buffer buffer = data();
        long end = byteCount + count;
        if (end > buffer.capacity()) {
            long perRow = Math.min(end / length + 1, MAX_GUESSED_BYTES_PER_ROW);
            buffer.grow(end + perRow * (rows.roomFor(length) - length));
        }
        buffer.putArray(byteCount, bytes, 0, count, JAVA_BYTE);
        byteCount = end;
    }

    private Buffer data() {
        BufferSet buffers = rows.batch.buffers();
        if (data == null) {
            data = buffers.newBuffer();
        }
        return data;
    }

    /** Returns the values of a fixed size or the views, with room for this many. */
    private Buffer slots(long length) {
        Buffer buffer = data();
        if (type.width() > 0) {
            rows.reserve(buffer, length, type.width());
        }
        return buffer;
    }

    private ViewBuffers views() {
        if (views == null) {
            views = new ViewBuffers(rows.batch.buffers(), data());
        }
        return views;
    }

    @Override
    void setValue(int i, Object value) {
        if (value instanceof byte[] bytes) {
            set(i, bytes);
        } else if (value instanceof UUID uuid) {
            putUuid(i, uuid);
        } else {
            throw wrongType(i, value);
        }
    }

    /** Its usual column takes the two halves with no array between. */
    private void putUuid(int i, UUID uuid) {
        long high = uuid.getMostSignificantBits();
        long low = uuid.getLeastSignificantBits();
        if (type.layout() != Layout.FIXED || type.width() != UUID_BYTES) {
            put(i, ByteBuffer.allocate(UUID_BYTES).putLong(high).putLong(low).array());
            return;
        }
        long row = rows.spilled + i;
        Buffer slots = slots(row + 1);
        slots.putLong(2 * row, Long.reverseBytes(high));
        slots.putLong(2 * row + 1, Long.reverseBytes(low));
        size = i + 1;
    }

    /** Returns the offset after the latest row. */
    long end() {
        return byteCount;
    }

    @Override
    final void hide(int i) {
        if (i == size && hasOffsets) {
            offsets.block[i] = end();
        } else if (i == size) {
            slots(rows.spilled + i + 1).fill((rows.spilled + i) * type.width(), type.width(), 0);
        }
        super.hide(i);
    }

    @Override
    final void resize(int capacity) {
        super.resize(capacity);
        offsets.resize(hasOffsets ? capacity : 0);
    }

    @Override
    void store() {
        if (hasOffsets) {
            offsets.store();
        }
        super.store();
    }

    @Override
    void truncate(long length) {
        if (views != null) {
            views.truncate(keptOf(length));
        } else if (hasOffsets) {
            byteCount = Math.min(byteCount, offsets.start(keptOf(length)));
        }
        super.truncate(length);
    }

    @Override
    final ArraySpec finish(long length, long nullCount, long bitmap) {
        if (type.layout() == Layout.VIEW) {
            return ArraySpec.of(length, nullCount, views().seal(length, bitmap));
        }
        return hasOffsets
                ? ArraySpec.of(length, nullCount, bitmap, offsets.seal(length), data().seal(byteCount))
                : ArraySpec.of(length, nullCount, bitmap, data().seal(length * type.width()));
    }

    @Override
    final void digestValue(long row, Digest out) {
        if (type.layout() == Layout.VIEW) {
            out.add(views().bytes(row));
        } else if (hasOffsets) {
            out.add(data().segment(offsets.get(row)).asSlice(offsets.start(row)));
        } else {
            out.add(data().segment((row + 1) * type.width()).asSlice(row * type.width()));
        }
    }

    @Override
    void clear() {
        super.clear();
        offsets.clear();
        byteCount = 0;
        data = null;
        views = null;
    }
}
