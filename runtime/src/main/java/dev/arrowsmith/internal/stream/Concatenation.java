package dev.arrowsmith.internal.stream;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.data.NativeData;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.memory.Validity;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.node.Reexport;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FlatShape;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.Opaque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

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
                throw part.node().error(Code.ALLOC, Failures.NO_ROW, "the batches together have more than 2^56 rows");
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
            parts.add(new Part(node, 0, node.length()));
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
        return of(node.field(), List.of(new Part(node, 0, node.length())), buffers);
    }

    /** Copies parts of arrays that all have the type of the field. */
    public static ArraySpec of(Field field, List<Part> parts, BufferSet buffers) {
        return new Concatenation(field, parts, buffers).copy();
    }

    private static boolean hasNoOffset(ArrayNode node) {
        return node.offset() == 0
                && IntStream.range(0, node.field().fields().size()).allMatch(i -> hasNoOffset(node.child(i)))
                && (node.field().dictionary() == null || hasNoOffset(node.values()));
    }

    private ArraySpec copy() {
        Layout layout = field.type().layout();
        Rebasing rebasing = new Rebasing(field, parts, buffers, length);
        ArraySpec spec = field.dictionary() != null
                ? DictionaryMerge.concatenate(field, parts, buffers, length)
                : switch (layout) {
                    case NULL -> ArraySpec.of(length, length);
                    case BITS -> ArraySpec.of(length, 0, 0, bits());
                    case FIXED -> ArraySpec.of(length, 0, 0, values(field.type().width()));
                    case VIEW -> new ViewMerge(parts, buffers, length).merge();
                    case STRUCT -> ArraySpec.of(length, 0, 0).withChildren(alignedChildren(1));
                    case FIXED_LIST ->
                        ArraySpec.of(length, 0, 0)
                                .withChildren(alignedChildren(field.type().width()));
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
        Validity validity = new Validity(buffers);
        validity.reserve(length);
        long next = 0;
        for (Part part : parts) {
            for (long row = part.from();
                    row < part.to() && part.node().buffers().validity() != null;
                    row++) {
                if (!part.node().isValid(row)) {
                    validity.setNull(next + row - part.from());
                }
            }
            next += part.length();
        }
        return spec.withValidity(validity.seal(length), validity.nullCount());
    }

    private long bits() {
        Buffer bits = buffers.newBuffer();
        bits.reserve(Bits.bytesFor(length));
        long next = 0;
        for (Part part : parts) {
            for (long row = part.from(); row < part.to(); row++) {
                bits.putBoolean(next++, part.node().integer(row) != 0);
            }
        }
        return Bits.seal(bits, length);
    }

    private long values(int width) {
        Buffer values = buffers.newBuffer();
        values.reserve(length, width);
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
