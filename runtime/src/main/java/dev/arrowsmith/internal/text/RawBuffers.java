package dev.arrowsmith.internal.text;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.internal.memory.Allocator;
import dev.arrowsmith.internal.memory.Bits;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Moves rows from and to buffers that are the caller's. */
final class RawBuffers {
    private RawBuffers() {}

    static void append(
            Edit edit,
            long firstRow,
            long rows,
            MemorySegment offsets,
            int width,
            MemorySegment data,
            @Nullable MemorySegment validity) {
        if (width != Integer.BYTES && width != Long.BYTES) {
            throw new IllegalArgumentException("The offset width is " + width + ", but must be 4 or 8");
        }
        requireNonNull(data, "data");
        if (firstRow < 0 || rows > Allocator.MAX_BYTES - firstRow) {
            throw new IndexOutOfBoundsException("No buffer holds " + rows + " rows from row " + firstRow + " on");
        }
        if (rows == 0) {
            return;
        }
        long firstByte = firstRow / Byte.SIZE;
        MemorySegment someOffsets = part(offsets, "offsets", firstRow * width, (firstRow + rows + 1) * width);
        MemorySegment someBits =
                validity == null ? null : part(validity, "validity", firstByte, Bits.bytesFor(firstRow + rows));
        try (Region nativeOffsets = nativeCopy(someOffsets);
                Region nativeBits = someBits == null ? null : nativeCopy(someBits)) {
            MemorySegment bits = nativeBits == null ? null : nativeBits.segment;
            Strings source =
                    new Strings(nativeOffsets.segment, width, data, bits, firstRow % Byte.SIZE, Strings.UNNAMED);
            Copies.rows(edit, source, 0, rows);
        }
    }

    /** A heap segment among the native ones would slow every column's reads down. */
    private static Region nativeCopy(MemorySegment segment) {
        Region copy = Region.allocate(segment.byteSize(), false);
        try {
            copy.segment.copyFrom(segment);
            return copy;
        } catch (Throwable e) {
            copy.close();
            throw e;
        }
    }

    static void copy(Strings strings, MemorySegment offsets, MemorySegment data, @Nullable MemorySegment validity) {
        long size = strings.size;
        MemorySegment offsetsTarget = target(offsets, "offsets", Store.offsetBytes(size));
        MemorySegment dataTarget = target(data, "data", strings.byteSize());
        if (validity != null) {
            MemorySegment bits = target(validity, "validity", Bits.bytesFor(size));
            if (strings.validity == null) {
                Bits.fill(bits, 0, size, true);
            } else {
                bits.copyFrom(strings.validity.asSlice(0, bits.byteSize()));
            }
            Bits.fill(bits, size, -size & 7, false);
        }
        offsetsTarget.copyFrom(strings.offsets.asSlice(0, offsetsTarget.byteSize()));
        dataTarget.copyFrom(strings.data.asSlice(0, dataTarget.byteSize()));
    }

    private static MemorySegment target(MemorySegment segment, String name, long bytes) {
        if (requireNonNull(segment, name).isReadOnly()) {
            throw new IllegalArgumentException("The " + name + " buffer is read-only");
        }
        return part(segment, name, 0, bytes);
    }

    private static MemorySegment part(MemorySegment segment, String name, long from, long to) {
        if (requireNonNull(segment, name).byteSize() < to) {
            throw new IllegalArgumentException(
                    "The " + name + " buffer has " + segment.byteSize() + " bytes, but the rows need " + to);
        }
        return segment.asSlice(from, to - from);
    }
}
