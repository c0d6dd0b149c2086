package dev.arrowsmith.internal.node;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArrayStruct;
import dev.arrowsmith.internal.memory.Allocator;
import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.schema.Layout;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The buffers of one array. The interface carries no sizes, so each is sized from the length and the offsets. Indices
 * here are physical: they include the array's offset.
 *
 * @param validity the bitmap, or null if every row is valid
 * @param values the values, offsets, views or type ids
 * @param data the bytes that the offsets point into, a list view's sizes or a dense union's offsets
 * @param viewData the buffers that views point into
 */
public record ArrayBuffers(
        int width,
        @Nullable MemorySegment validity,
        MemorySegment values,
        MemorySegment data,
        List<MemorySegment> viewData,
        long firstOffset,
        long lastOffset) {
    static ArrayBuffers open(ArrayStruct struct, NodePosition place, long offset, long length) {
        Layout layout = place.field().type().layout();
        int width = place.field().type().width();
        long end = offset + length;
        Opener open = new Opener(struct, place);
        MemorySegment validity = length == 0 ? null : open.validity(layout, end);
        MemorySegment values = switch (layout) {
            case BITS -> open.buffer(1, Bits.bytesFor(end), 1);
            case FIXED, VIEW, LIST_VIEW -> open.buffer(1, end, width);
            case VARIABLE, LIST -> open.buffer(1, length == 0 ? 0 : end + 1, width);
            case DENSE_UNION, SPARSE_UNION -> open.buffer(0, end, 1);
            case NULL, FIXED_LIST, STRUCT, RUN_END -> open.nothing();
        };
        boolean hasOffsets = length > 0 && (layout == Layout.VARIABLE || layout == Layout.LIST);
        long first = hasOffsets ? Offsets.get(values, offset, width) : 0;
        long last = hasOffsets ? Offsets.get(values, end, width) : 0;
        // Only the whole array's last offset says how large the data is, however few of its rows are wanted.
        long arrayEnd = struct.offset() + struct.length();
        long limit = hasOffsets && arrayEnd != end
                ? Offsets.get(open.buffer(1, arrayEnd + 1, width), arrayEnd, width)
                : last;
        if (first < 0 || last < first || limit < last) {
            String run = "its offsets run from " + first + " to " + last + (limit == last ? "" : " and on to " + limit);
            throw place.error(Code.OFFSET, run + ", but may be neither negative nor decreasing");
        }
        MemorySegment data = switch (layout) {
            case VARIABLE -> open.text(first, last);
            case LIST_VIEW -> open.buffer(2, end, width);
            case DENSE_UNION -> open.buffer(1, end, width);
            default -> open.nothing();
        };
        List<MemorySegment> viewData = layout == Layout.VIEW && length > 0 ? open.viewData() : List.of();
        return new ArrayBuffers(width, validity, values, data, viewData, first, last);
    }

    long offsetAt(long index) {
        return Offsets.get(values, index, width);
    }

    long sizeAt(long index) {
        return Offsets.get(data, index, width);
    }

    private record Opener(ArrayStruct struct, NodePosition place) {
        @Nullable
        MemorySegment validity(Layout layout, long bits) {
            long nulls = struct.nullCount();
            if (nulls == 0 || layout == Layout.NULL) {
                return null;
            }
            if (layout.hasValidity && struct.buffer(0) != 0) {
                return buffer(0, Bits.bytesFor(bits), 1);
            }
            if (nulls > 0) {
                throw place.error(Code.NULL, "its null count is " + nulls + ", but it has no validity bitmap");
            }
            return null;
        }

        /** Strings that are all empty need no buffer, wherever their offsets point. */
        MemorySegment text(long firstOffset, long lastOffset) {
            return firstOffset == lastOffset && !Memory.isPlausible(struct.buffer(2), lastOffset)
                    ? nothing()
                    : buffer(2, lastOffset, 1);
        }

        List<MemorySegment> viewData() {
            int count = (int) struct.bufferCount() - Layout.VIEW.buffers;
            MemorySegment sizes = buffer(count + 2, count, Long.BYTES);
            MemorySegment[] buffers = new MemorySegment[count];
            for (int i = 0; i < count; i++) {
                buffers[i] = buffer(i + 2, sizes.getAtIndex(JAVA_LONG_UNALIGNED, i), 1);
            }
            return List.of(buffers);
        }

        MemorySegment buffer(int index, long count, int width) {
            if (count == 0 || width == 0) {
                return nothing();
            }
            if (count < 0
                    || Math.multiplyHigh(count, width) != 0
                    || Long.compareUnsigned(count * width, Allocator.MAX_BYTES) > 0) {
                throw place.error(
                        Code.OFFSET,
                        "its buffer " + index + " cannot hold " + count + " values of " + width + " bytes");
            }
            long address = struct.buffer(index);
            if (!Memory.isPlausible(address, count * width)) {
                throw place.error(Code.NULL, "the pointer to its buffer " + index + " is NULL or invalid");
            }
            return struct.space().asSlice(address, count * width);
        }

        MemorySegment nothing() {
            return struct.space().asSlice(0, 0);
        }
    }
}
