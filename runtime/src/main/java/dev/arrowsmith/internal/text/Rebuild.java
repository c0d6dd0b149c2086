package dev.arrowsmith.internal.text;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.util.Objects.requireNonNull;

import dev.arrowsmith.StringColumn.Blanks;
import dev.arrowsmith.internal.memory.Allocator;
import dev.arrowsmith.internal.memory.Bits;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Copies selected rows into a new store, block by block, so that the result is the same on any number of threads.
 *
 * <p>The first pass notes where each row's bytes lie, as a <em>span</em> in the place of its new offset. That sizes the
 * buffer, and spares the second pass, which copies, another cache miss in the old offsets.
 */
final class Rebuild {
    /** A span is a start above this many bits of length. For a longer row, it is the complement of the row. */
    private static final int LENGTH_BITS = 15;

    private static final long MAX_SPAN_LENGTH = (1 << LENGTH_BITS) - 1;
    /** Rows up to this long are copied as whole words, and the next row overwrites the excess. */
    private static final int SHORT_ROW = 3 * Long.BYTES;

    private final Strings source;
    private final KeptRows selection;
    private final Blanks blanks;
    private final MemorySegment offsets;
    /** Where each block's bytes start, and where the last ends. */
    private final long[] blockStarts;

    private Rebuild(Strings source, KeptRows selection, Blanks blanks, MemorySegment offsets) {
        this.source = source;
        this.selection = selection;
        this.blanks = blanks;
        this.offsets = offsets;
        this.blockStarts = new long[Math.toIntExact(Math.ceilDiv(selection.size(), Threads.BLOCK) + 1)];
    }

    static Store of(Strings source, KeptRows selection, Blanks blanks) {
        try (Region offsets = Region.allocate(Store.offsetBytes(selection.size()), false);
                Region validity = source.nullCount == 0 ? null : Region.allocate(Store.bitmapBytes(offsets), false)) {
            return new Rebuild(source, selection, blanks, offsets.segment).run(offsets, validity);
        } catch (IllegalStateException e) {
            throw Strings.freed(e);
        }
    }

    private Store run(Region offsetsRegion, @Nullable Region validity) {
        long size = selection.size();
        MemorySegment bitmap = validity == null ? null : validity.segment;
        Threads.split(size, Threads.worth(size), (part, from, to) -> measure(from, to, bitmap));
        long bytes = accumulate(blockStarts);
        try (Region data = Region.allocate(bytes, false)) {
            Threads.split(size, threads(size, bytes), (part, from, to) -> copy(from, to, data.segment));
            Store store = new Store(offsetsRegion, data, validity);
            store.setStart(0, 0);
            store.strings.size = size;
            store.strings.nullCount = store.strings.countNulls(0, size);
            return store;
        }
    }

    /** Turns the bytes of each block, which stand after it, into where it starts. Returns the total. */
    static long accumulate(long[] blockStarts) {
        for (int block = 1; block < blockStarts.length; block++) {
            blockStarts[block] = Math.min(blockStarts[block] + blockStarts[block - 1], 2 * Allocator.MAX_BYTES);
        }
        return blockStarts[blockStarts.length - 1];
    }

    /** Returns the threads for a copy, in which a long row counts as several. */
    static int threads(long rows, long bytes) {
        return Threads.worth(Math.max(rows, bytes / SHORT_ROW));
    }

    private void measure(long from, long to, @Nullable MemorySegment bitmap) {
        long[] rows = new long[(int) Math.min(Threads.BLOCK, to - from)];
        for (long first = from; first < to; first += Threads.BLOCK) {
            int count = (int) Math.min(Threads.BLOCK, to - first);
            selection.blocks().fill(first, rows, count);
            checkRange(first, rows, count);
            for (int i = 0; bitmap != null && i < count; i += Long.SIZE) {
                bitmap.set(JAVA_LONG_UNALIGNED, (first + i) >> 3, validBits(rows, i, Math.min(count, i + Long.SIZE)));
            }
            blockStarts[(int) (first / Threads.BLOCK) + 1] = toSpans(rows, count);
            MemorySegment.copy(rows, 0, offsets, JAVA_LONG_UNALIGNED, Store.offsetBytes(first), count);
        }
    }

    private void checkRange(long first, long[] rows, int count) {
        for (int i = 0; i < count; i++) {
            if (Long.compareUnsigned(rows[i], source.size) >= 0) {
                throw KeptRows.outOfRange(first + i, rows[i], source.size);
            }
        }
    }

    private long validBits(long[] rows, int from, int to) {
        MemorySegment validity = requireNonNull(source.validity);
        long bits = 0;
        for (int i = from; i < to; i++) {
            bits |= (long) Bits.bit(validity, rows[i]) << i;
        }
        return bits;
    }

    /** Replaces rows by their spans, and returns their bytes. */
    private long toSpans(long[] rows, int count) {
        long bytes = 0;
        for (int i = 0; i < count; i++) {
            long row = rows[i];
            long start = source.start(row);
            long end = source.start(row + 1);
            if (blanks != Blanks.KEEP) {
                end = Trimming.endWithout(source, start, end, blanks);
                start = Trimming.startWithout(source, start, end, blanks);
            }
            rows[i] = end - start <= MAX_SPAN_LENGTH ? start << LENGTH_BITS | (end - start) : ~row;
            bytes += end - start;
        }
        return bytes;
    }

    private void copy(long from, long to, MemorySegment data) {
        long[] spans = new long[(int) Math.min(Threads.BLOCK, to - from)];
        for (long first = from; first < to; first += Threads.BLOCK) {
            int count = (int) Math.min(Threads.BLOCK, to - first);
            int block = (int) (first / Threads.BLOCK);
            MemorySegment.copy(offsets, JAVA_LONG_UNALIGNED, Store.offsetBytes(first), spans, 0, count);
            copyBlock(spans, count, data, blockStarts[block], blockStarts[block + 1]);
            MemorySegment.copy(spans, 0, offsets, JAVA_LONG_UNALIGNED, Store.offsetBytes(first), count);
        }
    }

    /** Replaces spans by the ends of their copies. It writes nothing past {@code limit}, where another thread may. */
    private void copyBlock(long[] spans, int count, MemorySegment data, long position, long limit) {
        for (int i = 0; i < count; ) {
            i = copyShortRows(spans, i, count, data, position, limit - SHORT_ROW);
            position = i == 0 ? position : spans[i - 1];
            if (i < count) {
                position += copyRow(spans[i], data, position);
                spans[i++] = position;
            }
        }
    }

    /** Returns the first row that it leaves. With no call in the loop, the JIT moves the segments' checks out of it. */
    private int copyShortRows(long[] spans, int from, int count, MemorySegment data, long position, long lastPosition) {
        MemorySegment bytes = source.data;
        long lastStart = bytes.byteSize() - SHORT_ROW;
        for (int i = from; i < count; i++) {
            long start = spans[i] >> LENGTH_BITS;
            long length = spans[i] & MAX_SPAN_LENGTH;
            if ((start | (lastStart - start) | (SHORT_ROW - length) | (lastPosition - position)) < 0) {
                return i;
            }
            data.set(JAVA_LONG_UNALIGNED, position, bytes.get(JAVA_LONG_UNALIGNED, start));
            data.set(JAVA_LONG_UNALIGNED, position + 8, bytes.get(JAVA_LONG_UNALIGNED, start + 8));
            data.set(JAVA_LONG_UNALIGNED, position + 16, bytes.get(JAVA_LONG_UNALIGNED, start + 16));
            position += length;
            spans[i] = position;
        }
        return count;
    }

    private long copyRow(long span, MemorySegment data, long position) {
        long start = span >> LENGTH_BITS;
        long end = start + (span & MAX_SPAN_LENGTH);
        if (span < 0) {
            end = Trimming.endWithout(source, source.start(~span), source.start(~span + 1), blanks);
            start = Trimming.startWithout(source, source.start(~span), end, blanks);
        }
        MemorySegment.copy(source.data, start, data, position, end - start);
        return end - start;
    }
}
