package dev.arrowsmith.ipc;

import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.stream.Concatenation;
import dev.arrowsmith.internal.stream.DictionaryMerge;
import dev.arrowsmith.internal.stream.Part;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The file format has one dictionary for each field, so those of the batches are merged, and sent after the last. The
 * first is kept as it is, and each later one adds the values that are new.
 */
final class MergedDictionary extends DictionaryWriter {
    private final BufferSet copies = new BufferSet();
    private final DictionaryMerge merge;
    private boolean started;

    /** The merged index of each value of the latest dictionary, or null if that is its own. */
    private int @Nullable [] renumbering;

    MergedDictionary(Field field, Outbox outbox) {
        super(field, outbox, /* merged= */ true);
        merge = new DictionaryMerge(field, "A file has one dictionary for each field: write the stream format");
    }

    @Override
    void change(ArrayNode encoded, BufferSet memory) {
        if (started) {
            int[] indices = merge.add(encoded, parts -> parts.isEmpty() ? parts : List.of(copy(parts)));
            renumbering = IntStream.range(0, indices.length).allMatch(i -> indices[i] == i) ? null : indices;
        } else {
            started = true;
            merge.append(copy(List.of(new Part(encoded.values()))));
        }
    }

    /** Copies values, so that no batch has to stay in memory for their sake. */
    private Part copy(List<Part> parts) {
        try (BufferSet buffers = new BufferSet();
                ImportedArray copy = ImportedArray.of(values(), Concatenation.of(values(), parts, buffers), buffers)) {
            copies.borrow(copy);
            ArrayNode node = copy.open();
            return new Part(node);
        }
    }

    @Override
    MemorySegment renumber(ArrayNode encoded, MemorySegment indices, BufferSet memory) {
        if (renumbering == null) {
            return indices;
        }
        Buffer renumbered = memory.newBuffer();
        renumbered.reserve(indices.byteSize());
        merge.renumber(new Part(encoded), renumbering, renumbered, 0);
        return Segments.seal(renumbered, indices.byteSize());
    }

    @Override
    void finish() {
        try (BufferSet buffers = new BufferSet();
                ImportedArray all = ImportedArray.of(values(), merge.copyValues(buffers), buffers)) {
            send(all.open(), all);
        }
        super.finish();
    }

    @Override
    public void close() {
        try (copies) {
            super.close();
        }
    }
}
