package dev.arrowsmith.ipc.internal.read;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.ExpansionLimit;
import dev.arrowsmith.internal.memory.Segments;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ByteViews;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.node.Offsets;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.stream.Concatenation;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.LongUnaryOperator;

/**
 * An array with no dictionary that checked pieces are added to, each in time for its own size. What was shared before
 * stays valid, and stands on the same memory: so a stream of deltas holds its dictionary once, and not once a batch.
 */
final class GrowingArray implements AutoCloseable {
    private final Layout layout;
    private final int width;
    private final List<GrowingArray> children;

    // As in ArrayBuffers. Views have one data buffer.
    private final GrowingBuffer validity = new GrowingBuffer();
    private final GrowingBuffer values = new GrowingBuffer();
    private final GrowingBuffer data = new GrowingBuffer();

    private long length;
    private long nulls;

    GrowingArray(Field field) {
        this.layout = field.type().layout();
        this.width = field.type().width();
        this.children = field.fields().stream().map(GrowingArray::new).toList();
    }

    /** After a failure this can only be closed. */
    void append(ArrayNode piece) {
        // A copy has no offset, and in its children nothing but what its rows use.
        try (BufferSet buffers = new BufferSet();
                ImportedArray copy = ImportedArray.of(piece.field(), Concatenation.copyOf(piece, buffers), buffers)) {
            appendCompact(copy.open());
        }
    }

    private void appendCompact(ArrayNode piece) {
        long rows = piece.length();
        if (rows == 0) {
            return;
        }
        if (length + rows > BodyCursor.MAX_ROWS) {
            throw piece.error(Code.ALLOC, "its dictionary's deltas together have more than 2^56 rows");
        }
        appendValidity(piece);
        MemorySegment own = piece.buffers().values();
        switch (layout) {
            case NULL, STRUCT, FIXED_LIST -> {}
            case BITS -> Bits.copy(own, 0, values.coverBits(length + rows), length, rows);
            case FIXED, SPARSE_UNION -> append(values, own);
            case VARIABLE -> {
                appendEnds(piece, data.size());
                append(data, piece.buffers().data());
            }
            case LIST -> appendEnds(piece, children.getFirst().length);
            case VIEW -> appendViews(piece);
            case LIST_VIEW -> {
                appendPositions(piece, values, row -> children.getFirst().length + piece.start(row));
                append(data, piece.buffers().data());
            }
            case DENSE_UNION -> {
                append(values, own);
                appendPositions(piece, data, row -> children.get(piece.caseOf(row)).length + piece.caseRow(row));
            }
            case RUN_END -> {
                GrowingArray ends = children.getFirst();
                ends.appendPositions(
                        piece.child(0),
                        ends.values,
                        run -> length + piece.child(0).integer(run));
                ends.length += piece.child(0).length();
            }
        }
        for (int i = layout == Layout.RUN_END ? 1 : 0; i < children.size(); i++) {
            children.get(i).appendCompact(piece.child(i));
        }
        length += rows;
    }

    private void appendValidity(ArrayNode piece) {
        long added = piece.nullCount();
        if (layout.hasValidity && nulls + added > 0) {
            if (piece.buffers().values().byteSize() == 0) {
                ExpansionLimit.require(piece, (double) Bits.bytesFor(length + piece.length()));
            }
            MemorySegment bitmap = validity.coverBits(length + piece.length());
            Bits.fill(bitmap, 0, nulls == 0 ? length : 0, true);
            MemorySegment own = piece.buffers().validity();
            if (own == null) {
                Bits.fill(bitmap, length, piece.length(), true);
            } else {
                Bits.copy(own, 0, bitmap, length, piece.length());
            }
        }
        nulls += added;
    }

    private void appendEnds(ArrayNode piece, long base) {
        if (length == 0) {
            MemorySegment _ = values.add(width);
        }
        appendPositions(piece, values, row -> base + piece.start(row + 1));
    }

    private void appendPositions(ArrayNode piece, GrowingBuffer target, LongUnaryOperator position) {
        MemorySegment added = target.add(piece.length() * width);
        for (long row = 0; row < piece.length(); row++) {
            long value = requireFits(piece, position.applyAsLong(row), width);
            if (width == Short.BYTES) {
                added.setAtIndex(JAVA_SHORT_UNALIGNED, row, (short) value);
            } else {
                Offsets.set(added, row, width, value);
            }
        }
    }

    private void appendViews(ArrayNode piece) {
        List<MemorySegment> buffers = piece.buffers().viewData();
        long[] bases = new long[buffers.size()];
        for (int i = 0; i < bases.length; i++) {
            bases[i] = data.size();
            requireFits(piece, bases[i] + buffers.get(i).byteSize(), Integer.BYTES);
            append(data, buffers.get(i));
        }
        MemorySegment views =
                values.add(piece.length() * width).copyFrom(piece.buffers().values());
        for (long row = 0; row < piece.length(); row++) {
            if (ByteViews.size(piece, row) > ByteViews.MAX_INLINE) {
                long base = bases[views.getAtIndex(JAVA_INT_UNALIGNED, 4 * row + 2)];
                views.setAtIndex(JAVA_INT_UNALIGNED, 4 * row + 2, 0);
                views.setAtIndex(JAVA_INT_UNALIGNED, 4 * row + 3, (int) (base + ByteViews.start(piece, row)));
            }
        }
    }

    private static void append(GrowingBuffer target, MemorySegment bytes) {
        target.add(bytes.byteSize()).copyFrom(bytes);
    }

    private static long requireFits(ArrayNode piece, long position, int width) {
        if (position >>> (width * Byte.SIZE - 1) != 0) {
            String problem = "its dictionary's deltas together reach " + position + ", which " + width * Byte.SIZE
                    + "-bit positions cannot hold";
            throw piece.error(Code.VALUE, problem);
        }
        return position;
    }

    /** Describes the array as it is now, which {@code user} then keeps alive. */
    ArraySpec share(BufferSet user) {
        long bitmap = nulls == 0 ? 0 : validity.share(user);
        long[] buffers = switch (layout) {
            case NULL, RUN_END -> new long[0];
            case STRUCT, FIXED_LIST -> new long[] {bitmap};
            case BITS, FIXED, LIST -> new long[] {bitmap, values.share(user)};
            case VARIABLE, LIST_VIEW -> new long[] {bitmap, values.share(user), data.share(user)};
            case SPARSE_UNION -> new long[] {values.share(user)};
            case DENSE_UNION -> new long[] {values.share(user), data.share(user)};
            case VIEW -> {
                MemorySegment sizes = Segments.copy(MemorySegment.ofArray(new long[] {data.size()}), user);
                yield new long[] {bitmap, values.share(user), data.share(user), sizes.address()};
            }
        };
        return ArraySpec.of(length, nulls, buffers)
                .withChildren(children.stream().map(child -> child.share(user)).toArray(ArraySpec[]::new));
    }

    @Override
    public void close() {
        validity.close();
        values.close();
        data.close();
        children.forEach(GrowingArray::close);
    }
}
