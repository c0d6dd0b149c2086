package dev.arrowsmith.internal.stream;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.data.NativeData;
import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.node.ArrayBuffers;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.Footprint;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.node.Reexport;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FlatShape;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.Opaque;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Copies parts of arrays of one type into a single array with no offset. It checks whatever it has to rebase. */
public final class Concatenation {
    private static final long MAX_LENGTH = 1L << 56;

    private final Field field;
    private final List<Part> parts;
    private final BufferSet buffers;
    private final long length;

    private Concatenation(Field field, List<Part> parts, BufferSet buffers) {
        this.field = field;
        this.parts = parts.stream().filter(part -> part.length() > 0).toList();
        this.buffers = buffers;
        long total = 0;
        for (Part part : this.parts) {
            total += part.length();
            if (total > MAX_LENGTH) {
                throw part.node().error(Code.ALLOC, "the batches together have more than 2^56 rows");
            }
        }
        this.length = total;
    }

    static ArrowData of(Field field, List<ImportedArray> batches) {
        Field stored = Opaque.storage(field);
        List<Part> parts = new ArrayList<>();
        long rows = 0;
        for (ImportedArray batch : batches) {
            ArrayNode node = batch.open(Memory.ALL, stored, rows);
            parts.add(new Part(node));
            rows += node.length();
        }
        if (parts.size() != 1) {
            FlatShape.requireLength(field, "", rows);
        }
        try (BufferSet buffers = new BufferSet()) {
            if (parts.size() == 1 && hasNoOffset(parts.getFirst().node())) {
                buffers.borrow(batches.getFirst());
                return NativeData.export(field, Reexport.of(parts.getFirst().node()), buffers);
            }
            return NativeData.export(field, of(stored, parts, buffers), buffers);
        }
    }

    /** Copies an array, without the values of its children that no row uses. */
    public static ArraySpec copyOf(ArrayNode node, BufferSet buffers) {
        return of(node.field(), List.of(new Part(node)), buffers);
    }

    /** Copies parts of arrays that all have the type of the field. */
    public static ArraySpec of(Field field, List<Part> parts, BufferSet buffers) {
        return new Concatenation(field, parts, buffers).copy();
    }

    public static boolean hasNoOffset(ArrayNode node) {
        return node.offset() == 0
                && IntStream.range(0, node.field().fields().size()).allMatch(i -> hasNoOffset(node.child(i)))
                && (node.field().dictionary() == null || hasNoOffset(node.values()));
    }

    private ArraySpec copy() {
        Layout layout = field.type().layout();
        int width = field.type().width();
        Rebasing rebasing = new Rebasing(field, parts, buffers, length);
        ArraySpec spec = field.dictionary() != null
                ? DictionaryMerge.concatenate(field, parts, buffers, length)
                : switch (layout) {
                    case NULL -> ArraySpec.of(length, length);
                    case BITS -> ArraySpec.of(length, 0, 0, Bits.seal(bits(ArrayBuffers::values), length));
                    case FIXED -> ArraySpec.of(length, 0, 0, values(width));
                    case VIEW -> ViewMerge.concatenate(parts, buffers, length);
                    case STRUCT -> ArraySpec.of(length, 0, 0).withChildren(alignedChildren(1));
                    case FIXED_LIST -> ArraySpec.of(length, 0, 0).withChildren(alignedChildren(width));
                    case SPARSE_UNION -> ArraySpec.of(length, 0, values(1)).withChildren(alignedChildren(1));
                    case VARIABLE -> rebasing.variable();
                    case LIST -> rebasing.list();
                    case LIST_VIEW -> rebasing.listView();
                    case DENSE_UNION -> rebasing.denseUnion(values(1));
                    case RUN_END -> rebasing.runs();
                };
        return layout.hasValidity ? withValidity(spec) : spec;
    }

    private ArraySpec withValidity(ArraySpec spec) {
        if (parts.stream().allMatch(part -> part.node().buffers().validity() == null)) {
            return spec;
        }
        for (Part part : parts) {
            // A struct of nulls or runs has any number of rows for free, until they need a bitmap.
            if (part.node().buffers().values().byteSize() == 0
                    && !Footprint.covers(part.node(), (double) Bits.bytesFor(part.length()))) {
                buffers.countExpansion(part.node(), (double) Bits.bytesFor(part.length()));
            }
        }
        Buffer bitmap = bits(ArrayBuffers::validity);
        long nulls = length - Bits.count(bitmap.segment(Bits.bytesFor(length)), 0, length);
        return nulls == 0 ? spec : spec.withValidity(Bits.seal(bitmap, length), nulls);
    }

    /** Joins a bitmap of each part. One that is missing has all its bits set. */
    private Buffer bits(Function<ArrayBuffers, @Nullable MemorySegment> bitmapOf) {
        Buffer bits = buffers.newBuffer(Bits.bytesFor(length), 1);
        MemorySegment target = bits.segment(Bits.bytesFor(length));
        long next = 0;
        for (Part part : parts) {
            MemorySegment source = bitmapOf.apply(part.node().buffers());
            if (source == null) {
                Bits.fill(target, next, part.length(), true);
            } else {
                Bits.copy(source, part.physicalFrom(), target, next, part.length());
            }
            next += part.length();
        }
        return bits;
    }

    private long values(int width) {
        Buffer values = buffers.newBuffer(length, width);
        long end = 0;
        for (Part part : parts) {
            values.putBytes(end, part.node().buffers().values(), part.physicalFrom() * width, part.length() * width);
            end += part.length() * width;
        }
        return values.seal(end);
    }

    private ArraySpec[] alignedChildren(int valuesPerRow) {
        ArraySpec[] children = new ArraySpec[field.fields().size()];
        Arrays.setAll(children, i -> {
            List<Part> childParts = parts.stream()
                    .map(part -> new Part(part.node().child(i), part.from() * valuesPerRow, part.to() * valuesPerRow))
                    .toList();
            return of(field.fields().get(i), childParts, buffers);
        });
        return children;
    }
}
