package dev.arrowsmith.ipc.internal.write;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Segments;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ByteViews;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.node.Offsets;
import dev.arrowsmith.internal.node.Validator;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.stream.Concatenation;
import java.lang.foreign.MemorySegment;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;

/**
 * Lays arrays out as IPC has them: with no offset, and with children cut to the rows. A buffer is copied only if it must
 * be shifted, or has something under a null, which may be a native producer's stale memory.
 *
 * <p>Each method's {@code visible} says which rows are neither null nor under a null struct or list.
 */
final class BatchEncoder {
    private final BodyBuilder body;
    private final BufferSet memory;
    private final Iterator<DictionaryWriter> dictionaries;

    /** Takes the writer of each dictionary that the arrays have, in preorder. */
    BatchEncoder(BodyBuilder body, BufferSet memory, List<DictionaryWriter> dictionaries) {
        this.body = body;
        this.memory = memory;
        this.dictionaries = dictionaries.iterator();
    }

    void add(ArrayNode node) {
        add(node, RowMask.full(node.length()));
    }

    private void add(ArrayNode given, RowMask parents) {
        Layout layout = given.type().layout();
        ArrayNode node = switch (layout) {
            case VIEW, LIST_VIEW, DENSE_UNION, RUN_END -> compact(given);
            default -> given;
        };
        RowMask valid = RowMask.validityOf(node, memory);
        long nulls = layout == Layout.NULL ? node.length() : valid.unset();
        body.addNode(node.length(), nulls);
        if (layout.hasValidity) {
            body.addBuffer(nulls == 0 ? Segments.EMPTY : valid.bitmap());
        }
        RowMask visible = nulls == 0 ? parents : valid.and(parents, memory);
        int width = node.type().width();
        switch (layout) {
            case NULL -> {}
            case BITS -> body.addBuffer(bits(node, visible));
            case FIXED -> body.addBuffer(zeroed(fixed(node), visible, row -> row * width));
            case VARIABLE -> variable(node, visible);
            case VIEW -> views(node, visible);
            case LIST -> list(node, visible);
            case FIXED_LIST -> add(node.child(0), elements(node.child(0), visible, row -> row * width));
            case STRUCT -> children(node, child -> visible);
            case SPARSE_UNION -> {
                body.addBuffer(rows(node.buffers().values(), node, 1));
                children(node, child -> visible);
            }
            case DENSE_UNION, LIST_VIEW -> {
                body.addBuffer(node.buffers().values());
                body.addBuffer(node.buffers().data());
                children(node, child -> RowMask.full(child.length()));
            }
            case RUN_END -> children(node, child -> RowMask.full(child.length()));
        }
    }

    /** These layouts point anywhere in their buffers and children, so a copy finds the part that the rows use. */
    private ArrayNode compact(ArrayNode node) {
        try (BufferSet buffers = new BufferSet();
                ImportedArray copy = ImportedArray.of(node.field(), Concatenation.copyOf(node, buffers), buffers)) {
            memory.borrow(copy);
            return copy.open();
        }
    }

    private void children(ArrayNode node, Function<ArrayNode, RowMask> parents) {
        for (int i = 0; i < node.field().fields().size(); i++) {
            add(node.child(i), parents.apply(node.child(i)));
        }
    }

    private MemorySegment bits(ArrayNode node, RowMask visible) {
        return RowMask.of(node.buffers().values(), node.offset(), node.length(), memory)
                .and(visible, memory)
                .bitmap();
    }

    private MemorySegment fixed(ArrayNode node) {
        MemorySegment values = rows(node.buffers().values(), node, node.type().width());
        return node.field().dictionary() == null ? values : dictionaries.next().indices(node, values, memory);
    }

    private void variable(ArrayNode node, RowMask visible) {
        LongUnaryOperator start = offsets(node);
        long size = start.applyAsLong(node.length());
        MemorySegment data = size == 0 ? Segments.EMPTY : node.buffers().data().asSlice(node.start(0), size);
        body.addBuffer(zeroed(data, visible, start));
    }

    private void views(ArrayNode node, RowMask visible) {
        body.addBuffer(zeroed(node.buffers().values(), visible, row -> row * ByteViews.WIDTH));
        body.addViewBuffers(node.buffers().viewData().size());
        node.buffers().viewData().forEach(body::addBuffer);
    }

    private void list(ArrayNode node, RowMask visible) {
        LongUnaryOperator start = offsets(node);
        ArrayNode used = node.child(0).slice(node.length() == 0 ? 0 : node.start(0), start.applyAsLong(node.length()));
        add(used, elements(used, visible, start));
    }

    /** Elements that take no memory may be too many for a mask, and need none. */
    private RowMask elements(ArrayNode elements, RowMask visible, LongUnaryOperator start) {
        return hasValues(elements.field()) ? visible.spread(start, memory) : RowMask.full(elements.length());
    }

    private static boolean hasValues(Field field) {
        DataType type = field.type();
        return switch (type.layout()) {
            case NULL, RUN_END -> false;
            case FIXED -> type.width() > 0;
            case STRUCT -> field.fields().stream().anyMatch(BatchEncoder::hasValues);
            case FIXED_LIST -> type.width() > 0 && hasValues(field.fields().getFirst());
            default -> true;
        };
    }

    /** Adds the offsets, counted from 0, and returns them. */
    private LongUnaryOperator offsets(ArrayNode node) {
        int width = node.type().width();
        if (node.length() == 0) {
            body.addBuffer(Segments.allocate(width, memory).fill((byte) 0));
            return row -> 0;
        }
        if (!Validator.hasSoundOffsets(node)) {
            Validator.validateRows(node);
        }
        MemorySegment offsets = node.buffers().values().asSlice(node.offset() * width, (node.length() + 1) * width);
        long first = node.start(0);
        if (first != 0) {
            offsets = Segments.allocate(offsets.byteSize(), memory);
            for (long row = 0; row <= node.length(); row++) {
                Offsets.set(offsets, row, width, node.start(row) - first);
            }
        }
        body.addBuffer(offsets);
        return row -> node.start(row) - first;
    }

    /** Returns bytes with zeros for the rows that are not visible, given where each row starts. */
    private MemorySegment zeroed(MemorySegment bytes, RowMask visible, LongUnaryOperator start) {
        if (visible.allUnset((from, to) -> isZero(bytes, start.applyAsLong(from), start.applyAsLong(to)))) {
            return bytes;
        }
        MemorySegment copy = Segments.copy(bytes, memory);
        visible.allUnset((from, to) -> {
            copy.asSlice(start.applyAsLong(from), start.applyAsLong(to) - start.applyAsLong(from))
                    .fill((byte) 0);
            return true;
        });
        return copy;
    }

    private static boolean isZero(MemorySegment bytes, long from, long to) {
        long bits = 0;
        long at = from;
        for (; at + Long.BYTES <= to; at += Long.BYTES) {
            bits |= bytes.get(JAVA_LONG_UNALIGNED, at);
        }
        for (; at < to; at++) {
            bits |= bytes.get(JAVA_BYTE, at);
        }
        return bits == 0;
    }

    private static MemorySegment rows(MemorySegment buffer, ArrayNode node, int width) {
        return buffer.asSlice(node.offset() * width, node.length() * width);
    }
}
