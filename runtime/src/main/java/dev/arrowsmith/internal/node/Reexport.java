package dev.arrowsmith.internal.node;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Validity;
import dev.arrowsmith.internal.schema.Layout;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;

/** Describes an imported array for export over the same buffers, and straightens what bends the specification. */
public final class Reexport {
    private Reexport() {}

    public static ArraySpec of(ArrayNode node) {
        int[] all = new int[node.field().fields().size()];
        Arrays.setAll(all, i -> i);
        return of(node, all);
    }

    /** Describes an array with some of its children. */
    public static ArraySpec of(ArrayNode node, int[] kept) {
        long nulls = node.nullCount();
        // Consumers refuse a record batch with an offset, so it moves to the columns wherever it can.
        boolean pushOffset = node.type().layout() == Layout.STRUCT && nulls == 0;
        ArraySpec[] children = new ArraySpec[kept.length];
        for (int i = 0; i < children.length; i++) {
            ArrayNode aligned = node.child(kept[i]);
            children[i] = of(pushOffset || node.offset() == 0 ? aligned : node.wholeChild(kept[i]));
        }
        ArraySpec dictionary = node.field().dictionary() == null ? null : of(node.values());
        long offset = pushOffset ? 0 : node.offset();
        return new ArraySpec(node.length(), nulls, offset, buffers(node, nulls), children, dictionary);
    }

    /** Describes a struct's child, which is null wherever the struct is. A new bitmap goes into {@code extra}. */
    public static ArraySpec ofChild(ArrayNode parent, int index, BufferSet extra) {
        ArrayNode child = parent.child(index);
        ArraySpec spec = of(child);
        if (parent.nullCount() == 0 || child.type().layout() == Layout.NULL) {
            return spec;
        }
        if (!child.type().layout().hasValidity) {
            throw child.error(
                    Code.NULL,
                    Failures.NO_ROW,
                    "its struct has null rows, which a union or run-end column cannot take on without a copy");
        }
        long bits = spec.offset() + child.length();
        Validity merged = new Validity(extra);
        merged.reserve(bits);
        for (long row = 0; row < child.length(); row++) {
            if (!parent.isValid(row) || !child.isValid(row)) {
                merged.setNull(spec.offset() + row);
            }
        }
        return spec.withValidity(merged.seal(bits), merged.nullCount());
    }

    private static long[] buffers(ArrayNode node, long nulls) {
        ArrayBuffers buffers = node.buffers();
        MemorySegment bitmap = buffers.validity();
        long validity = bitmap == null || nulls == 0 ? 0 : bitmap.address();
        long values = address(buffers.values());
        return switch (node.type().layout()) {
            case NULL, RUN_END -> new long[0];
            case STRUCT, FIXED_LIST -> new long[] {validity};
            case BITS, FIXED, LIST -> new long[] {validity, values};
            case VARIABLE, LIST_VIEW -> new long[] {validity, values, address(buffers.data())};
            case SPARSE_UNION -> new long[] {values};
            case DENSE_UNION -> new long[] {values, address(buffers.data())};
            case VIEW -> viewBuffers(validity, values, node);
        };
    }

    private static long[] viewBuffers(long validity, long views, ArrayNode node) {
        List<MemorySegment> data = node.buffers().viewData();
        long[] addresses = new long[data.size() + Layout.VIEW.buffers];
        addresses[0] = validity;
        addresses[1] = views;
        for (int i = 0; i < data.size(); i++) {
            addresses[2 + i] = address(data.get(i));
        }
        int sizes = addresses.length - 1;
        addresses[sizes] = data.isEmpty() ? ArraySpec.EMPTY : node.struct().buffer(sizes);
        return addresses;
    }

    private static long address(MemorySegment buffer) {
        return buffer.byteSize() == 0 ? ArraySpec.EMPTY : buffer.address();
    }
}
