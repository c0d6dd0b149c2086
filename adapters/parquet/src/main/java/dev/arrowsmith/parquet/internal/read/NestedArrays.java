package dev.arrowsmith.parquet.internal.read;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.parquet.internal.array.Sealed;
import dev.arrowsmith.parquet.internal.schema.StoredColumn;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds a column's tree of arrays from the blocks of its leaves. Each parent takes its shape from its first leaf. */
final class NestedArrays {
    private final List<LeafBlock> blocks;
    private final BufferSet buffers;
    private int nextLeaf;

    /** Takes a block for each leaf of the columns that will be built, in order. */
    NestedArrays(List<LeafBlock> blocks, BufferSet buffers) {
        this.blocks = blocks;
        this.buffers = buffers;
    }

    /** Builds a column that has {@code length} rows, if its leaves agree. */
    ArraySpec build(StoredColumn column, int length) {
        LeafBlock block = blocks.get(nextLeaf);
        long[] validity = validity(column, block, length);
        DataType type = column.plain().type();
        ArraySpec array;
        if (column.leaf() != null) {
            nextLeaf++;
            array = LeafArrays.of(block, buffers);
        } else if (type.isList()) {
            StoredColumn element = column.children().getFirst();
            int[] offsets = offsets(column, element, block, length);
            array = ArraySpec.of(length, 0, 0, Sealed.integers(offsets, length + 1, type.width(), buffers))
                    .withChildren(build(element, offsets[length]));
        } else {
            ArraySpec[] members = new ArraySpec[column.children().size()];
            Arrays.setAll(members, i -> build(column.children().get(i), length));
            array = ArraySpec.of(length, 0, 0).withChildren(members);
        }
        boolean hasBitmap = column.plain().nullable() && type.layout() != Layout.NULL;
        return hasBitmap ? Sealed.withValidity(array, validity, buffers) : array;
    }

    private static long @Nullable [] validity(StoredColumn column, LeafBlock block, int length) {
        if (block.dense) {
            return null;
        }
        StoredColumn.Slots slots = column.slots();
        long[] words = new long[Math.ceilDiv(length, Long.SIZE)];
        int count = 0;
        for (int entry = 0; entry < block.entries && count <= length; entry++) {
            int definition = block.definitions[entry];
            if (slots.startAt(definition, block.repetitions[entry])) {
                if (count < length) {
                    words[count >> 6] |= (definition >= column.definition() ? 1L : 0) << count;
                }
                count++;
            }
        }
        if (count != length) {
            throw block.error(Code.LAYOUT, "its lists differ in length from those of the columns beside it");
        }
        return words;
    }

    private static int[] offsets(StoredColumn list, StoredColumn element, LeafBlock block, int length) {
        int[] offsets = new int[length + 1];
        int lists = 0;
        int elements = 0;
        for (int entry = 0; entry < block.entries; entry++) {
            int definition = block.definitions[entry];
            int repetition = block.repetitions[entry];
            if (list.slots().startAt(definition, repetition)) {
                offsets[lists++] = elements;
            }
            elements += element.slots().startAt(definition, repetition) ? 1 : 0;
        }
        offsets[length] = elements;
        return offsets;
    }
}
