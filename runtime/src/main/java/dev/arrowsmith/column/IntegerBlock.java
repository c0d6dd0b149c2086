package dev.arrowsmith.column;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;
import static java.util.Objects.requireNonNull;

import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An integer for each row beside its value, such as an offset or a type id: in a block, and then in a buffer. */
final class IntegerBlock {
    long[] block = {};

    private final OpenRows rows;
    private final int width;

    /** The zeros before the first row's integer. */
    private final int lead;

    private @Nullable Buffer buffer;

    private IntegerBlock(OpenRows rows, int width, int lead) {
        this.rows = rows;
        this.width = width;
        this.lead = lead;
    }

    static IntegerBlock of(OpenRows rows, int width) {
        return new IntegerBlock(rows, width, 0);
    }

    /** Returns offsets, which hold the end of each row. */
    static IntegerBlock offsets(OpenRows rows, int width) {
        return new IntegerBlock(rows, width, 1);
    }

    /** Copies integers to a buffer, each cut to a width. */
    static void copy(long[] values, int count, Buffer target, long index, int width) {
        if (width == Long.BYTES) {
            Primitive.LONG.copyOut(values, 0, count, target, index);
            return;
        }
        MemorySegment out = target.segment((index + count) * width).asSlice(index * width);
        if (width == Integer.BYTES) {
            for (int i = 0; i < count; i++) {
                out.setAtIndex(JAVA_INT_UNALIGNED, i, (int) values[i]);
            }
        } else if (width == Byte.BYTES) {
            for (int i = 0; i < count; i++) {
                out.set(JAVA_BYTE, i, (byte) values[i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                out.setAtIndex(JAVA_SHORT_UNALIGNED, i, (short) values[i]);
            }
        }
    }

    /** Returns the greatest offset that fits. */
    long limit() {
        return width == Long.BYTES ? Long.MAX_VALUE : Integer.MAX_VALUE;
    }

    long get(long row) {
        if (row >= rows.spilled) {
            return block[(int) (row - rows.spilled)];
        }
        Buffer stored = requireNonNull(buffer);
        return switch (width) {
            case Long.BYTES -> stored.getLong(lead + row);
            case Integer.BYTES -> stored.getInt(lead + row);
            default -> stored.segment(row + 1).get(JAVA_BYTE, row);
        };
    }

    /** Returns the offset at which a row starts. */
    long start(long row) {
        return row == 0 ? 0 : get(row - 1);
    }

    void resize(int capacity) {
        block = Arrays.copyOf(block, capacity);
    }

    void store() {
        copy(block, rows.count, reserved(rows.total()), lead + rows.spilled, width);
    }

    long seal(long length) {
        return reserved(length).seal((lead + length) * width);
    }

    void clear() {
        buffer = null;
    }

    private Buffer reserved(long length) {
        if (buffer == null) {
            buffer = rows.batch.buffers().newBuffer();
        }
        if (lead + length > buffer.capacity() / width) {
            buffer.reserve(lead + rows.roomFor(length), width);
            buffer.fill(0, (long) lead * width, 0);
        }
        return buffer;
    }
}
