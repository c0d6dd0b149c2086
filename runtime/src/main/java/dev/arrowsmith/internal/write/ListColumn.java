package dev.arrowsmith.internal.write;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.spi.Output;
import java.util.ConcurrentModificationException;
import org.jspecify.annotations.Nullable;

/** Builds an array of lists or maps, with offsets or of a fixed size. A null of a fixed size takes that size too. */
public final class ListColumn extends OutputColumn implements Output.Lists {
    /** A batch reserves ahead for rows that may never come, which is too dear when each is a large tensor. */
    private static final long MAX_RESERVED_ELEMENTS = 1 << 24;

    private static final double HEADROOM = 1.02;

    private final OutputColumn elements;
    private final @Nullable OffsetBuffer offsets;
    private final int fixedSize;

    /** The element after the last of the latest row. */
    private long end;

    private int innerDimensions;
    private long estimatedRows;

    /** Creates an empty column. {@code elements} must stand in an {@link Slot#element} of the slot. */
    public ListColumn(Slot slot, DataType type, OutputColumn elements) {
        super(slot);
        boolean fixed = type.layout() == Layout.FIXED_LIST;
        this.elements = elements;
        this.offsets = fixed ? null : new OffsetBuffer(slot.buffers(), type.width() == Long.BYTES);
        this.fixedSize = fixed ? type.width() : 0;
    }

    /** Exports this many levels of fixed-size lists as one, the storage of a tensor. */
    public ListColumn flatten(int rank) {
        innerDimensions = rank - 1;
        return this;
    }

    public OutputColumn elements() {
        return elements;
    }

    @Override
    public long open(long row, int size) {
        long first = end;
        if (offsets == null ? size != fixedSize : size > offsets.limit() - first) {
            throw refusal(row, size);
        }
        elements.slot.enter(row, first);
        if (first + size > elements.capacity()) {
            growElements(row + 1, first + size);
        }
        end = first + size;
        if (offsets != null) {
            offsets.setEnd(row, end);
        }
        return first;
    }

    /** Doubles, but tries once to stop at what the reserved rows need if they are like those so far. */
    private void growElements(long rows, long needed) {
        long estimate = (long) ((double) needed / rows * capacity() * HEADROOM);
        if (estimatedRows < capacity() && estimate < 2 * elements.capacity()) {
            estimatedRows = capacity();
            elements.reserve(estimate);
        }
        elements.grow(needed);
    }

    /** Opens all rows of a fixed size at once, for elements that are written in bulk. */
    public void openAll(long rows) {
        expect(rows);
        elements.slot.enterAll(fixedSize);
        end = rows * fixedSize;
    }

    private ArrowException refusal(long row, int size) {
        return offsets == null
                ? error(Code.SHAPE, row, Failures.wrongSize(size, "elements", fixedSize))
                : slot.overflow(
                        row,
                        "the column has more elements than 32-bit offsets hold. Set kind = LARGE_LIST on a list, or export a stream");
    }

    @Override
    public long element(long index) {
        if (index >= end) {
            throw changed(end - elements.slot.firstElement());
        }
        return element(index, 0);
    }

    @Override
    public long element(long first, int position) {
        // The mask changes no index, but keeps the JIT from a loop nest whose set-up costs more than a short list does.
        return (first + position) & Long.MAX_VALUE;
    }

    @Override
    public void close(long next) {
        if (next != end) {
            throw changed(end - elements.slot.firstElement());
        }
    }

    public static ConcurrentModificationException changed(long size) {
        return new ConcurrentModificationException("A collection of " + size + " changed its size during export");
    }

    @Override
    void blank(long row) {
        for (long element = open(row, fixedSize); element < end; element++) {
            elements.placeholder(element);
        }
    }

    @Override
    public void expect(long rows) {
        if (offsets == null) {
            elements.expect((long) ((double) rows * fixedSize));
        }
        reserve(rows);
    }

    @Override
    void reserveValues(long rows) {
        if (offsets != null) {
            offsets.reserve(rows);
        } else if ((double) rows * fixedSize <= MAX_RESERVED_ELEMENTS) {
            elements.reserve(rows * fixedSize);
        }
    }

    private long start(long row) {
        return offsets == null ? row * fixedSize : offsets.start(row);
    }

    @Override
    void truncateValues(long rows) {
        end = start(rows);
        elements.truncate(end);
    }

    @Override
    ArraySpec finishValues(long length, long nullCount, long bitmap) {
        ArraySpec child = elements.finish(end);
        for (int level = 0; level < innerDimensions; level++) {
            child = child.child(0);
        }
        ArraySpec lists = offsets == null
                ? ArraySpec.of(length, nullCount, bitmap)
                : ArraySpec.of(length, nullCount, bitmap, offsets.seal(length));
        return lists.withChildren(child);
    }

    @Override
    public long fingerprint(long row) {
        long hash = 0;
        for (long element = start(row); element < start(row + 1); element++) {
            hash = 31 * hash + elements.fingerprint(element);
        }
        return hash;
    }
}
