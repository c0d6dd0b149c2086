package dev.arrowsmith.benchmarks;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.arrowsmith.ArrowData;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The memory of one hand-written export: its buffers, and the C structs of its arrays and its schema. */
final class Outgoing {
    /** The rows that are gathered in Java arrays and copied together, where a row's stores cannot be checked ahead. */
    static final int BLOCK = 512;

    private static final int STRUCT_BYTES = 4096;

    /** Released blocks by their size. Fresh pages would cost more than the export does, so any exporter keeps some. */
    private static final Map<Long, Deque<MemorySegment>> CACHE = new HashMap<>();

    private final List<MemorySegment> blocks = new ArrayList<>();
    private final SegmentAllocator unused = SegmentAllocator.slicingAllocator(buffer(STRUCT_BYTES));
    private final MemorySegment schema;
    private MemorySegment root = MemorySegment.NULL;

    /** Copies the structs of a schema, whose texts stay where they are. */
    Outgoing(MemorySegment sample) {
        schema = copyOf(sample);
    }

    private MemorySegment copyOf(MemorySegment field) {
        MemorySegment copy = unused.allocate(Abi.SCHEMA_SIZE, Long.BYTES).copyFrom(field.reinterpret(Abi.SCHEMA_SIZE));
        long count = copy.get(JAVA_LONG, Abi.SCHEMA_CHILD_COUNT);
        MemorySegment children = copy.get(ADDRESS, Abi.SCHEMA_CHILDREN).reinterpret(count * Long.BYTES);
        MemorySegment copies = unused.allocate(ADDRESS, count);
        for (long i = 0; i < count; i++) {
            copies.setAtIndex(ADDRESS, i, copyOf(children.getAtIndex(ADDRESS, i)));
        }
        copy.set(ADDRESS, Abi.SCHEMA_CHILDREN, copies);
        return copy;
    }

    MemorySegment buffer(long bytes) {
        Deque<MemorySegment> cached = cached(bytes);
        MemorySegment block = cached.isEmpty() ? Arena.global().allocate(bytes, 64) : cached.pop();
        blocks.add(block);
        return block;
    }

    private static Deque<MemorySegment> cached(long bytes) {
        return CACHE.computeIfAbsent(bytes, size -> new ArrayDeque<>());
    }

    MemorySegment offsets(long rows) {
        MemorySegment offsets = buffer((rows + 1) * Integer.BYTES);
        offsets.set(JAVA_INT, 0, 0);
        return offsets;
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
        return this;
    }

    void release() {
        blocks.forEach(block -> cached(block.byteSize()).push(block));
    }

    /** Hands the export over for good, to check it. */
    ArrowData take() {
        return new Producer(schema, root).next();
    }
}
