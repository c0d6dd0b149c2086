package dev.arrowsmith.benchmarks;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.arrowsmith.ArrowData;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.util.List;

/** The C structs of a hand-written export. The arrays are filled in each time, and the schema is a constant. */
final class Outgoing {
    /** The rows that are gathered in Java arrays and copied together, where a row's stores cannot be checked ahead. */
    static final int BLOCK = 512;

    private static final int CAPACITY = 4096;

    private final MemorySegment schema;
    private final MemorySegment block = buffer(CAPACITY);
    private SegmentAllocator unused = SegmentAllocator.slicingAllocator(block);
    private MemorySegment root = MemorySegment.NULL;

    /** Keeps the schema of this data until the process ends. */
    Outgoing(ArrowData sample) {
        schema = sample.schemaStruct();
    }

    /** Returns a buffer that is kept from one export to the next, as a cache of blocks would keep it. */
    static MemorySegment buffer(long bytes) {
        return Arena.global().allocate(bytes, 64);
    }

    /** Describes a column with no nulls and no children. */
    MemorySegment plain(long length, MemorySegment values) {
        return array(length, 0, List.of(MemorySegment.NULL, values));
    }

    MemorySegment struct(long length, MemorySegment... children) {
        return array(length, 0, List.of(MemorySegment.NULL), children);
    }

    MemorySegment list(long length, MemorySegment offsets, MemorySegment elements) {
        return array(length, 0, List.of(MemorySegment.NULL, offsets), elements);
    }

    MemorySegment array(long length, long nulls, List<MemorySegment> buffers, MemorySegment... children) {
        MemorySegment array = unused.allocate(Abi.ARRAY_SIZE, Long.BYTES).fill((byte) 0);
        array.set(JAVA_LONG, Abi.LENGTH, length);
        array.set(JAVA_LONG, Abi.NULL_COUNT, nulls);
        array.set(JAVA_LONG, Abi.BUFFER_COUNT, buffers.size());
        array.set(JAVA_LONG, Abi.CHILD_COUNT, children.length);
        array.set(ADDRESS, Abi.BUFFERS, pointers(buffers));
        array.set(ADDRESS, Abi.CHILDREN, pointers(List.of(children)));
        array.set(ADDRESS, Abi.ARRAY_RELEASE, Producer.RELEASE_ARRAY);
        return array;
    }

    private MemorySegment pointers(List<MemorySegment> targets) {
        MemorySegment pointers = unused.allocate(ADDRESS, targets.size());
        for (int i = 0; i < targets.size(); i++) {
            pointers.setAtIndex(ADDRESS, i, targets.get(i));
        }
        return pointers;
    }

    /** Ends the export with the struct of its columns. */
    Outgoing batch(long length, MemorySegment... columns) {
        root = struct(length, columns);
        unused = SegmentAllocator.slicingAllocator(block);
        return this;
    }

    void release() {
        root.set(JAVA_LONG, Abi.ARRAY_RELEASE, 0);
    }

    /** Hands the last export over, to check it. */
    ArrowData take() {
        return new Producer(schema, root).next();
    }
}
